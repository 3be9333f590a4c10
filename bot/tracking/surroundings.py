"""The controls that stand by a board, in its window."""

from math import dist

from bot.desktop.device import Device
from bot.tracking.view import Sighting
from bot.vision.controls import Control, find_controls
from calibration.layout import Box

_TALLEST, _TALL_ANYWAY = 1.6, 70  # a control's height in tiles, and in pixels
_ON_BOARD = 0.4  # of a tile, from the outer centres


def area_around(sighting: Sighting) -> Box:
    board = sighting.reading.layout.box(0.5)
    return board.grown(max(board.width, board.height)).within(sighting.frame)


def window_of(device: Device, sighting: Sighting) -> int | None:
    return device.window_at(sighting.reading.layout.first)


def controls_by(device: Device, sighting: Sighting, area: Box | None = None) -> list[Control]:
    """The nearest first."""
    layout, area = sighting.reading.layout, area.within(sighting.frame) if area else area_around(sighting)
    tallest, ends_screen = max(_TALLEST * layout.tile, _TALL_ANYWAY), area.top + area.height == len(sighting.frame)
    board, window = layout.box(_ON_BOARD), window_of(device, sighting)
    controls = (one for one in find_controls(device.grab(area), area, tallest, ends_screen) if not one.box.meets(board))
    own = (one for one in controls if device.window_at(one.point) == window)
    return sorted(own, key=lambda one: dist(one.box.centre, board.centre))
