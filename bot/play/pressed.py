"""How this game shows a pressed tile, learnt from the first word. No colour is assumed."""

from dataclasses import dataclass

import numpy as np

from bot.play.sampler import RIM, SIDE, distance

NOTICEABLE = 9  # grey levels
_FEWEST_POINTS, _MOST_POINTS = 8, 120
_ON_TILE = np.pad(np.ones((SIDE - 2 * RIM,) * 2, bool), RIM).ravel()


@dataclass(frozen=True)
class Pressure:
    """One value a tile."""

    level: np.ndarray  # from 0, at rest, to 1, pressed
    on: np.ndarray
    odd: np.ndarray  # in some third colour: a flash, a recolouring, another shade of pressed
    familiar: np.ndarray  # pressed, or fading between the two looks


@dataclass(frozen=True)
class PressedLook:
    points: np.ndarray  # the samples of a tile that a press changes
    colours: np.ndarray
    usual_change: float

    @classmethod
    def learn(cls, rest: np.ndarray, held: np.ndarray) -> "PressedLook | None":
        """From the tiles of one path, at rest and held. None if too few changed."""
        rest, held = _flat(rest), _flat(held)
        change = distance(held, rest) * _ON_TILE
        changed = changed_tiles(change)
        # One changed tile could be the pointer's hover.
        if changed.sum() < max(2, len(rest) / 3):
            return None
        strength = np.percentile(change[changed], 35, axis=0)
        points = np.flatnonzero(strength > max(NOTICEABLE, 0.3 * np.sort(strength)[-_FEWEST_POINTS]))
        if len(points) < _FEWEST_POINTS:
            return None
        points = points[np.linspace(0, len(points) - 1, min(len(points), _MOST_POINTS)).astype(int)]
        usual = np.median(np.linalg.norm((held - rest)[changed][:, points], axis=2))
        return cls(points, np.median(held[changed][:, points], axis=0), float(usual))

    def measure(self, rest: np.ndarray, seen: np.ndarray) -> Pressure:
        """Each point votes for rest or pressed. Points of other colours, such as praise text, abstain."""
        rest, seen = _flat(rest)[:, self.points], _flat(seen)[:, self.points]
        towards, moved = self.colours - rest, seen - rest
        span = np.sqrt(_dot(towards, towards))
        travel = np.sqrt(_dot(moved, moved))
        along = _dot(moved, towards) / np.maximum(span, 1)
        aside = np.sqrt(np.maximum(travel**2 - along**2, 0))
        # A tinted tile may move less far than to the usual colour, or be close to it already.
        progress = along / np.minimum(span, self.usual_change).clip(NOTICEABLE)
        telling = (span > NOTICEABLE) | (travel > NOTICEABLE)
        voting = telling & (aside < 6 + 0.12 * self.usual_change) & (progress > -0.3)
        votes = voting.sum(axis=1)
        odd = votes < 0.25 * telling.sum(axis=1)
        level = (progress.clip(0, 1) * voting).sum(axis=1) / votes.clip(1)
        on = ~odd & (2 * (voting & (progress > 0.5)).sum(axis=1) > votes)
        near = (distance(seen, self.colours) < 20).mean(axis=1) > 0.3
        fading = (voting & (aside < 12) & (progress > 0.2) & (progress < 0.85)).mean(axis=1) > 0.4
        return Pressure(level, on, odd, near | fading)


def changed_tiles(change: np.ndarray) -> np.ndarray:
    return np.asarray((change.reshape(len(change), -1) > NOTICEABLE).sum(axis=1) >= _FEWEST_POINTS)


def _flat(tiles: np.ndarray) -> np.ndarray:
    return tiles.reshape(len(tiles), -1, 3)


def _dot(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return np.asarray(np.einsum("ijk,ijk->ij", one, other))
