"""What a round came to. Every figure is derived from its attempts."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.entry.attempt import Attempt, Manner
from bot.game.board import Word
from bot.game.setup import Setup
from bot.play.ending import Ending
from bot.tracking.board.view import Sighting
from bot.tracking.feedback.answer import Outcome
from bot.tracking.feedback.score import GameTotals

_UNDER_WAY, _UNREAD = Ending("done", ""), GameTotals()


@dataclass(frozen=True)
class Report:
    """A round so far, or a finished one."""

    setup: Setup
    sighting: Sighting  # the first, unless a later one is surer of its letters
    words: list[Word]
    attempts: Sequence[Attempt]
    began: float
    seconds: float
    seconds_left: float
    is_game: bool
    way: str  # of entering words
    changes: int  # how many words had their tiles replaced
    latest: GameTotals  # as last read, perhaps while still counting
    is_audited: bool  # repeats have shown that no word is missing
    totals: GameTotals = _UNREAD  # the game's result, where that is certain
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
        return self._scores(Outcome.CONFIRMED)

    @property
    def refused(self) -> set[str]:
        return self._scores(Outcome.REFUSED).keys() - self.entered.keys()

    @property
    def came_to_nothing(self) -> bool:
        """Words were tried, and nothing shows that any arrived. Playing blind, nothing is asked to."""
        is_blind = any(attempt.manner is Manner.BLIND for attempt in self.attempts)
        return bool(self.attempts) and not (is_blind or self.entered or self.totals.score or self.totals.words)

    def what_was_played(self, limit: int | None) -> str:
        if self.changes and self.played != limit:
            return "no word is left"
        if missed := self.played - len(self.entered) - len(self.refused):
            return f"{missed} of the words never showed on screen"
        if self.played == limit and self.played < len(self.words):
            return f"the best {self.played} words were played, as --max-words asks"
        return "every word was played"

    def _scores(self, *outcomes: Outcome) -> dict[str, int]:
        """On a decoy, a path that showed was an animation's luck."""
        attempts = () if self.is_decoy else self.attempts
        return {one.word.word: one.word.score for one in attempts if one.answer.outcome in outcomes}
