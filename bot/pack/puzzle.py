"""The rules of the puzzle, and the score of a grid."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.errors import UsageError, WordbotError
from bot.pack.bag import Bag

SHORTEST, LONGEST = 3, 6
MOST_SIDE = 15
EMPTY = "."


class Placed(NamedTuple):
    word: str
    score: int
    row: int
    column: int
    direction: str


@dataclass(frozen=True)
class Puzzle:
    size: tuple[int, int]
    bag: Bag
    scores: Mapping[str, int]  # of the words that fit the grid and the bag

    @classmethod
    def of(cls, words: Iterable[str], bag: Bag, size: tuple[int, int]) -> "Puzzle":
        if not SHORTEST <= max(size) <= MOST_SIDE:
            raise UsageError(f"The grid's longer side must be {SHORTEST} to {MOST_SIDE}. Change --size.")
        longest = min(LONGEST, max(size))
        fitting = sorted({word for word in words if SHORTEST <= len(word) <= longest})
        if not fitting:
            raise WordbotError(f"The list has no word of {SHORTEST} to {longest} letters. Use another list.")
        scores = {word: sum(map(bag.values.__getitem__, word)) ** 2 for word in fitting if bag.holds(word)}
        if not scores:
            raise WordbotError("No word of the list can be made from the bag. Use another list or --bag.")
        return cls(size, bag, scores)

    def words_in(self, rows: Sequence[str]) -> list[Placed]:
        """Every scoring occurrence, best first."""
        found = []
        for direction, lines in (("across", rows), ("down", list(map("".join, zip(*rows, strict=True))))):
            for index, line in enumerate(lines):
                for start in range(len(line)):
                    for end in range(start + SHORTEST, min(start + LONGEST, len(line)) + 1):
                        if (word := line[start:end]) in self.scores:
                            place = (index, start) if direction == "across" else (start, index)
                            found.append(Placed(word, self.scores[word], *place, direction))
        return sorted(found, key=lambda placed: -placed.score)

    def score(self, rows: Sequence[str]) -> int:
        return sum(placed.score for placed in self.words_in(rows))
