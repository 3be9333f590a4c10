"""Tell a board whose tiles were used up by a word from another board: those that were not used keep their order."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from math import inf

from bot.game.board import Board, Cell, Path
from bot.tracking.board.view import View

_MOST_WORDS = 2  # that may have gone in before the first one's effect showed
_FEWEST_LEFT, _FEWEST_CHANGES = 6, 2
_RENEWED = 0.5  # of a word's tiles; fewer new letters are misreadings under the line of a selection
_MISREAD = 0.1  # of the tiles that were read again
_BLASTED = 0.4  # of the tiles left, which a game known to change may remove besides
_FIRST_SETTLING, _LEAST_SETTLING, _PAUSE_MARGIN = 0.8, 0.15, 1.3  # seconds, and times the longest pause
_MOST_STIRS = 200


def changed_cells(old: Board, new: Board) -> set[Cell]:
    return {cell for cell, _ in {*old.tiles()} ^ {*new.tiles()}}


def used_paths(old: Board, new: Board, recent: Sequence[Path], is_known_to_change: bool) -> tuple[Path, ...] | None:
    """Those of `recent`, newest first, whose going leaves `new`. It may take none, if the board had not settled."""
    tiles, count = dict(old.tiles()), len(dict(new.tiles()))
    changes = len(changed_cells(old, new))
    choices = [paths for n in range(not is_known_to_change, _MOST_WORDS + 1) for paths in combinations(recent, n)]
    if not choices or not changes:
        return None
    lefts = {paths: tiles.keys() - {cell for path in paths for cell in path} for paths in choices}
    misses = {paths: _missing(old, lefts[paths], new) for paths in choices}
    paths = min(choices, key=lambda paths: misses[paths] + len(paths) ** 2 / 2)
    left = len(lefts[paths])
    if is_known_to_change:
        return paths if misses[paths] <= _BLASTED * left else None
    if changes < max(_RENEWED * min(map(len, paths)), _FEWEST_CHANGES):
        return None
    is_telling = left >= min(_FEWEST_LEFT, len(tiles) // 3) and count in (left, len(tiles))
    return paths if is_telling and misses[paths] <= _MISREAD * min(changes, left) else None


def is_left_of(old: Board, new: Board, last_paths: Sequence[Path]) -> bool:
    """Whether `new` is a changing board `old` after its last words. With none, it does not change."""
    is_no_larger = len(dict(new.tiles())) <= len(dict(old.tiles()))
    return bool(last_paths) and is_no_larger and used_paths(old, new, last_paths, True) is not None


class Settling:
    """For how long letters must rest to have settled. Some games pause between emptying a place and filling it."""

    def __init__(self) -> None:
        self.seconds, self._pause = _FIRST_SETTLING, 0.0
        self._stirs: list[float] = []  # since the last word

    def restart(self) -> None:
        self._stirs = []

    def see(self, view: View) -> None:
        if view.altered and view.altered_at > max(self._stirs[-1:], default=-inf):
            self._stirs = [*self._stirs[-_MOST_STIRS:], view.altered_at if self._stirs else view.at]

    def learn(self, was_early: bool) -> None:
        pauses = [after - before for before, after in pairwise(self._stirs)]
        self._pause = min(max([self._pause, self.seconds * was_early, *pauses]), _FIRST_SETTLING)
        self.seconds = _PAUSE_MARGIN * self._pause + _LEAST_SETTLING
        self.restart()


def _missing(old: Board, left: set[Cell], new: Board) -> int:
    """Tiles may fall along columns or slide along rows."""
    rows = [[text * ((row, column) in left) for column, text in enumerate(line)] for row, line in enumerate(old.rows)]
    by_columns = _found(zip(*rows, strict=True), zip(*new.rows, strict=True))
    return len(left) - max(by_columns, _found(rows, new.rows))


def _found(old_lines: Iterable[Sequence[str]], new_lines: Iterable[Sequence[str]]) -> int:
    old, new = ([list(filter(None, line)) for line in lines] for lines in (old_lines, new_lines))
    closed_up = sum(map(_in_order, filter(None, old), filter(None, new)))  # emptied lines may go
    return max(sum(map(_in_order, old, new)), closed_up)


def _in_order(one: list[str], other: list[str]) -> int:
    """The length of their longest common subsequence."""
    lengths = [0] * (len(other) + 1)
    for tile in one:
        before = lengths.copy()
        for index, match in enumerate(other):
            lengths[index + 1] = max(before[index] + (tile == match), before[index + 1], lengths[index])
    return lengths[-1]
