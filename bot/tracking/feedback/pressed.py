"""One way in which a game shows a pressed tile, learnt from a path held still. No colour is assumed."""

from dataclasses import dataclass

import numpy as np

from bot.tracking.board.sampler import LETTER, NOTICEABLE, SQUARE_RADIUS, TILE
from calibration.layout import distance

_AROUND_LETTER = (SQUARE_RADIUS > LETTER / 2) & (SQUARE_RADIUS < TILE / 2)
_FEWEST_POINTS, _MOST_POINTS = 24, 96
_MOST_TILES = 35  # a percentile: a point counts if the press changed it on all tiles above that
_WEAK = 0.3  # of the strongest changes
_NEAR = 0.25  # of the way between the two colours
_DETOUR = 1.04  # a fading colour lies on that way, near enough
_FULL, _FADING = 0.9, 0.04  # a level, and a fall in it from one grab to the next
_QUORUM = 0.25  # of a tile's points


@dataclass(frozen=True)
class PressedLook:
    """Which parts of a tile a press changes, and to what colours."""

    points: np.ndarray  # the samples of a tile that a press changes
    colours: np.ndarray
    spares_tip: bool = False

    @classmethod
    def learn(cls, rest: np.ndarray, held: np.ndarray) -> "PressedLook | None":
        """From the tiles of one path, at rest and held. None if they changed in no common way."""
        strength = np.percentile(distance(held, rest) * _AROUND_LETTER, _MOST_TILES, axis=0).ravel()
        points = np.flatnonzero(strength > max(NOTICEABLE, _WEAK * np.sort(strength)[-_FEWEST_POINTS]))
        if len(points) < _FEWEST_POINTS:
            return None
        points = points[np.linspace(0, len(points) - 1, min(len(points), _MOST_POINTS)).astype(int)]
        return cls(points, np.median(_at(held, points), axis=0))

    def vote(self, rest: np.ndarray, seen: np.ndarray, before: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Which tiles look pressed, and which of the others are on their way there."""
        level = self._level(rest, seen)
        is_between = (level > _FADING) & (level < _FULL)
        trend = np.where(is_between, level - self._level(rest, before), 0) if is_between.any() else np.zeros_like(level)
        on = (level > 0.5) & ~(trend < -_FADING)
        return on, trend > _FADING

    def _level(self, rest: np.ndarray, seen: np.ndarray) -> np.ndarray:
        """From 0, at rest, to 1. Points of a third colour, such as praise text, abstain; NaN if too many do."""
        rest, seen = _at(rest, self.points), _at(seen, self.points)
        way, come, to_go = _length(self.colours - rest), _length(seen - rest), _length(seen - self.colours)
        voting = (way > NOTICEABLE) & ((np.minimum(come, to_go) < _NEAR * way) | (come + to_go < _DETOUR * way))
        votes = voting.sum(axis=1)
        level = (voting * come / (come + to_go).clip(1)).sum(axis=1) / votes.clip(1)
        return np.where(votes > _QUORUM * len(self.points), level, np.nan)


def _at(tiles: np.ndarray, points: np.ndarray) -> np.ndarray:
    return tiles.reshape(len(tiles), -1, 3).take(points, axis=1).astype(np.float32)


def _length(colours: np.ndarray) -> np.ndarray:
    return np.asarray(np.sqrt(np.einsum("ijk,ijk->ij", colours, colours)))
