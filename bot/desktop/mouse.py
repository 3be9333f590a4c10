"""Pressing and moving the mouse. The only module that touches pyautogui."""

import io
import sys
from collections import deque
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

from bot.desktop import system
from bot.errors import StoppedByUser, WordbotError

_NUDGE = 12  # points; a knock on the desk moves the pointer less
_CORNER = "the mouse reached a corner"


class Mouse:
    def __init__(self) -> None:
        system.prepare()
        system.require_input_permission()
        self._gui = import_pyautogui()
        self._button = system.primary_button()
        self._held = False
        # macOS reports the position late, so it may still be an earlier one.
        self._recent: deque[tuple[int, int]] = deque(maxlen=3 if sys.platform == "darwin" else 1)

    def position(self) -> tuple[int, int]:
        x, y = self._gui.position()
        return x, y

    def check_user(self) -> None:
        """Stop if the pointer is in a fail-safe corner, or is not where the bot left it."""
        x, y = self.position()
        if (x, y) in self._gui.FAILSAFE_POINTS:
            raise StoppedByUser(_CORNER)
        if self._recent and all(max(abs(x - old_x), abs(y - old_y)) > _NUDGE for old_x, old_y in self._recent):
            raise StoppedByUser("the mouse was moved")

    def hand_over(self) -> None:
        """Let the user move the pointer freely, until the bot next moves it."""
        self._recent.clear()

    def press(self, point: tuple[int, int]) -> None:
        self._held = True  # first, so that an interruption still leads to a release
        self._send(self._gui.mouseDown, point, button=self._button)

    def move(self, point: tuple[int, int]) -> None:
        if self._held:  # on macOS only dragTo sends a drag event
            self._send(self._gui.dragTo, point, button=self._button, mouseDownUp=False)
        else:
            self._send(self._gui.moveTo, point)

    def release(self, in_place: bool = False) -> None:
        """Let go where the bot last moved to or, with `in_place`, wherever the pointer now is."""
        if not self._held:
            return
        point = self._recent[-1] if self._recent and not in_place else ()
        self._gui.FAILSAFE = False  # or a corner would raise, and leave the button held
        try:
            self._gui.mouseUp(*point, button=self._button)
            self._held = False
        finally:
            self._gui.FAILSAFE = True

    def _send(self, action: Callable[..., None], point: tuple[int, int], **options: object) -> None:
        if not self._recent and self._recent.maxlen != 1:
            self._recent.append(self.position())
        try:
            action(*point, **options)
        except self._gui.FailSafeException as error:
            raise StoppedByUser(_CORNER) from error
        self._recent.append(point)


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
    pyautogui.DARWIN_CATCH_UP_TIME = 0.002
    return pyautogui
