"""The screen and mouse as a round uses them: every wait and move first asks whether to stop."""

import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from bot.desktop.escape import watch_escape
from bot.desktop.mouse import Mouse
from bot.desktop.screen import Screen
from bot.errors import StoppedByUser
from calibration.layout import Point

now = time.perf_counter  # monotonic() ticks too coarsely on Windows
_CHECK_SECONDS = 0.02
_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


class Desk:
    def __init__(self, screen: Screen, mouse: Mouse | None) -> None:
        self.screen = screen
        self._mouse = mouse
        self._stop_reason = ""

    def request_stop(self, reason: str) -> None:
        self._stop_reason = reason

    def check(self) -> None:
        if self._stop_reason:
            raise StoppedByUser(self._stop_reason)
        if self._mouse:
            self._mouse.check_user()

    def sleep(self, seconds: float) -> None:
        end = now() + seconds
        while (left := end - now()) > 0:
            self.check()
            time.sleep(max(min(left, end - now(), _CHECK_SECONDS), 0))

    def press(self, point: Point) -> None:
        self.check()
        if self._mouse:
            self._mouse.press(self.screen.to_desktop(point))

    def move(self, point: Point) -> None:
        self.check()
        if self._mouse:
            self._mouse.move(self.screen.to_desktop(point))

    def release(self, in_place: bool = False) -> None:
        if self._mouse:
            self._mouse.release(in_place)

    def hand_over(self) -> None:
        """Release the button, and let the user move the mouse without stopping the bot."""
        self.release(in_place=True)
        if self._mouse:
            self._mouse.hand_over()


@contextmanager
def open_desk(use_mouse: bool) -> Iterator[Desk]:
    with ExitStack() as stack:
        desk = Desk(stack.enter_context(closing(Screen())), Mouse() if use_mouse else None)
        # Signals only set a flag: an exception in the middle of an X request could block the release.
        for number in (getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)):
            previous = signal.signal(number, lambda got, _: desk.request_stop(f"{signal.Signals(got).name} arrived"))
            stack.callback(signal.signal, number, previous)
        stack.callback(desk.hand_over)
        watch_escape(lambda: desk.request_stop("Esc was pressed"))
        yield desk
