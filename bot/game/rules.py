"""What a game accepts and how it scores."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from bot.game.board import Board, Path, spellings
from bot.game.inputs import Inputs
from bot.game.languages import Language
from dictionaries.wordfile import MAX_WORD_LENGTH

Colour = tuple[int, int, int]

EVENTS = QUADRUPLE, EVOLUTION = "quadruple", "evolution"


@dataclass(frozen=True)
class Badge:
    labels: tuple[str, ...]
    colour: Colour | None


@dataclass(frozen=True)
class Rules:
    name: str
    min_length: int
    seconds: float
    seconds_per_word: float
    letters_count: bool
    length_power: float | None
    by_length: Mapping[int, int]
    per_extra_letter: int
    values: Mapping[str, Mapping[str, int]]
    badges: Mapping[str, Badge]
    inputs: Inputs
    event: str | None  # changes only what the practice game deals and draws

    @cached_property
    def length_points(self) -> list[int]:
        """By word length, the points that no badge multiplies."""
        points = []
        last = max(self.by_length, default=0)
        stepped = 0
        for length in range(4 * MAX_WORD_LENGTH):  # folding can lengthen a word
            stepped = self.by_length.get(length, stepped)
            curve = round(length**self.length_power) if self.length_power else 0
            points.append(curve + stepped + self.per_extra_letter * max(length - last, 0))
        return points

    def letter_points(self, letters: str, language: Language) -> int:
        if not self.letters_count:
            return 0
        values = self.values.get(language.code, language.values)
        return sum([values.get(letter, 1) for letter in letters.lower()])

    def score(self, board: Board, path: Path, language: Language) -> int:
        """The score of one given path, taking the first spelling of each tile."""
        points, factor = 0, 1
        for cell in path:
            letter_factor, word_factor = factors(board.bonuses.get(cell))
            points += self.letter_points(spellings(board[cell])[0], language) * letter_factor
            factor *= word_factor
        return points * factor + self.length_points[len(board.spell(path))]


def factors(bonus: str | None) -> tuple[int, int]:
    """The letter and word multipliers of a bonus such as "3W"."""
    if bonus is None:
        return 1, 1
    return (int(bonus[0]), 1) if bonus[1] == "L" else (1, int(bonus[0]))
