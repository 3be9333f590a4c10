"""On a board whose tiles change, a word waits for the game's answer to the last."""

from math import inf

from bot.entry.timeout import Timeout
from bot.tracking.board.view import View
from bot.tracking.feedback.observer import Observer

_LONGEST_REFILL = 4.0  # seconds


class RefillWait:
    """Learns how soon after a word the tiles change, if they do."""

    def __init__(self, observer: Observer) -> None:
        self._tracker, self._timeout = observer.tracker, Timeout(observer)
        self._entered: View | None = None  # while nothing has answered the word
        self._entered_at = self._altered_at = -inf

    def entered(self, before: View, after: View) -> None:
        self._entered, self._entered_at = before if after.sighting is before.sighting else None, after.at

    def see(self, view: View) -> None:
        if self._entered and view.sighting is self._entered.sighting:
            self._altered_at = view.altered_at
        elif self._entered:
            self._timeout.answered(max(self._altered_at - self._entered_at, 0))
            self._entered = None

    def is_refilling(self, view: View) -> bool:
        return self._tracker.is_behind(view) and view.at < self._entered_at + _LONGEST_REFILL

    def must_wait(self, view: View) -> bool:
        may_be_answered = self._entered is not None and view.at < self._entered_at + self._timeout.seconds
        return self.is_refilling(view) or may_be_answered
