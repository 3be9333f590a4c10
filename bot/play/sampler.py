"""Small pictures of every tile, cheap enough to take several times a frame, with screen shake undone."""

import cv2
import numpy as np

from bot.desktop.screen import Box, crop
from calibration.layout import Layout, Pixels, Point

TILE = 20  # samples across a tile
RIM = 2  # more samples around it, which see the gap
SIDE = TILE + 2 * RIM
_SHAKE = 4  # the largest shift that is undone, in samples
_FINE = 2  # shake is measured at this many pixels a sample


class Sampler:
    def __init__(self, layout: Layout, frame: Pixels) -> None:
        self.step = layout.tile / TILE
        margin = (SIDE / 2 + _SHAKE + 1) * self.step
        left, top = round(layout.first[0] - margin), round(layout.first[1] - margin)
        self.box = Box(left, top, round(layout.last[0] + margin) - left, round(layout.last[1] + margin) - top)
        # A whole number of samples a pitch, so that every tile is sampled at the same spots.
        pitch = np.array(layout.pitch)
        samples_a_pitch = (pitch / self.step).round().astype(int)
        self._steps = pitch / samples_a_pitch
        self._origin = np.subtract(layout.first, (left, top)) - (SIDE / 2 + _SHAKE) * self._steps
        corners = np.array(layout.cells())[:, ::-1] * samples_a_pitch
        self._size = (np.array(layout.size[::-1]) - 1) * samples_a_pitch + SIDE + 2 * _SHAKE
        xs, ys = (corners[:, axis, None] + np.arange(SIDE) for axis in (0, 1))
        self._index = ys[:, :, None] * (self._size[0] - 2 * _SHAKE) + xs[:, None, :]
        edge = _SHAKE * _FINE
        self._edges = _edges(self._fine(crop(frame, self.box)))[edge:-edge, edge:-edge].copy()

    def sample(self, region: Pixels) -> tuple[np.ndarray, Point]:
        """From a grab of `box`: tiles x SIDE x SIDE x RGB, and how far the board has shifted."""
        fine, edge = self._fine(region), _SHAKE * _FINE
        edges = _edges(fine)
        x = y = edge
        # The search costs more than all the rest, so it runs only when the edges have left their places.
        if cv2.sumElems(cv2.min(edges[edge:-edge, edge:-edge], self._edges))[0] < 0.8 * self._edges.sum():
            _, _, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(edges, self._edges, cv2.TM_CCORR))
        height, width = self._edges.shape
        steady = fine[y : y + height, x : x + width]
        coarse = cv2.resize(steady, (width // _FINE, height // _FINE), interpolation=cv2.INTER_AREA)
        shift = (x - edge) * self.step / _FINE, (y - edge) * self.step / _FINE
        return coarse.reshape(-1, 3).take(self._index, axis=0).astype(np.float32), shift

    def _fine(self, region: Pixels) -> cv2.typing.MatLike:
        (across, down), (left, top) = self._steps / _FINE, self._origin
        while across > 2.5:  # or thin strokes would be skipped
            region = np.asarray(cv2.resize(region, None, fx=0.5, fy=0.5), np.uint8)
            across, down, left, top = across / 2, down / 2, left / 2, top / 2
        warp = np.array([[across, 0, left + (across - 1) / 2], [0, down, top + (down - 1) / 2]])
        size = (self._size * _FINE).tolist()
        return cv2.warpAffine(region, warp, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def _edges(picture: cv2.typing.MatLike) -> cv2.typing.MatLike:
    """Edges stay where they are when a tile is pressed or changes colour."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    return cv2.threshold(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3))), 40, 0, cv2.THRESH_TRUNC)[1]


def distance(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The largest difference in any colour channel."""
    difference = abs(one - other)
    return np.asarray(np.maximum(np.maximum(difference[..., 0], difference[..., 1]), difference[..., 2]))
