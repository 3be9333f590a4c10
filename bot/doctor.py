"""Try each thing that play depends on. A failure carries the same advice that play would give."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass

from bot.desktop import system
from bot.errors import WordbotError
from bot.game.languages import Language
from bot.game.setup import Setup
from dictionaries.errors import DictionaryError


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    detail: str


def examine(language: Language, load_setup: Callable[[], Setup]) -> Iterator[Finding]:
    checks: dict[str, Callable[[], str]] = {"Tesseract": lambda: _tesseract(language)}
    if sys.platform == "darwin":
        checks["macOS Screen Recording"] = lambda: _granted(system.require_capture_permission)
        checks["macOS Accessibility"] = lambda: _granted(system.require_input_permission)
    checks |= {"Screen capture": _capture, "Mouse": _mouse, "Dictionary": lambda: load_setup().describe()}
    failed = set()
    for name, check in checks.items():
        try:
            yield Finding(name, True, check())
        except (WordbotError, DictionaryError, ImportError) as error:
            failed.add(name)
            yield Finding(name, False, explain_import_error(error) if isinstance(error, ImportError) else str(error))
    if system.uses_x11():
        if not system.on_wayland():
            yield Finding("Wayland", True, "not in use")
        elif failed & {"Screen capture", "Mouse"}:
            yield Finding("Wayland", False, system.WAYLAND_ADVICE)
        else:
            yield Finding("Wayland", True, "in use, but this X display answers; run the browser on it too")


def explain_import_error(error: ImportError) -> str:
    if "libGL" in str(error) or "libg" in str(error):
        return f"OpenCV cannot load ({error}). On Debian, run `sudo apt-get install libgl1 libglib2.0-0`."
    return f"A library cannot load ({error}). Install wordbot again."


def _granted(require: Callable[[], None]) -> str:
    require()
    return "allowed"


def _tesseract(language: Language) -> str:
    from bot.vision import tesseract

    tesseract.require(language.tesseract)
    return f"{tesseract.find_program()}, with data for {', '.join(tesseract.installed_languages())}"


def _capture() -> str:
    from bot.desktop.screen import Screen

    with closing(Screen()) as screen:
        frame = screen.grab()
    if system.on_wayland() and not frame.any():
        raise WordbotError(f"The grab is all black. {system.capture_advice()}")
    return f"{frame.shape[1]}x{frame.shape[0]} pixels"


def _mouse() -> str:
    from bot.desktop.mouse import Mouse

    mouse = Mouse()
    x, y = mouse.position()
    for step in (5, -5):  # one of the two may run into the screen's edge
        mouse.move((x + step, y))
        time.sleep(0.05)
        moved = mouse.position() != (x, y)
        mouse.move((x, y))
        if moved:
            return "the pointer moves"
    raise WordbotError(f"The pointer does not move. {system.input_advice()}")
