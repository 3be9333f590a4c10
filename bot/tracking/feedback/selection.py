"""Which tiles a game marks as chosen once the button is up, be it only by a thin border."""

import cv2
import numpy as np

from bot.game.board import Cell
from bot.tracking.board.sampler import NOTICEABLE
from bot.tracking.board.view import View
from calibration.layout import Pixels

_FACE = 0.3  # of the pitch, from a tile's centre
_SOME_FACE, _MORE_THAN_A_LETTER = 0.02, 0.45  # of that square
_REACH, _LANE, _MOST_OF_LANE = 0.62, 0.15, 0.7  # how far out and how widely a border is sought, and how whole it is
_NUDGES_A_SIDE = 14


class Selection:
    """A marked tile differs both from the board at first, which no flash tinted, and from the board of late."""

    def __init__(self) -> None:
        self._empty: list[View] = []
        self._latest: tuple[Pixels | None, frozenset[Cell]] = None, frozenset()  # a grab is kept while it is the same

    def is_empty_in(self, view: View) -> None:
        self._empty, self._latest = [*self._of(view)[:1], view], (None, frozenset())

    def knows(self, view: View) -> bool:
        """Whether this board has been seen with nothing selected."""
        return bool(self._of(view))

    def cells(self, view: View) -> frozenset[Cell]:
        """None on a board with other letters."""
        if self._latest[0] is not view.region:
            differences = [differing(view, empty) for empty in self._of(view)]
            self._latest = view.region, frozenset.intersection(*differences) if differences else frozenset()
        return self._latest[1]

    def _of(self, view: View) -> list[View]:
        return [one for one in self._empty if one.sighting.reading.board.rows == view.sighting.reading.board.rows]


def differing(view: View, other: View) -> frozenset[Cell]:
    layout, before, least = view.sighting.reading.layout, other.region, _SOME_FACE
    origin = np.array(view.region.shape[:2]) / 2
    if view.sighting is not other.sighting:
        before = _framed_like(other, view)
    if view.is_nudged or other.is_nudged or view.sighting is not other.sighting:
        x, y = _shift(before, view.region)
        before, origin = (
            _laid_over(view.region, before, np.array([[1, 0, x], [0, 1, y]], float)),
            np.add(origin, (y, x)),
        )
        least = _MORE_THAN_A_LETTER  # which may now be drawn a little otherwise
    change = cv2.absdiff(before, view.region)
    changed = cv2.inRange(change, np.zeros(3, np.uint8), np.full(3, NOTICEABLE, np.uint8)) == 0
    pitch, middle = np.array(layout.pitch[::-1]), (np.array(layout.size) - 1) / 2
    centres = {cell: origin + pitch * (cell - middle) for cell in layout.cells()}
    return frozenset(cell for cell, centre in centres.items() if _is_marked(changed, centre, pitch, least))


def _framed_like(other: View, view: View) -> Pixels:
    """A board that was found again may have another zoom, or another margin."""
    scale = round(view.sighting.reading.layout.pitch[0] / other.sighting.reading.layout.pitch[0], 1)
    x, y = (np.array(view.region.shape[1::-1]) - scale * np.array(other.region.shape[1::-1])) // 2
    return _laid_over(view.region, other.region, np.array([[scale, 0, x], [0, scale, y]]))


def _laid_over(now: Pixels, before: Pixels, warp: np.ndarray) -> Pixels:
    """What `before` does not cover counts as unchanged."""
    laid = now.copy()
    cv2.warpAffine(before, warp, now.shape[1::-1], laid, cv2.INTER_NEAREST, cv2.BORDER_TRANSPARENT)
    return laid


def _shift(before: Pixels, now: Pixels) -> tuple[int, int]:
    """A scroll bar that comes or goes nudges the page."""
    reach = min(now.shape[:2]) // _NUDGES_A_SIDE
    grey, inner = cv2.cvtColor(now, cv2.COLOR_RGB2GRAY), before[reach:-reach, reach:-reach]
    x, y = cv2.minMaxLoc(cv2.matchTemplate(grey, cv2.cvtColor(inner, cv2.COLOR_RGB2GRAY), cv2.TM_CCOEFF_NORMED))[3]
    return x - reach, y - reach


def _is_marked(changed: np.ndarray, centre: np.ndarray, pitch: np.ndarray, least: float) -> bool:
    """In the middle, or on all four sides: a neighbour's border or shadow reaches only one."""

    def part(up: float, down: float, left: float, right: float) -> np.ndarray:
        (y, x), (height, width) = centre.tolist(), pitch.tolist()
        rows = slice(max(round(y - up * height), 0), round(y + down * height))
        return changed[rows, max(round(x - left * width), 0) : round(x + right * width)]

    if part(_FACE, _FACE, _FACE, _FACE).mean() > least:
        return True
    ways = (_REACH, -_FACE), (-_FACE, _REACH)
    sides = [part(a, b, _LANE, _LANE).T for a, b in ways] + [part(_LANE, _LANE, a, b) for a, b in ways]
    reaches = ((_REACH - _FACE) * pitch).repeat(2) - 1  # a side may leave the picture
    seen = [side for side, reach in zip(sides, reaches, strict=True) if side.shape[1] >= reach]
    return all(side.any(axis=1).mean() > _MOST_OF_LANE for side in seen)
