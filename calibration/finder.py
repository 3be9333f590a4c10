"""Find grids of marked tiles in a picture, by geometry and contrast alone."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

import numpy as np

from calibration.blobs import SMALLEST_TILE, flat_faces, lone_marks
from calibration.lattice import lattices
from calibration.layout import Cell, Layout, Pixels
from calibration.probe import measure_tile, probe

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
    seen = {cell: found for cell in guess.cells() if (found := look(cell)) and found.has_mark}
    if len(seen) < max(4, 0.55 * len(guess.cells())):
        return None
    face = np.median([found.face for found in seen.values()], axis=0)
    outline = float(np.median([found.outline[1] for found in seen.values()]))

    def evidence(cell: Cell) -> tuple[bool, bool, bool]:
        """Whether the place has a mark, the tiles' colour and an outline."""
        found = look(cell)
        if found is None:
            return False, False, False
        outlined = found.outline[1] > max(0.3 * outline, 2)
        return found.has_mark, bool(abs(found.face - face).max() < _SAME_COLOUR), bool(outlined)

    tiles = set(seen)
    while True:
        span = _span(tiles, 0)
        if len(span) > (most_lines + 2) ** 2:
            return None
        ring = _span(tiles, 1) - span
        missed = {cell for cell in span - tiles if evidence(cell)[0] and any(evidence(cell)[1:])}
        missed |= {cell for cell in ring if all(evidence(cell))}
        if not missed:
            break
        tiles |= missed
    # In a spreadsheet or a crossword, empty cells go on beyond the lettered ones.
    if sum(evidence(cell) == (False, True, True) for cell in ring) > 0.3 * len(ring):
        return None
    return guess.around(tiles)


def _span(cells: set[Cell], margin: int) -> set[Cell]:
    rows, columns = zip(*cells, strict=True)
    return {
        (row, column)
        for row in range(min(rows) - margin, max(rows) + margin + 1)
        for column in range(min(columns) - margin, max(columns) + margin + 1)
    }
