"""How long to wait for an answer that may never come."""

from collections.abc import Callable

from bot.desktop.device import FRAME, Device
from bot.tracking.watch import ANSWER_SECONDS

_MARGIN, _SLACK = 1.5, 0.2  # times the slowest answer, and seconds on top
_FORGETTING = 0.97  # so that one freeze does not slow the whole round


class Patience:
    """Long at first. It shrinks with each answer, towards the slowest."""

    def __init__(self, device: Device, slack: float = _SLACK) -> None:
        self._device, self._slack, self._slowest = device, slack, 0.0
        self.seconds = ANSWER_SECONDS

    def answered(self, after: float) -> None:
        self._slowest = max(_FORGETTING * self._slowest, after)
        self.seconds = max(self.seconds / 2, _MARGIN * self._slowest + self._slack)

    def wait_for(self, has_happened: Callable[[], bool]) -> bool:
        waited = time_until(self._device, has_happened, self.seconds)
        if waited is not None:
            self.answered(waited)
        return waited is not None


def time_until(device: Device, has_happened: Callable[[], bool], most: float = ANSWER_SECONDS) -> float | None:
    return next((waited for waited in device.poll(most, FRAME / 3) if has_happened()), None)
