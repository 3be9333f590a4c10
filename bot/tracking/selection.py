"""Which tiles a game marks as chosen once the button is up, be it only by a thin border."""

import cv2
import numpy as np

from bot.game.board import Cell
from bot.tracking.sampler import NOTICEABLE
from bot.tracking.view import View
from calibration.layout import Pixels

_FACE, _SOME_FACE = 0.3, 0.02  # of the pitch, from a tile's centre; and of that square
_REACH, _LANE, _MOST_OF_LANE = 0.62, 0.15, 0.7  # how far out and how widely a border is sought, and how whole it is
_NUDGES_A_SIDE = 14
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
    layout, before = view.sighting.reading.layout, cv2.resize(other.region, view.region.shape[1::-1])
    if view.is_nudged or other.is_nudged or view.sighting is not other.sighting:
        before = _aligned(before, view.region)
    changed = _is_noticeable(cv2.absdiff(before, view.region))
    # A page that is laid out anew may round a letter's place the other way.
    low, high = cv2.erode(before, _NEIGHBOURHOOD), cv2.dilate(before, _NEIGHBOURHOOD)
    redrawn = _is_noticeable(cv2.add(cv2.subtract(low, view.region), cv2.subtract(view.region, high)))
    pitch, middle = np.array(layout.pitch[::-1]), (np.array(layout.size) - 1) / 2
    centres = {cell: np.array(changed.shape) / 2 + pitch * (cell - middle) for cell in layout.cells()}
    return frozenset(cell for cell, centre in centres.items() if _is_marked(redrawn, changed, centre, pitch))


def _is_noticeable(change: cv2.typing.MatLike) -> np.ndarray:
    return np.asarray(cv2.inRange(change, np.zeros(3, np.uint8), np.full(3, NOTICEABLE, np.uint8)) == 0)


def _aligned(before: cv2.typing.MatLike, now: Pixels) -> cv2.typing.MatLike:
    """A scroll bar that comes or goes nudges the page. What `before` does not cover counts as unchanged."""
    reach = min(now.shape[:2]) // _NUDGES_A_SIDE
    grey, inner = cv2.cvtColor(now, cv2.COLOR_RGB2GRAY), before[reach:-reach, reach:-reach]
    x, y = cv2.minMaxLoc(cv2.matchTemplate(grey, cv2.cvtColor(inner, cv2.COLOR_RGB2GRAY), cv2.TM_CCOEFF_NORMED))[3]
    shift = np.array([[1, 0, x - reach], [0, 1, y - reach]], np.float32)
    return cv2.warpAffine(before, shift, now.shape[1::-1], now.copy(), cv2.INTER_NEAREST, cv2.BORDER_TRANSPARENT)


def _is_marked(redrawn: np.ndarray, changed: np.ndarray, centre: np.ndarray, pitch: np.ndarray) -> bool:
    """In the middle, or on all four sides: a neighbour's border or shadow reaches only one."""

    def part(up: float, down: float, left: float, right: float, of: np.ndarray = changed) -> np.ndarray:
        (y, x), (height, width) = centre.tolist(), pitch.tolist()
        rows = slice(max(round(y - up * height), 0), round(y + down * height))
        return of[rows, max(round(x - left * width), 0) : round(x + right * width)]

    if part(_FACE, _FACE, _FACE, _FACE, of=redrawn).mean() > _SOME_FACE:
        return True
    ways = (_REACH, 0), (0, _REACH)
    sides = [part(a, b, _LANE, _LANE).T for a, b in ways] + [part(_LANE, _LANE, a, b) for a, b in ways]
    reaches = (_REACH * pitch).repeat(2) - 1
    whole = [
        side for side, reach in zip(sides, reaches, strict=True) if side.shape[1] >= reach
    ]  # some leave the picture
    return all(side.any(axis=1).mean() > _MOST_OF_LANE for side in whole)
