"""Reasoning about a path that the page got wrong."""

from collections.abc import Callable

from bot.entry.attempt import overlap
from bot.game.board import Board, Cell, Path, adjacent, neighbours
from bot.tracking.view import View

_MOST_TRIES = 2000


def lit_for(view: View, path: Path) -> frozenset[Cell]:
    return max(reversed(view.lit), key=lambda lit: overlap(lit, path))


def guess_held(meant: Path, lit: frozenset[Cell]) -> Path | None:
    """The order in which the page most likely took `lit`, having lost moves and filled gaps."""
    rank = {cell: index for index, cell in enumerate(meant)}
    tries = 0

    def extend(path: Path, reached: int) -> Path | None:
        nonlocal tries
        tries += 1
        if len(path) == len(lit):
            return path
        options = [cell for cell in sorted(lit) if cell not in path and adjacent(path[-1], cell)]
        # The next tile meant, else a filler, else a later one.
        options.sort(key=lambda cell: rank[cell] if rank.get(cell, -1) > reached else reached + 1.5)
        for cell in options if tries < _MOST_TRIES else ():
            if found := extend((*path, cell), max(reached, rank.get(cell, -1))):
                return found
        return None

    start = next((cell for cell in meant if cell in lit), None)
    return extend((start,), rank[start]) if start and len(lit) <= len(meant) else None


def shared_start(one: Path, other: Path) -> Path:
    pairs = enumerate(zip(one, other, strict=False))
    return one[: next((index for index, (a, b) in pairs if a != b), len(other))]


def spoiler(board: Board, held: Path, wastes: Callable[[Path], bool]) -> Cell | None:
    """A tile to add so that `held` does not use up an unplayed word by a poor path."""
    free = (cell for cell in neighbours(board.size)[held[-1]] if board[cell] and cell not in held)
    return next((cell for cell in free if not wastes((*held, cell))), None) if wastes(held) else None
