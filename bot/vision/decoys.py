"""Tell a board from other grids: the mouse would be dragged over those."""

import string

import numpy as np

from bot.game.board import Board
from bot.vision.glyphs import CROP, TileText
from bot.vision.marks import GOOD_FIT, Mark
from calibration.layout import Cell

_KEY_ORDERS = (
    string.ascii_lowercase,
    "qwertyuiop asdfghjkl zxcvbnm",
    "qwertzuiop yxcvbnm",
    "azertyuiop qsdfghjklm wxcvbn",
    "pyfgcrl aoeuidhtns qjkxbmwvz",
    "ςερτυθιοπ ασδφγηξκλ ζχψωβνμ αβγδεζηθικλμνξοπρστυφχψω",
)


def lettered_cells(marks: dict[Cell, list[Mark]]) -> set[Cell]:
    return {cell for cell, parts in marks.items() if parts and all(mark.is_letter for mark in parts)}


def shows_letters(marks: dict[Cell, list[Mark]], texts: dict[Cell, TileText]) -> bool:
    """Calculators and calendars show digits, icon grids pictures, and tables words."""
    lettered = lettered_cells(marks)
    singles = [marks[cell][0] for cell in lettered if len(marks[cell]) == 1]
    if len(lettered) < 0.78 * len(marks) or len(singles) < 0.6 * len(marks):
        return False
    line = np.median([mark.glyph.line for mark in singles]) / CROP
    fit = np.median([max(mark.fit, mark.rival[1]) for mark in singles])
    off_centre = abs(np.median([texts[cell].offset for cell in lettered], axis=0)).max()
    digits = sum(mark.rival[0].isdigit() and mark.rival[1] > mark.fit for mark in singles)
    return bool(line > 0.17 and fit > GOOD_FIT and off_centre < 0.16 and digits < 0.45 * len(singles))


def is_keyboard(board: Board) -> bool:
    """Whether most neighbours in its rows follow the alphabet or a keyboard."""
    pairs = [one + other for row in board.rows for one, other in zip(row, row[1:], strict=False) if one and other]
    ordered = max(sum(pair in order for pair in pairs) for order in _KEY_ORDERS)
    return len(pairs) >= 15 and ordered > 0.6 * len(pairs)
