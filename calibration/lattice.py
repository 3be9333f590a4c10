"""Regular grids among blobs of one size."""

from collections.abc import Iterator

import numpy as np

from calibration.blobs import Blobs
from calibration.layout import Cell, Layout

_MOST_BLOBS = 4000
_FEWEST_MEMBERS = 5
_SLACK = 0.12  # of the pitch: how far a blob may lie from its place


def lattices(blobs: Blobs, least_pitch: float, most_pitch: float) -> Iterator[Layout]:
    """Each grid as a layout whose holes are the places with no blob. Pitches are in blob sizes."""
    blobs = blobs[np.argsort(-blobs[:, 2], kind="stable")[:_MOST_BLOBS]]
    claimed = np.zeros(len(blobs), bool)
    for seed, (x, y, size) in enumerate(blobs):
        if claimed[seed]:
            continue
        peers = np.flatnonzero((blobs[:, 2] > size / 1.25) & (blobs[:, 2] < size * 1.25))
        dx, dy = blobs[peers, 0] - x, blobs[peers, 1] - y
        across = dx[(dx > least_pitch * size) & (dx < most_pitch * size) & (abs(dy) < _SLACK * dx)]
        down = dy[(dy > least_pitch * size) & (dy < most_pitch * size) & (abs(dx) < _SLACK * dy)]
        if not (across.size and down.size and 0.75 < across.min() / down.min() < 1.33):
            continue
        members = _spread(blobs, peers, seed, np.array([across.min(), down.min()]))
        if len(members) >= _FEWEST_MEMBERS:
            claimed[list(members.values())] = True
            if layout := _fit(blobs, members):
                yield layout


def _spread(blobs: Blobs, peers: np.ndarray, seed: int, pitch: np.ndarray) -> dict[Cell, int]:
    members = {(0, 0): seed}
    frontier = [(0, 0)]
    points = blobs[peers, :2]
    for row, column in frontier:
        steps = (points - blobs[members[row, column], :2]) / pitch
        nearest = steps.round()
        on_lattice = (abs(steps - nearest).max(axis=1) < _SLACK) & (abs(nearest).max(axis=1) == 1)
        for index in np.flatnonzero(on_lattice):
            cell = row + int(nearest[index, 1]), column + int(nearest[index, 0])
            if cell not in members:
                members[cell] = peers[index]
                frontier.append(cell)
    return members


def _fit(blobs: Blobs, members: dict[Cell, int]) -> Layout | None:
    cells, found = np.array(list(members)), blobs[list(members.values())]
    origin, pitch = [], []
    for index, position in ((cells[:, 1], found[:, 0]), (cells[:, 0], found[:, 1])):
        # Medians, because badges and shadows pull single blobs aside.
        apart = index[:, None] - index
        if not apart.any():
            return None
        step = float(np.median((position[:, None] - position)[apart > 0] / apart[apart > 0]))
        start = float(np.median(position - step * index))
        if np.percentile(abs(position - start - step * index), 75) > _SLACK * step / 2:
            return None
        origin.append(start)
        pitch.append(step)
    second = origin[0] + pitch[0], origin[1] + pitch[1]
    tile = min(float(np.median(found[:, 2])), *pitch)
    return Layout(2, 2, (origin[0], origin[1]), second, tile).around(set(members))
