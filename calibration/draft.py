"""A layout in the making: what the wizard edits, with no window of its own."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from calibration.errors import LayoutError
from calibration.finding.finder import snapped
from calibration.layout import Cell, Layout, Pixels, Point
from calibration.store import make_layout

FIRST, LAST = 0, 1


@dataclass(frozen=True)
class Preview:
    letters: Mapping[Cell, str]
    doubtful: Collection[Cell]
    strip: Pixels


@dataclass(frozen=True)
class Target:
    """The button that hands a word in, or the box that it is typed into."""

    is_text_box: bool
    point: Point


def fit_layout(frame: Pixels, size: tuple[int, int], first: Point, last: Point) -> Layout:
    """A layout through two given centres, with the tiles' side measured in the picture."""
    layout = make_layout(size, first, last)
    if not layout.fits(frame):
        height, width = frame.shape[:2]
        raise LayoutError(f"The last tile lies outside the {width}x{height} picture. Check its centre.")
    measured = snapped(frame, layout) or layout
    return replace(layout, tile=min(measured.tile, *layout.pitch), letter=measured.letter)


class Draft:
    def __init__(self, frame: Pixels, proposal: Layout | None, size: tuple[int, int]) -> None:
        self._frame, self._proposal = frame, proposal
        self.size = proposal.size if proposal else size
        self.corners: list[Point] = [proposal.first, proposal.last] if proposal else []
        self.selected = [FIRST, LAST]
        self.target: Target | None = None
        self._awaits_text_box: bool | None = None  # None while clicks place corners

    def layout(self) -> Layout:
        """Raises LayoutError, with what to do next, while there is none."""
        if self._awaits_text_box is not None:
            raise LayoutError(f"Click the {'text box' if self._awaits_text_box else 'button that hands a word in'}.")
        if len(self.corners) < 2:
            raise LayoutError(f"Click the centre of the {'bottom-right' if self.corners else 'top-left'} tile.")
        found = self._proposal
        if found and (self.size, self.corners) == (found.size, [found.first, found.last]):
            return found
        return fit_layout(self._frame, self.size, *self.corners)

    def ask_for_target(self, is_text_box: bool) -> None:
        """Asked twice, there is none."""
        self.target, self._awaits_text_box = None, None if self._awaits_text_box == is_text_box else is_text_box

    def click(self, point: Point) -> None:
        """Clicks place the first and the last tile in turn, unless a target was asked for."""
        if self._awaits_text_box is not None:
            self.target, self._awaits_text_box = Target(self._awaits_text_box, point), None
            return
        self.corners = [*self.corners, point] if len(self.corners) == 1 else [point]
        self.selected = [len(self.corners) - 1]

    def grab(self, point: Point, reach: float) -> None:
        """Select the corner within `reach`, or else the whole grid."""
        near = [index for index, corner in enumerate(self.corners) if math.dist(corner, point) <= reach]
        self.selected = near[:1] or [FIRST, LAST]

    def select_next(self) -> None:
        order = [[FIRST], [LAST], [FIRST, LAST]]
        self.selected = order[(order.index(self.selected) + 1) % len(order)]

    def nudge(self, across: float, down: float) -> None:
        self.corners = [
            (x + across, y + down) if index in self.selected else (x, y) for index, (x, y) in enumerate(self.corners)
        ]
