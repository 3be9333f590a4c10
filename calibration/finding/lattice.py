"""Regular grids among marks of one height."""

from collections.abc import Iterable, Iterator

import numpy as np

from calibration.finding.blobs import Blobs
from calibration.layout import Cell, Layout

LEAST_PITCH, MOST_PITCH = 1.3, 14  # in heights of a letter
_FEWEST_MEMBERS = 5
_PEERS = 1.45  # the ratio of the heights of d and o
_SLACK, _MOST_SLACK = 0.15, 0.45  # how far a mark may lie from its place: in pitches, and in heights
_SCATTER = 0.6  # of that slack, within which three quarters of a true lattice's marks lie
_SAME_PITCH = 1.1
_NEAR_SEED = 2  # places


def lattices(marks: Blobs, seeds: Iterable[int]) -> Iterator[Layout]:
    """The grids that the seeds lie on, as layouts whose holes are the places with no mark."""
    finest = np.full((len(marks), 2), np.inf)  # the pitch of the lattice that each mark is known to lie on
    xs, ys, heights = np.ascontiguousarray(marks.T)
    for seed in seeds:
        x, y, height = marks[seed]
        peers = np.flatnonzero((heights > height / _PEERS) & (heights < height * _PEERS))
        dx, dy = abs(xs[peers] - x), abs(ys[peers] - y)
        pitch = np.array([_nearest(dx, dy, height), _nearest(dy, dx, height)])
        # A seed beside a hole proposes every second line, and must not keep its neighbours from proposing all.
        if pitch.max() > MOST_PITCH * height or (finest[seed] < _SAME_PITCH * pitch).all():
            continue
        members = _spread(marks, peers, seed, pitch)
        tallest = {cell: max(marks[found], key=lambda mark: mark[2]) for cell, found in members.items()}
        layout = fit(tallest) if len(tallest) >= _FEWEST_MEMBERS else None
        if layout and _lies_on(layout, marks[seed]):
            claimed = [cell for cell, mark in tallest.items() if _lies_on(layout, mark)]
        else:  # the spread may have strayed into icons or text of much the same pitch
            claimed = [cell for cell in tallest if max(map(abs, cell)) <= _NEAR_SEED]
            layout = fit({cell: tallest[cell] for cell in claimed}) if len(claimed) >= _FEWEST_MEMBERS else None
        if len(claimed) >= _FEWEST_MEMBERS:
            indexes = np.concatenate([members[cell] for cell in claimed])
            finest[indexes[finest[indexes].prod(axis=1) > pitch.prod()]] = pitch
        if layout:
            yield layout


def fit(marks: dict[Cell, np.ndarray]) -> Layout | None:
    """The lattice through the marks of these places. None if they stray from it."""
    cells, found = np.array(list(marks)), np.array(list(marks.values()))
    letter, origin, pitch = float(np.median(found[:, 2])), [], []
    for index, position in ((cells[:, 1], found[:, 0]), (cells[:, 0], found[:, 1])):
        # Medians, because badges and tails pull single marks aside.
        apart = index[:, None] - index
        if not apart.any():
            return None
        step = float(np.median((position[:, None] - position)[apart > 0] / apart[apart > 0]))
        start = float(np.median(position - step * index))
        if np.percentile(abs(position - start - step * index), 75) > _SCATTER * _slack(step, letter):
            return None
        origin.append(start)
        pitch.append(step)
    second = origin[0] + pitch[0], origin[1] + pitch[1]
    return Layout(2, 2, (origin[0], origin[1]), second, min(pitch), letter=letter).around(set(marks))


def _lies_on(layout: Layout, mark: np.ndarray) -> bool:
    pitch = np.array(layout.pitch)
    steps = (mark[:2] - layout.first) / pitch
    return bool((abs(steps - steps.round()) * pitch < _SCATTER * _slack(pitch, layout.letter)).all())


def _slack(pitch: np.ndarray | float, height: float) -> np.ndarray:
    return np.asarray(np.minimum(_SLACK * pitch, _MOST_SLACK * height))


def _nearest(along: np.ndarray, aside: np.ndarray, height: float) -> float:
    in_line = (aside < _MOST_SLACK * height) & (along > LEAST_PITCH * height) & (aside < _SLACK * along)
    return float(along[in_line].min(initial=np.inf))


def _spread(marks: Blobs, peers: np.ndarray, seed: int, pitch: np.ndarray) -> dict[Cell, list[int]]:
    """From neighbour to neighbour. A place may have several marks: one for each edge level, and a letter's counter."""
    members, frontier = {(0, 0): [seed]}, [(0, 0)]
    points, slack = marks[peers, :2] / pitch, _slack(pitch, marks[seed, 2]) / pitch
    for row, column in frontier:
        steps = points - marks[members[row, column][0], :2] / pitch
        near = np.flatnonzero((abs(steps[:, 0]) < 1.5) & (abs(steps[:, 1]) < 1.5))
        near = near[(abs(steps[near] - steps[near].round()) < slack).all(axis=1)]
        for index, (across, down) in zip(peers[near].tolist(), steps[near].round().astype(int).tolist(), strict=True):
            cell = row + down, column + across
            if cell not in members:
                frontier.append(cell)
            if index not in members.setdefault(cell, []):
                members[cell].append(index)
    return members
