"""What a round came to. Every figure is derived from its attempts."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.entry.attempt import Attempt, Manner, Outcome
from bot.game.board import Word
from bot.play.ending import Ending
from bot.tracking.view import Sighting

_UNDER_WAY = Ending("done", "")


@dataclass(frozen=True)
class Report:
    sighting: Sighting  # the first, unless a later one is surer of its letters
    words: list[Word]
    attempts: Sequence[Attempt]
    began: float
    seconds: float
    seconds_left: float
    is_game: bool
    way: str  # of entering words
    changes: int  # how many words had their tiles replaced
    ending: Ending = _UNDER_WAY

    @property
    def total(self) -> int:
        return sum(word.score for word in self.words)

    @property
    def played(self) -> int:
        return len({attempt.word.word for attempt in self.attempts})

    @property
    def is_decoy(self) -> bool:
        return not self.is_game and self.ending.stopped == "no response" and not self.ending.advice

    @property
    def entered(self) -> dict[str, int]:
        """The scores of the words that were entered to their end, and not seen to fail."""
        return self._scores(Outcome.UNCONFIRMED) | self.confirmed

    @property
    def confirmed(self) -> dict[str, int]:
        return self._scores(Outcome.CONFIRMED, Outcome.REPAIRED)

    @property
    def refused(self) -> set[str]:
        return self._scores(Outcome.REFUSED).keys() - self.entered.keys()

    @property
    def came_to_nothing(self) -> bool:
        """Words were tried, and nothing shows that any arrived. Playing blind, nothing is asked to."""
        is_blind = any(attempt.manner is Manner.BLIND for attempt in self.attempts)
        return bool(self.attempts) and not (is_blind or self.entered)

    def _scores(self, *outcomes: Outcome) -> dict[str, int]:
        """On a decoy, a path that showed was an animation's luck."""
        return {one.word.word: one.word.score for one in self.attempts if one.outcome in outcomes and not self.is_decoy}
