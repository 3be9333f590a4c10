"""The two things that each kind of desktop provides, from which the device is made."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from calibration.layout import Box, Pixels, Point

Position = tuple[int, int]  # in the pointer's own units


class Screen(Protocol):
    def grab(self) -> Pixels: ...

    def grab_box(self, box: Box) -> Pixels:
        """Part of the frame; what lies off the screen is black."""

    def to_desktop(self, point: Point) -> Position: ...


class Pointer(Protocol):
    def position(self) -> Position:
        """It may be some moves behind."""

    def move(self, position: Position) -> None: ...

    def press(self, position: Position) -> None: ...

    def drag(self, position: Position) -> None: ...

    def release(self, position: Position | None) -> None:
        """`position` is where the bot last sent it, unless the user has taken over."""


@dataclass(frozen=True)
class Desktop:
    screen: Screen
    open_pointer: Callable[[], Pointer]
    is_wayland: bool
