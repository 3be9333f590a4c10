"""The gap, border or rule that a board's tiles have around them, if any."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.finding.probe import RIM, Probe
from calibration.layout import distance

_FAINTEST, _PLAIN = 3, 20  # grey levels between a face and its frame
_SAME_SHADE = 48  # generous, as a page may be shaded
_FEWEST_POINTS = 40
_MOST = 0.75  # of the tiles, or of a frame's points
_INNER_SIDES = 0.4  # a corner tile has the page on two sides, which may differ from the gaps
_SIDES = np.s_[:12], np.s_[-12:], np.s_[:, :12], np.s_[:, -12:]  # of a probe's samples
_NEARBY = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Frame:
    level: float  # by which it differs from a face, at least
    points: np.ndarray
    wide: np.ndarray  # those of them that are no thin rule, which never falls on the same pixels twice
    colours: np.ndarray  # of these

    @classmethod
    def of(cls, tiles: list[Probe]) -> "Frame | None":
        steps = RIM * np.percentile([tile.whole for tile in tiles], 100 * (1 - _MOST), axis=0)
        level = float(np.clip(steps.max() / 3, _FAINTEST, _PLAIN))
        points, pixels = steps > level, np.array([tile.pixels for tile in tiles])
        wide, colours = cv2.erode(points.view(np.uint8), _NEARBY) > 0, np.median(pixels, axis=0).astype(np.float32)
        is_thin = wide.sum() < _FEWEST_POINTS
        # Touching tiles of mixed colours differ from their neighbours too, but each in its own way.
        wide &= ~is_thin & ((distance(pixels, colours) < _SAME_SHADE).mean(axis=0) >= _MOST)
        return (
            cls(level, points, wide, colours[wide]) if (points if is_thin else wide).sum() >= _FEWEST_POINTS else None
        )

    def surrounds(self, place: Probe) -> bool:
        """On every side: a place beside the board shares one with it, and text may make up for two more."""
        shows = (cv2.dilate(place.whole, _NEARBY) > self.level) & self.points
        if any(shows[side].sum() < _MOST * self.points[side].sum() for side in _SIDES):
            return False
        is_alike = distance(place.pixels[self.wide], self.colours) < _SAME_SHADE
        return not self.wide.any() or bool(
            (place.whole[self.wide] > self.level).mean() > _MOST and is_alike.mean() > _INNER_SIDES
        )
