"""On a board whose tiles change, a word waits for the game's answer to the last."""

from math import inf

from bot.desktop.device import Device
from bot.entry.patience import Patience
from bot.tracking.tracker import Tracker
from bot.tracking.view import View

_LONGEST_REFILL = 4.0  # seconds


class Turns:
    def __init__(self, device: Device, tracker: Tracker) -> None:
        self._tracker, self._patience = tracker, Patience(device)
        self._entered: View | None = None  # while nothing has answered the word
        self._entered_at = self._altered_at = -inf

    @property
    def are_taken(self) -> bool:
        return bool(self._tracker.used)

    def entered(self, before: View, after: View) -> None:
        self._entered, self._entered_at = before if after.sighting is before.sighting else None, after.at

    def see(self, view: View) -> None:
        if self._entered and view.sighting is self._entered.sighting:
            self._altered_at = view.altered_at
        elif self._entered:
            self._patience.answered(max(self._altered_at - self._entered_at, 0))
            self._entered = None

    def is_refilling(self, view: View) -> bool:
        return self.are_taken and self._tracker.is_behind(view) and view.at < self._entered_at + _LONGEST_REFILL

    def must_wait(self, view: View) -> bool:
        may_be_answered = self._entered is not None and view.at < self._entered_at + self._patience.seconds
        return self.is_refilling(view) or (self.are_taken and may_be_answered)
