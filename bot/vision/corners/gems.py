"""A gem is a patch of its colour in its corner."""

import cv2
import numpy as np

from bot.game.rules import Colour, Corner
from calibration.layout import Cell, Layout, Pixels, cut_square

_FROM_CENTRE, _SIDE, _PIXELS = 0.3, 0.16, 8  # in tiles, and of the sample
_HUE_GAP, _LEAST_SATURATION, _LEAST_SHARE = 25, 0.25, 0.25


def has_gem(frame: Pixels, layout: Layout, cell: Cell, corner: Corner, colour: Colour) -> bool:
    patch = cut_square(frame, layout.towards(cell, corner, _FROM_CENTRE), _SIDE * layout.tile, _PIXELS)
    colours = np.vstack([[colour], patch.reshape(-1, 3)]).astype(np.float32)[None] / 255
    hues, saturations, _ = cv2.cvtColor(colours, cv2.COLOR_RGB2HSV)[0].T
    is_like = (abs((hues[1:] - hues[0] + 180) % 360 - 180) < _HUE_GAP) & (saturations[1:] > _LEAST_SATURATION)
    return bool(is_like.mean() > _LEAST_SHARE)
