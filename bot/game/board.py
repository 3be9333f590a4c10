"""A board of tiles, and a word found on it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

Cell = tuple[int, int]
Path = tuple[Cell, ...]
Rows = tuple[tuple[str, ...], ...]

MAX_SIDE = 50


class Word(NamedTuple):
    word: str
    score: int
    path: Path

    def to_json(self) -> dict[str, Any]:
        return {"word": self.word, "score": self.score, "path": [list(cell) for cell in self.path]}


@dataclass(frozen=True)
class Board:
    """Tiles as printed ("a", "qu", "de-", "-er", "u/m"; "" is a hole) and bonuses such as "3W"."""

    rows: Rows
    bonuses: Mapping[Cell, str] = field(default_factory=dict)

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell[0]][cell[1]]

    def tiles(self) -> Iterator[tuple[Cell, str]]:
        for row, texts in enumerate(self.rows):
            yield from (((row, column), text) for column, text in enumerate(texts) if text)

    def spell(self, path: Path) -> str:
        """The letters along `path`, taking the first of an either-or tile."""
        return "".join(spellings(self[cell])[0] for cell in path)

    def rotated(self) -> "Board":
        """Turned clockwise by a quarter."""
        last_row = len(self.rows) - 1
        bonuses = {(column, last_row - row): bonus for (row, column), bonus in self.bonuses.items()}
        return Board(tuple(zip(*reversed(self.rows), strict=True)), bonuses)

    def to_json(self) -> dict[str, Any]:
        bonuses = {f"{row},{column}": bonus for (row, column), bonus in sorted(self.bonuses.items())}
        return {"rows": [list(row) for row in self.rows], "bonuses": bonuses}


def spellings(tile: str) -> list[str]:
    """What a tile may add to a word. A lone symbol always stands for itself."""
    return [tile] if len(tile) == 1 else tile.strip("-").split("/")


def only_starts(tile: str) -> bool:
    return len(tile) > 1 and tile.endswith("-")


def only_ends(tile: str) -> bool:
    return len(tile) > 1 and tile.startswith("-")


def adjacent(one: Cell, other: Cell) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


@lru_cache(maxsize=8)
def neighbours(size: tuple[int, int]) -> dict[Cell, list[Cell]]:
    rows, columns = size
    return {
        (row, column): [
            (near_row, near_column)
            for near_row in range(max(row - 1, 0), min(row + 2, rows))
            for near_column in range(max(column - 1, 0), min(column + 2, columns))
            if (near_row, near_column) != (row, column)
        ]
        for row in range(rows)
        for column in range(columns)
    }
