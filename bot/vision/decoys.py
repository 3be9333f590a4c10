"""Tell a board from other grids: the mouse would be dragged over those."""

import string
from itertools import pairwise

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
    digits = sum(mark.rival[0].isdigit() and mark.rival[1] > mark.fit for mark in singles)
    return bool(line > 0.17 and fit > GOOD_FIT and digits < 0.45 * len(singles) and _is_centred(texts, lettered))


def fills_layout(marks: dict[Cell, list[Mark]], texts: dict[Cell, TileText]) -> bool:
    """The milder test for a place that the user chose, where the letters may be of an odd design."""
    lettered = {cell for cell in lettered_cells(marks) if len(marks[cell]) == 1}
    marked = sum(map(bool, marks.values()))
    return len(lettered) >= 0.6 * len(marks) and marked >= 0.8 * len(marks) and _is_centred(texts, lettered)


def _is_centred(texts: dict[Cell, TileText], cells: set[Cell]) -> bool:
    """Each tile counts, since a grid at another zoom would still be centred on average."""
    return bool(np.percentile([max(map(abs, texts[cell].offset)) for cell in cells], 75) < 0.16)


def is_keyboard(board: Board) -> bool:
    """Whether most neighbours in its rows follow the alphabet or a keyboard."""
    pairs = [one + other for row in board.rows for one, other in pairwise(row) if one and other]
    ordered = max(sum(pair in order for pair in pairs) for order in _KEY_ORDERS)
    return len(pairs) >= 15 and ordered > 0.6 * len(pairs)
