"""What each operating system needs before capture and input work, and what to say when they do not."""

import ctypes
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from bot.errors import NoDesktopError, WordbotError

_MAC_SETTINGS = "Allow your terminal under System Settings > Privacy & Security > {}, then restart it."
_FRAMEWORK = "/System/Library/Frameworks/{0}.framework/{0}"
_PER_MONITOR_AWARE, _SM_SWAPBUTTON = 2, 23


def prepare() -> None:
    """Call before importing pyautogui or opening a window."""
    if not has_display():
        raise NoDesktopError(
            "There is no display (DISPLAY is not set). Run it in a desktop session, or try `wordbot demo`."
        )
    if sys.platform == "win32":
        # The first choice holds for the process, and pyautogui's is wrong on mixed monitors.
        with suppress(OSError, AttributeError):
            ctypes.windll.shcore.SetProcessDpiAwareness(_PER_MONITOR_AWARE)


def uses_x11() -> bool:
    return sys.platform not in ("win32", "darwin")


def has_display() -> bool:
    return not uses_x11() or bool(os.environ.get("DISPLAY"))


def on_wayland() -> bool:
    """These variables leak into X servers started inside Wayland, so they do not say where DISPLAY leads."""
    return uses_x11() and (os.environ.get("XDG_SESSION_TYPE") == "wayland" or bool(os.environ.get("WAYLAND_DISPLAY")))


def primary_button() -> str:
    if sys.platform == "win32" and ctypes.windll.user32.GetSystemMetrics(_SM_SWAPBUTTON):
        return "right"
    return "left"


def require_capture_permission() -> None:
    """Without it, a grab on macOS succeeds but shows only the wallpaper."""
    if sys.platform == "darwin" and not _mac_says("CoreGraphics", "CGPreflightScreenCaptureAccess"):
        _mac_says("CoreGraphics", "CGRequestScreenCaptureAccess")
        raise WordbotError(f"macOS does not let wordbot see the screen. {capture_advice()}")


def require_input_permission() -> None:
    """Without it, mouse events on macOS vanish in silence."""
    if sys.platform == "darwin" and not _mac_says("ApplicationServices", "AXIsProcessTrusted"):
        _mac_says("CoreGraphics", "CGRequestPostEventAccess")  # asks the user, and lists the terminal in the settings
        raise WordbotError(f"macOS does not let wordbot move the mouse. {input_advice()}")


def capture_advice() -> str:
    if sys.platform == "darwin":
        return _MAC_SETTINGS.format("Screen Recording")
    if sys.platform == "win32":
        return "Unlock the screen, and keep any remote desktop window open."
    return "Check that DISPLAY names a running X server that you may use."


def input_advice() -> str:
    if sys.platform == "darwin":
        return _MAC_SETTINGS.format("Accessibility")
    if sys.platform == "win32":
        return "A browser run as administrator ignores other programs' input: start it normally."
    return "The X server must allow the XTEST extension."


def mac_function(framework: str, name: str) -> Callable[..., bool]:
    function = getattr(ctypes.CDLL(_FRAMEWORK.format(framework)), name)
    function.restype = ctypes.c_bool
    return cast(Callable[..., bool], function)


def _mac_says(framework: str, question: str) -> bool:
    try:
        return mac_function(framework, question)()
    except (OSError, AttributeError):
        return True  # a macOS from before this permission
