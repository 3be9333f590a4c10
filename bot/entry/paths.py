"""Comparing a path with the tiles that a page shows."""

from collections.abc import Callable, Collection

from bot.game.board import Board, Cell, Path, adjacent, neighbours

FOLLOWS = 0.75  # the overlap from which a change on the board is taken to follow a path
_MOST_TRIES = 2000


def overlap(one: Collection[Cell], other: Collection[Cell]) -> float:
    return len({*one} & {*other}) / len({*one, *other})


def guess_held(meant: Path, pressed: Collection[Cell]) -> Path | None:
    """The order in which the page most likely took `pressed`, having lost moves and filled gaps."""
    rank = {cell: index for index, cell in enumerate(meant)}
    tries = 0

    def extend(path: Path, reached: int) -> Path | None:
        nonlocal tries
        tries += 1
        if len(path) == len(pressed):
            return path
        options = [cell for cell in sorted(pressed) if cell not in path and adjacent(path[-1], cell)]
        # The next tile meant, else a filler, else a later one.
        options.sort(key=lambda cell: rank[cell] if rank.get(cell, -1) > reached else reached + 1.5)
        for cell in options if tries < _MOST_TRIES else ():
            if found := extend((*path, cell), max(reached, rank.get(cell, -1))):
                return found
        return None

    start = next((cell for cell in meant if cell in pressed), None)
    return extend((start,), rank[start]) if start else None


def shared_start(one: Path, other: Path) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))


def spoiler(board: Board, held: Path, wastes: Callable[[Path], bool]) -> Cell | None:
    """A tile to add so that `held` does not use up an unplayed word by a poor path."""
    free = (cell for cell in neighbours(board.size)[held[-1]] if board[cell] and cell not in held)
    return next((cell for cell in free if not wastes((*held, cell))), None) if wastes(held) else None
