"""The gap, border or rule that a board's tiles have around them, if any."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.finding.probe import RIM, Probe, distance

_FAINTEST, _PLAIN = 3, 20  # grey levels between a face and its frame
_SAME_SHADE = 48  # generous, as a page may be shaded
_FEWEST_POINTS = 40
_MOST = 0.75  # of the tiles, or of a frame's points
_INNER_SIDES = 0.4  # a corner tile has the page on two sides, which may differ from the gaps
_NEARBY = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Frame:
    points: np.ndarray
    level: float  # by which they differ from a face, at least
    colours: np.ndarray | None  # None for a thin rule, which never falls on the same pixels twice

    @classmethod
    def of(cls, tiles: list[Probe]) -> "Frame | None":
        steps = RIM * np.percentile([tile.whole for tile in tiles], 100 * (1 - _MOST), axis=0)
        level = float(np.clip(steps.max() / 3, _FAINTEST, _PLAIN))
        apart = steps > level
        wide = cv2.erode(apart.view(np.uint8), _NEARBY) > 0
        if wide.sum() < _FEWEST_POINTS:
            return cls(apart, level, None) if apart.sum() >= _FEWEST_POINTS else None
        # Touching tiles of mixed colours differ from their neighbours too, but each in its own way.
        pixels = np.array([tile.pixels for tile in tiles])
        colours = np.median(pixels, axis=0)
        wide &= (distance(pixels, colours) < _SAME_SHADE).mean(axis=0) >= _MOST
        return cls(wide, level, colours[wide]) if wide.sum() >= _FEWEST_POINTS else None

    def surrounds(self, place: Probe) -> bool:
        if self.colours is None:
            return bool((cv2.dilate(place.whole, _NEARBY)[self.points] > self.level).mean() > _MOST)
        is_alike = distance(place.pixels[self.points], self.colours) < _SAME_SHADE
        return bool((place.whole[self.points] > self.level).mean() > _MOST and is_alike.mean() > _INNER_SIDES)
