"""The number in a corner of a tile, where many games print its value."""

from string import digits

import cv2
import numpy as np

from bot.game.rules import Corner
from bot.vision.letters.glyphs import Ink, TileText, ink_of
from bot.vision.letters.shapes import likeness_among, trimmed
from calibration.layout import Cell, Layout, Pixels, cut_square

_PATCH, _SPAN, _FROM_CENTRE = 104, 0.5, 0.27  # pixels, for this share of a tile, so far towards its corner
_LOWEST, _TALLEST = 0.07 * _PATCH / _SPAN, 0.26 * _PATCH / _SPAN
_FAINTEST = 0.2  # of the letter's ink; thin strokes blur into the face
_TWO_DIGITS, _ASKEW = 1.0, 0.25  # of a digit's height
_LEAST_PIXELS = 5.7  # in a digit's height; a lower one may look just like another
_MOST = 40
_CUTS = 0.3, 0.38, 0.46, 0.54  # where two digits may meet


def value_fits(frame: Pixels, layout: Layout, cell: Cell, tile: TileText, corner: Corner) -> dict[int, float]:
    """How like each value the number is; empty where there is none. Small digits blur, so several may fit."""
    ink = _number(frame, layout, cell, tile, corner)
    if ink is None:
        return {}
    height, width = ink.shape
    if height * _SPAN * layout.tile / _PATCH < _LEAST_PIXELS:
        return dict.fromkeys(range(1, _MOST + 1), 0)
    if width < _TWO_DIGITS * height:
        fits = _digit_fits(ink)
        return {value: fits[value] for value in range(1, 10)}
    halves = [map(_digit_fits, np.hsplit(ink, [round(cut * width)])) for cut in _CUTS]
    table = np.max([np.add.outer(*pair) / 2 for pair in halves], axis=0)
    return {value: float(table[divmod(value, 10)]) for value in range(10, _MOST + 1)}


def _digit_fits(ink: Ink) -> list[float]:
    scores = likeness_among(trimmed(ink), digits)
    return [scores[digit] for digit in digits]


def _number(frame: Pixels, layout: Layout, cell: Cell, tile: TileText, corner: Corner) -> Ink | None:
    """The ink that lies wholly within the corner, unlike the tile's letter and its border."""
    patch = cut_square(frame, layout.towards(cell, corner, _FROM_CENTRE), _SPAN * layout.tile, _PATCH)
    ink = ink_of(patch, tile.face, tile.ink_colour)
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > _FAINTEST).astype(np.uint8))
    boxes = {
        label: (corner[0] * (left + width / 2) + corner[1] * (top + height / 2), top, height)
        for label, (left, top, width, height, _) in enumerate(stats.tolist())
        if min(left, top) > 0 and max(left + width, top + height) < _PATCH and _LOWEST < height < _TALLEST
    }
    if not boxes:
        return None
    _, line_top, line = max(boxes.values())  # of the outermost digit; further in there may be the letter's accent
    in_line = [n for n, (_, top, height) in boxes.items() if abs(top - line_top) + abs(height - line) < _ASKEW * line]
    number = ink * np.isin(labels, in_line)
    return trimmed(np.minimum(number / np.percentile(number[number > 0], 85), 1).astype(np.float32))
