"""A board of tiles, and a word found on it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

Cell = tuple[int, int]
Path = tuple[Cell, ...]
Rows = tuple[tuple[str, ...], ...]

MAX_SIDE = 50
BLANK = "?"
MOST_SWAPS, USUAL_TOP = 3, 20  # the latter is how many words are given where swaps or blanks make most playable


class Swap(NamedTuple):
    """A tile, and the letter that it becomes."""

    row: int
    column: int
    letter: str


class Word(NamedTuple):
    word: str
    score: int
    path: Path

    @property
    def swaps(self) -> tuple[Swap, ...]:
        return ()

    def describe_swaps(self) -> str:
        swaps = ", ".join(f"{row},{column} to {letter}" for row, column, letter in self.swaps)
        return swaps and f"  (swap {swaps})"

    def to_json(self, with_swaps: bool = False) -> dict[str, Any]:
        swaps = {"swaps": list(map(list, self.swaps))} if with_swaps else {}
        return {"word": self.word, "score": self.score, "path": [list(cell) for cell in self.path]} | swaps


class SwappedWord(Word):
    """Its swaps are no fourth field, since users' programs unpack a word into three."""

    swaps: tuple[Swap, ...] = ()


@dataclass(frozen=True)
class Board:
    """Tiles as printed ("a", "qu", "de-", "-er", "u/m"; "" is a hole) and bonuses such as "3W" or "2L+2W"."""

    rows: Rows
    bonuses: Mapping[Cell, str] = field(default_factory=dict)
    values: Mapping[Cell, int] = field(default_factory=dict)  # that count in place of their letters' own
    gems: frozenset[Cell] = frozenset()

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

    def notes(self, cell: Cell) -> str:
        """A tile's own value and its bonus, as far as it has them."""
        return " ".join(str(table[cell]) for table in (self.values, self.bonuses) if cell in table)

    def gems_on(self, path: Path) -> int:
        return len(self.gems.intersection(path))

    def rotated(self) -> "Board":
        """Turned clockwise by a quarter."""
        turned = {(row, column): (column, len(self.rows) - 1 - row) for (row, column), _ in self.tiles()}
        return self.moved(tuple(zip(*reversed(self.rows), strict=True)), turned)

    def moved(self, rows: Rows, places: Mapping[Cell, Cell]) -> "Board":
        """With new rows, where the tiles in `places` take their bonuses, values and gems along."""
        bonuses = {places[cell]: bonus for cell, bonus in self.bonuses.items() if cell in places}
        values = {places[cell]: value for cell, value in self.values.items() if cell in places}
        return Board(rows, bonuses, values, frozenset(places[cell] for cell in self.gems if cell in places))

    def to_json(self) -> dict[str, Any]:
        bonuses = {f"{row},{column}": bonus for (row, column), bonus in sorted(self.bonuses.items())}
        gems = {"gems": sorted(map(list, self.gems))} if self.gems else {}
        return {"rows": [list(row) for row in self.rows], "bonuses": bonuses} | gems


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
