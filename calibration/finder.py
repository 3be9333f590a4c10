"""Find grids of marked tiles in a picture, by geometry and contrast alone."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

import numpy as np

from calibration.blobs import SMALLEST_TILE, flat_faces, lone_marks
from calibration.lattice import lattices
from calibration.layout import Cell, Layout, Pixels
from calibration.probe import Probe, measure_tile, probe

FEWEST_LINES, MOST_LINES = 4, 10  # logos are 3x3 grids of letters too
_LEAST_FILL = 0.5
_SAME_COLOUR = 24


def find_layouts(frame: Pixels, size: tuple[int, int] | None = None) -> Iterator[Layout]:
    """Likely boards, the largest first. Whether their marks are letters is the caller's to judge."""
    offered: list[Layout] = []
    for guesses in (_from_faces, _from_marks):
        completed = (_complete(frame, guess, size) for guess in guesses(frame))
        found = [layout for layout in completed if layout and has_board_shape(layout, size)]
        for layout in sorted(found, key=lambda layout: -len(layout.cells()) * layout.tile**2):
            if not any(map(layout.overlays, offered)):
                offered.append(layout)
                yield layout


def has_board_shape(layout: Layout, size: tuple[int, int] | None) -> bool:
    fits = layout.size == size if size else min(layout.size) >= FEWEST_LINES and max(layout.size) <= MOST_LINES
    return fits and len(layout.cells()) >= _LEAST_FILL * layout.rows * layout.columns


def _from_faces(frame: Pixels) -> Iterator[Layout]:
    return lattices(flat_faces(frame), 0.95, 2.6)


def _from_marks(frame: Pixels) -> Iterator[Layout]:
    """For tiles too faint to close in a face: find the letters, then the tiles around them."""
    for layout in lattices(lone_marks(frame), 1.4, 6.5):
        if len(layout.cells()) <= 4 * MOST_LINES**2:
            tile = measure_tile(frame, layout)
            if tile and tile >= max(SMALLEST_TILE, 1.2 * layout.tile):
                yield replace(layout, tile=tile)


def _complete(frame: Pixels, guess: Layout, size: tuple[int, int] | None) -> Layout | None:
    """Drop blank places, and add tiles that were missed because they are pressed, faint or overlaid."""
    most_lines = max(MOST_LINES, *(size or (0,)))
    if max(guess.size) > most_lines + 2:
        return None
    look = cache(partial(probe, frame, guess))
    seen = {cell: found for cell in guess.cells() if (found := look(cell)) and found.mark_height}
    if len(seen) < max(4, 0.55 * len(guess.cells())):
        return None
    usual = _Usual(list(seen.values()))
    tiles = {cell for cell, found in seen.items() if usual.is_marked(found)}
    while True:
        span = _span(tiles, 0)
        if len(span) > (most_lines + 2) ** 2:
            return None
        ring = _span(tiles, 1) - span
        missed = {cell for cell in span - tiles if (found := look(cell)) and usual.may_be_tile(found)}
        for line in _sides(ring):
            alike = {cell: found for cell in line if (found := look(cell)) and usual.is_alike(found)}
            # On a shaded page, a whole line of tiles can match the background and show no outline.
            whole_line = len(alike) >= max(0.6 * len(line), 3)
            missed |= {cell for cell, found in alike.items() if whole_line or usual.is_outlined(found)}
        if not missed:
            break
        tiles |= missed
    # In a spreadsheet or a crossword, empty cells go on beyond the lettered ones.
    if sum(usual.is_empty_cell(found) for cell in ring if (found := look(cell))) > 0.3 * len(ring):
        return None
    return guess.around(tiles)


class _Usual:
    """What the tiles of one grid have in common, to judge other places by."""

    def __init__(self, tiles: list[Probe]) -> None:
        self._face = np.median([tile.face for tile in tiles], axis=0)
        self._outline = float(np.median([tile.outline[1] for tile in tiles]))
        self._contrast = float(np.median([tile.contrast for tile in tiles]))
        self._height = float(np.median([tile.mark_height for tile in tiles]))

    def is_marked(self, place: Probe) -> bool:
        return place.mark_height > 0 and place.contrast > 0.17 * self._contrast

    def is_outlined(self, place: Probe) -> bool:
        return bool(place.outline[1] > max(0.3 * self._outline, 2))

    def has_colour(self, place: Probe) -> bool:
        return bool(abs(place.face - self._face).max() < _SAME_COLOUR)

    def may_be_tile(self, place: Probe) -> bool:
        return self.is_marked(place) and (self.has_colour(place) or self.is_outlined(place))

    def is_alike(self, place: Probe) -> bool:
        return self.is_marked(place) and self.has_colour(place) and 0.7 < place.mark_height / self._height < 1.45

    def is_empty_cell(self, place: Probe) -> bool:
        return self.has_colour(place) and self.is_outlined(place) and place.outline[1] > 2 * place.contrast


def _sides(ring: set[Cell]) -> Iterator[set[Cell]]:
    top_left, bottom_right = min(ring), max(ring)
    for axis, other in ((0, 1), (1, 0)):
        between = {cell for cell in ring if top_left[other] < cell[other] < bottom_right[other]}
        for edge in (top_left[axis], bottom_right[axis]):
            yield {cell for cell in between if cell[axis] == edge}


def _span(cells: set[Cell], margin: int) -> set[Cell]:
    rows, columns = zip(*cells, strict=True)
    return {
        (row, column)
        for row in range(min(rows) - margin, max(rows) + margin + 1)
        for column in range(min(columns) - margin, max(columns) + margin + 1)
    }
