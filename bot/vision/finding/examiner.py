"""From a lattice of marks to the whole board and nothing but it, or to none."""

from collections.abc import Container
from dataclasses import replace

import numpy as np

from bot.vision.finding import decoys
from bot.vision.letters.cut import Cut
from bot.vision.letters.marks import DIGIT_LEAD
from bot.vision.reader import BoardReader, Reading
from calibration.finding import outline
from calibration.finding.faces import with_faces
from calibration.finding.finder import snapped
from calibration.finding.survey import Survey
from calibration.layout import Cell, Layout, Pixels, span
from calibration.store import MOST_LINES

_FEWEST_LINES = 4  # logos are 3x3 grids of letters too
_LEAST_FILL = 0.45
_SMALLEST_TILE = 16  # pixels
_STRAY_LINES = 10  # that may stand in line with a board
_BENT = 0.01  # of the pitch; over 20 lines this adds up to a letter that is off its place


class Examiner:
    def __init__(self, reader: BoardReader, words: Container[str], size: tuple[int, int] | None) -> None:
        self._reader, self._words, self._size = reader, words, size

    def board_on(self, frame: Pixels, lattice: Layout, tried: list[Layout], may_refit: bool = True) -> Reading | None:
        """Cheap tests come first. `tried` gathers this frame's grids, as several lattices may lead to one."""
        most_lines = max(MOST_LINES, *self._size or (0,)) + _STRAY_LINES
        fewest_lines = min(self._size or (_FEWEST_LINES,))
        if min(lattice.size) < fewest_lines - 1 or max(lattice.size) > most_lines:
            return None
        lattice = with_faces(frame, lattice) if may_refit else lattice  # a refitted one has its faces
        if lattice.tile < _SMALLEST_TILE or not decoys.may_show_letters(frame, lattice):
            return None
        survey = Survey(frame, lattice, most_lines)
        if not survey.is_a_board_of_its_own():
            return None
        extent = lattice.around(survey.filled(survey.tiles))
        if min(extent.size) < fewest_lines or max(extent.size) > most_lines or any(map(extent.overlays, tried)):
            return None
        tried.append(extent)
        cut = self._reader.cut(frame, extent)
        tiles, unsure = self._outline(survey, cut)
        if not tiles or min((layout := lattice.around(tiles)).size) < fewest_lines - 1:
            return None
        # Strangers on the lattice may have bent it away from the board's far lines.
        if may_refit and not tiles.issuperset(lattice.cells()) and (own := _refitted(frame, layout)):
            return self.board_on(frame, own, [], may_refit=False)
        if not self._has_board_shape(layout):
            return None
        cut = cut if layout == extent else self._reader.cut(frame, layout)
        if not decoys.shows_letters(cut) or decoys.shows_turned_dice(cut):
            return None
        reading = self._reader.read_cut(frame, cut)
        if decoys.is_keyboard(reading.board) or decoys.is_crossword(reading.board, self._words):
            return None
        top, left = min(span(tiles))
        return replace(reading, doubtful=reading.doubtful | {(row - top, column - left) for row, column in unsure})

    def _outline(self, survey: Survey, cut: Cut) -> tuple[set[Cell], set[Cell]]:
        """The board's tiles among all that were surveyed and cut, and those of them that may be none."""
        top, left = min(span(survey.tiles))
        lettered, singles, numbers, likely_numbers, maybe_numbers = (
            {(row + top, column + left) for row, column in cells}
            for cells in (cut.lettered, cut.singles, *map(cut.numbers, (DIGIT_LEAD, 0, -DIGIT_LEAD)))
        )
        tiles = {cell for cell in survey.tiles if survey.may_be_tile(cell, cell in lettered)}
        tiles |= {cell for cell in singles if survey.traits(cell).has_height and survey.traits(cell).has_colour}
        sure = {c for c in lettered - likely_numbers if survey.is_typical(c) and survey.traits(c).is_letter}
        if tiles and self._size:
            tiles = outline.best_window(survey.filled(tiles), self._size, lambda c: sum(survey.traits(c)) + (c in sure))
        elif tiles:
            tiles = survey.filled(outline.without_strays(survey, tiles, numbers, maybe_numbers))
        return tiles, outline.unsure_lines(tiles, sure) if tiles else set()

    def _has_board_shape(self, layout: Layout) -> bool:
        is_usual = min(layout.size) >= _FEWEST_LINES and max(layout.size) <= MOST_LINES
        fits = layout.size == self._size if self._size else is_usual
        return fits and len(layout.cells()) >= _LEAST_FILL * layout.rows * layout.columns


def _refitted(frame: Pixels, layout: Layout) -> Layout | None:
    """`layout` fitted to its own letters alone, if that gives another pitch."""
    own = snapped(frame, layout)
    return own if own and not np.allclose(own.pitch, layout.pitch, rtol=_BENT) else None
