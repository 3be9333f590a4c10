"""Find grids of marks in a picture, by geometry and contrast alone. The caller judges whether they are letters."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from calibration.finding.blobs import Blobs, lone_marks
from calibration.finding.faces import with_faces
from calibration.finding.lattice import fit, lattices
from calibration.layout import Box, Layout, Pixels

_AROUND = 64  # pixels around a change, which take in the marks that it cut through
_MOST_SEEDS = 3000
_SNAP = 0.25  # of the pitch
_LETTER_HEIGHTS = 0.08, 0.8  # of the pitch
_NEARLY_ALL = 0.85


class Finder:
    """Keeps the marks of the last picture, so that only what has changed in the next one is searched."""

    def __init__(self, check: Callable[[], None]) -> None:
        self._check = check
        self._marks: Blobs = np.empty((0, 3))

    def lattices(self, frame: Pixels, changes: Sequence[Box]) -> list[Layout]:
        """Those with a mark in a changed part, the weightiest first."""
        for change in changes:
            box = change.grown(_AROUND).within(frame)
            batches = [self._marks[~_inside(self._marks, box, -1)]]
            for batch in lone_marks(frame, box):
                self._check()
                batches.append(batch)
            self._marks = np.unique(np.concatenate(batches), axis=0)
        marks = self._marks[np.argsort(-self._marks[:, 2], kind="stable")]
        is_new = np.any([_inside(marks, change, 1) for change in changes], axis=0)
        found = list(lattices(marks, self._checking(np.flatnonzero(is_new)[:_MOST_SEEDS])))
        return sorted(found, key=lambda layout: -len(layout.cells()) * layout.letter**2)

    def _checking(self, seeds: np.ndarray) -> Iterator[int]:
        for seed in seeds.tolist():
            self._check()
            yield seed


def snapped(frame: Pixels, layout: Layout) -> Layout | None:
    """`layout`, which lies inside the frame, fitted to the letters near its places. None if too few show."""
    pitch = min(layout.pitch)
    marks = np.concatenate(list(lone_marks(frame, layout.box(0).grown(round(pitch)).within(frame))))
    marks = marks[(marks[:, 2] > _LETTER_HEIGHTS[0] * pitch) & (marks[:, 2] < _LETTER_HEIGHTS[1] * pitch)]
    near = {cell: marks[abs(marks[:, :2] - layout.centre(cell)).max(axis=1) < _SNAP * pitch] for cell in layout.cells()}
    found = {cell: close[close[:, 2].argmax()] for cell, close in near.items() if len(close)}
    # Where nearly every mark encloses another, the first are outlines of tiles. Few letters enclose anything.
    inner = {cell: _enclosed(near[cell], outer) for cell, outer in found.items()}
    if sum(map(bool, map(len, inner.values()))) > _NEARLY_ALL * len(found):
        found = {cell: marks[marks[:, 2].argmax()] for cell, marks in inner.items() if len(marks)}
    lattice = fit(found) if len(found) > len(near) / 2 else None
    if lattice is None:
        return None
    top, left = np.min(list(found), axis=0).tolist()
    lattice = with_faces(frame, lattice)
    first, last = lattice.centre((-top, -left)), lattice.centre((layout.rows - 1 - top, layout.columns - 1 - left))
    return replace(layout, first=first, last=last, tile=lattice.tile, letter=lattice.letter)


def _enclosed(marks: Blobs, outer: np.ndarray) -> Blobs:
    return np.asarray(marks[2 * abs(marks[:, :2] - outer[:2]).max(axis=1) + marks[:, 2] < _NEARLY_ALL * outer[2]])


def _inside(marks: Blobs, box: Box, leeway: float) -> np.ndarray:
    """Whose centres lie in the box, grown by `leeway` times their height."""
    x, y, reach = marks[:, 0] - box.left, marks[:, 1] - box.top, leeway * marks[:, 2]
    return np.asarray((x > -reach) & (y > -reach) & (x < box.width + reach) & (y < box.height + reach))
