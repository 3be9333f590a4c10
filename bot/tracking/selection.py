"""Which tiles a game marks as chosen once the button is up, be it only by a thin border."""

import cv2
import numpy as np

from bot.game.board import Cell
from bot.tracking.sampler import MARGIN, NOTICEABLE
from bot.tracking.view import View

_FACE, _SOME_FACE = 0.3, 0.02  # of the pitch, from a tile's centre; and of that square
_REACH, _LANE, _MOST_OF_LANE = 0.62, 0.15, 0.7  # how far out and how widely a border is sought, and how whole it is
_NEIGHBOURHOOD = np.ones((3, 3), np.uint8)


class Selection:
    """A marked tile differs both from the board at first, which no flash tinted, and from the board of late."""

    def __init__(self) -> None:
        self._empty: list[View] = []

    def is_empty_in(self, view: View) -> None:
        self._empty = [*self._of(view)[:1], view]

    def cells(self, view: View) -> frozenset[Cell]:
        """None on a board with other letters."""
        differences = [differing(view, empty) for empty in self._of(view)]
        return frozenset.intersection(*differences) if differences else frozenset()

    def _of(self, view: View) -> list[View]:
        return [one for one in self._empty if one.sighting.reading.board.rows == view.sighting.reading.board.rows]


def differing(view: View, other: View) -> frozenset[Cell]:
    layout, size = view.sighting.reading.layout, view.picture.shape[1::-1]
    low = high = cv2.resize(other.picture, size)
    if view.sighting is not other.sighting:  # a board that was found again may be sampled a pixel off
        low, high = cv2.erode(low, _NEIGHBOURHOOD), cv2.dilate(high, _NEIGHBOURHOOD)
    excess = cv2.add(cv2.subtract(low, view.picture), cv2.subtract(view.picture, high))
    changed = cv2.inRange(excess, np.zeros(3, np.uint8), np.full(3, NOTICEABLE, np.uint8)) == 0
    pitch = (np.array(changed.shape) - 2 * MARGIN) / (np.array(layout.size) - 1).clip(1)
    cells = layout.cells() if changed.any() else []
    return frozenset(cell for cell in cells if _is_marked(changed, MARGIN + pitch * cell, pitch))


def _is_marked(changed: np.ndarray, centre: np.ndarray, pitch: np.ndarray) -> bool:
    """In the middle, or on all four sides: a neighbour's border or shadow reaches only one."""

    def part(up: float, down: float, left: float, right: float) -> np.ndarray:
        (y, x), (height, width) = centre.tolist(), pitch.tolist()
        rows = slice(max(round(y - up * height), 0), round(y + down * height))
        return changed[rows, max(round(x - left * width), 0) : round(x + right * width)]

    if part(_FACE, _FACE, _FACE, _FACE).mean() > _SOME_FACE:
        return True
    ways = (_REACH, 0), (0, _REACH)
    sides = [part(a, b, _LANE, _LANE).T for a, b in ways] + [part(_LANE, _LANE, a, b) for a, b in ways]
    reaches = (_REACH * pitch).repeat(2) - 1
    whole = [
        side for side, reach in zip(sides, reaches, strict=True) if side.shape[1] >= reach
    ]  # some leave the picture
    return all(side.any(axis=1).mean() > _MOST_OF_LANE for side in whole)
