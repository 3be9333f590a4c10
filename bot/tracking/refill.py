"""Tell a board whose tiles were used up by a word from another board: those that were not used keep their order."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from bot.game.board import Board, Cell, Path

_MOST_WORDS = 2  # that may have gone in before the first one's effect showed
_FEWEST_CHANGES, _FEWEST_LEFT = 2, 6
_MISREAD = 0.1  # of the tiles that were read again
_BLASTED = 0.4  # of the tiles left, which a game known to change may remove besides


def used_paths(old: Board, new: Board, recent: Sequence[Path], is_known_to_change: bool) -> tuple[Path, ...] | None:
    """Those of `recent`, newest first, whose going leaves `new`. It may take none, if the board had not settled."""
    tiles, count = dict(old.tiles()), len(dict(new.tiles()))
    changes = len({cell for cell, _ in {*old.tiles()} ^ {*new.tiles()}})
    choices = [paths for n in range(not is_known_to_change, _MOST_WORDS + 1) for paths in combinations(recent, n)]
    if not choices or changes < (1 if is_known_to_change else _FEWEST_CHANGES):
        return None
    lefts = {paths: tiles.keys() - {cell for path in paths for cell in path} for paths in choices}
    misses = {paths: _missing(old, lefts[paths], new) for paths in choices}
    paths = min(choices, key=lambda paths: misses[paths] + len(paths) ** 2 / 2)
    left = len(lefts[paths])
    if is_known_to_change:
        return paths if misses[paths] <= _BLASTED * left else None
    is_telling = left >= min(_FEWEST_LEFT, len(tiles) // 3) and count in (left, len(tiles))
    return paths if is_telling and misses[paths] <= _MISREAD * min(changes, left) else None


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
