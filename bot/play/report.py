"""What a round came to. Every figure is derived from its attempts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.entry.attempt import Attempt, Manner, Outcome
from bot.game.board import Word
from bot.tracking.view import Sighting


class Ending(NamedTuple):
    stopped: Literal["done", "time", "board gone", "no response", "user"]
    reason: str
    is_error: bool = False


UNDER_WAY = Ending("done", "")


@dataclass(frozen=True)
class Report:
    sighting: Sighting  # the first, unless a later one is surer of its letters
    words: list[Word]
    attempts: Sequence[Attempt]
    began: float
    seconds: float
    seconds_left: float
    is_game: bool
    ending: Ending = UNDER_WAY

    @property
    def total(self) -> int:
        return sum(word.score for word in self.words)

    @property
    def played(self) -> int:
        return len({attempt.word.word for attempt in self.attempts})

    @property
    def entered(self) -> dict[str, int]:
        """The scores of the words that were dragged to their end, and not seen to fail."""
        unsure = (one.word for one in self.attempts if one.outcome is Outcome.UNCONFIRMED)
        return {word.word: word.score for word in unsure} | self.confirmed

    @property
    def confirmed(self) -> dict[str, int]:
        return {one.word.word: one.word.score for one in self.attempts if one.outcome.arrived}

    @property
    def came_to_nothing(self) -> bool:
        """Words were tried, and nothing shows that any arrived."""
        shown = self.is_game or any(one.outcome.arrived or one.manner is Manner.BLIND for one in self.attempts)
        return bool(self.attempts) and not shown
