"""The controls that stand by a board, in its window."""

from math import dist

from bot.desktop.device import Device
from bot.tracking.board.view import Sighting
from bot.vision.page.controls import Control, find_controls
from calibration.layout import Box

_TALLEST, _TALL_ANYWAY = 1.6, 90  # a control's height in tiles, and in pixels
_LOWEST = 12  # pixels, unless the window's edge cuts it off
_ON_BOARD = 0.4  # of a tile, from the outer centres


def area_around(sighting: Sighting) -> Box:
    board = sighting.reading.layout.box(0.5)
    return board.grown(max(board.width, board.height)).within(sighting.frame)


def window_of(device: Device, sighting: Sighting) -> int | None:
    return device.window_at(sighting.reading.layout.first)


def controls_by(device: Device, sighting: Sighting, area: Box | None = None) -> list[Control]:
    """The nearest first."""
    layout, area = sighting.reading.layout, area.within(sighting.frame) if area else area_around(sighting)
    board, window = layout.box(_ON_BOARD), window_of(device, sighting)

    def is_own(control: Control) -> bool:
        x, below = control.box.centre[0], control.box.top + control.box.height + _LOWEST
        if control.box.meets(board) or device.window_at(control.point) != window:
            return False
        return control.box.height >= _LOWEST or below >= len(sighting.frame) or device.window_at((x, below)) != window

    controls = find_controls(device.grab(area), area, max(_TALLEST * min(layout.pitch), _TALL_ANYWAY))
    return sorted(filter(is_own, controls), key=lambda one: dist(one.box.centre, board.centre))
