"""Pressing and moving the mouse. The only module that touches pyautogui."""

import io
import math
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

from bot.desktop import system
from bot.errors import StoppedByUser, WordbotError

_NUDGE = 12  # points; a knock on the desk moves the pointer less
_ROUNDING = 1.5  # points by which a scaled screen may miss a position
_DRIFT_MOVES = 12  # each move undoes a slow hand's progress, so that is added up over this many
_RESTING = 0.3  # seconds without a move, after which the user has let go


class Mouse:
    def __init__(self) -> None:
        system.prepare()
        system.require_input_permission()
        self._gui = import_pyautogui()
        self._button = system.primary_button()
        self.is_held = False
        self._fault: Exception | None = None
        # Where the pointer may be. A window manager holds it still after a press, and macOS reports it late.
        self._trail: list[tuple[int, int]] = []
        self._drifts: deque[float] = deque(maxlen=_DRIFT_MOVES)
        self._left_at: tuple[int, int] | None = None  # by the user
        self._users_until = 0.0

    def position(self) -> tuple[int, int]:
        x, y = self._call(self._gui.position)
        return x, y

    def check_user(self) -> None:
        """Stop if the pointer is anywhere but on the way that the bot sent it."""
        here = self.position()
        if not self._trail:
            if self._left_at not in (None, here):
                self._users_until = time.perf_counter() + _RESTING
            self._left_at = here
            return
        drift, reached = min((math.dist(here, point), index) for index, point in enumerate(self._trail))
        if drift <= _ROUNDING:
            del self._trail[: max(reached - 1, 0)]
            return
        self._drifts[-1] = drift
        if sum(self._drifts) > _NUDGE:
            raise StoppedByUser("the mouse was moved")

    def hand_over(self) -> None:
        """Let go wherever the pointer is. The user may move it freely, until the bot next does."""
        self._trail = []
        self.release()

    def is_in_users_hand(self) -> bool:
        return time.perf_counter() < self._users_until

    def press(self, point: tuple[int, int]) -> None:
        self.is_held = True  # first, so that an interruption still leads to a release
        self._send(self._gui.mouseDown, point, button=self._button)

    def drag(self, point: tuple[int, int]) -> None:
        if self.is_held:  # Ctrl-Z may have released it. On macOS only dragTo sends a drag event.
            self._send(self._gui.dragTo, point, button=self._button, mouseDownUp=False)

    def move(self, point: tuple[int, int]) -> None:
        self._send(self._gui.moveTo, point)

    def release(self) -> None:
        if self.is_held:
            self._call(self._gui.mouseUp, *(self._trail[-1] if self._trail else ()), button=self._button)
            self.is_held = False

    def _send(self, action: Callable[..., None], point: tuple[int, int], **options: object) -> None:
        if not self._trail:
            self._trail, self._left_at = [self.position()], None
            self._drifts.clear()
        self._trail.append(point)
        self._drifts.append(0)
        self._call(action, *point, **options)

    def _call(self, action: Callable[..., Any], *point: int, **options: object) -> Any:
        """Once Xlib has lost its connection, any further call would spin for ever."""
        if self._fault is None:
            try:
                return action(*point, **options)
            except Exception as error:
                self._fault = error
        raise WordbotError(f"The connection to the mouse was lost ({self._fault}).")


def import_pyautogui() -> Any:
    # Neither helper is needed: one exits where Tk is missing, the other is slow to load.
    for helper in ("mouseinfo", "pyscreeze"):
        sys.modules.setdefault(helper, None)  # type: ignore[arg-type]
    try:
        with redirect_stdout(io.StringIO()):  # Xlib prints warnings where the JSON goes
            import pyautogui
    except Exception as error:  # the import connects to the display, and fails in many ways
        raise WordbotError(f"Cannot control the mouse ({error}). {system.input_advice()}") from error
    pyautogui.PAUSE = 0
    # Any move of the mouse stops the bot. The fail-safe would also stop it for a pointer parked in a corner.
    pyautogui.FAILSAFE = False
    pyautogui.DARWIN_CATCH_UP_TIME = 0.002
    return pyautogui
