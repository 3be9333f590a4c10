"""Where a board ends: score boxes, buttons and spare tiles may stand in line with it."""

from collections.abc import Callable
from itertools import product

from calibration.finding.survey import Survey, outer_lines
from calibration.layout import Cell, span

_FULL = 0.9  # of a rectangle's places; a board with more holes than that may well have a ragged edge
_CLEAR_LEAD = 1  # in the measure of worth, which a single odd tile may give


def without_strays(survey: Survey, tiles: set[Cell], numbers: set[Cell], maybe_numbers: set[Cell]) -> set[Cell]:
    """Less each outer line that is unlike the rest, holds scores, or spoils a full rectangle with a tile or two."""
    for line in outer_lines(tiles):
        rest, own = tiles - line, tiles & line
        if not rest:
            break
        holds_scores = own <= maybe_numbers and (line & numbers or len(own) <= len(line) / 2)
        spoils = len(own) < len(line) / 2 and len(survey.filled(rest)) >= _FULL * len(span(rest))
        if holds_scores or spoils or not any(map(survey.is_typical, own)):
            return without_strays(survey, rest, numbers, maybe_numbers)
    return tiles


def best_window(tiles: set[Cell], size: tuple[int, int], worth: Callable[[Cell], float]) -> set[Cell]:
    """The tiles in the rectangle of that size that is plainly most like a board. None where two are as good."""
    places = span(tiles)
    windows = [{*product(range(row, row + size[0]), range(column, column + size[1]))} for row, column in sorted(places)]
    worths = {cell: worth(cell) for cell in tiles}
    ranked = sorted((sum(map(worths.__getitem__, one & tiles)), one & tiles) for one in windows if one <= places)
    is_clear = len(ranked) == 1 or (len(ranked) > 1 and ranked[-1][0] - ranked[-2][0] > _CLEAR_LEAD)
    return ranked[-1][1] if is_clear else set()


def unsure_lines(tiles: set[Cell], sure: set[Cell]) -> set[Cell]:
    """The tiles of each outer line in which most are not sure: it may be no part of the board."""
    lines = (line & tiles for line in outer_lines(tiles))
    return {cell for line in lines if len(line & sure) < len(line) / 2 for cell in line}
