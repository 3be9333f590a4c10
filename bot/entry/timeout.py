"""How long to wait for an answer that may never come."""

from collections.abc import Callable

from bot.tracking.board.comparer import ANSWER_SECONDS
from bot.tracking.feedback.observer import Observer

_MARGIN, _SLACK = 1.5, 0.2  # times the slowest answer, and seconds on top
_FORGETTING = 0.97  # so that one freeze does not slow the whole round


class Timeout:
    """Long at first. It shrinks with each answer, towards the slowest."""

    def __init__(self, observer: Observer, slack: float = _SLACK) -> None:
        self._observer, self._slack, self._slowest = observer, slack, 0.0
        self.seconds = ANSWER_SECONDS

    def answered(self, after: float) -> None:
        self._slowest = max(_FORGETTING * self._slowest, after)
        self.seconds = max(self.seconds / 2, _MARGIN * self._slowest + self._slack)

    def wait_for(self, has_happened: Callable[[], bool]) -> bool:
        waited = self._observer.time_until(has_happened, self.seconds)
        if waited is not None:
            self.answered(waited)
        return waited is not None
