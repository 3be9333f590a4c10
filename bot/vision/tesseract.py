"""Finding and running Tesseract. The only module that touches pytesseract."""

import html
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytesseract
from PIL import Image

from bot.errors import WordbotError
from calibration.layout import Pixels

TIMEOUT_SECONDS = 15.0
_CHECK_EVERY = 0.02  # seconds
_WORKING: set[str] = set()  # languages
_MARK = "hocr_char_boxes=1"
_CONFIG = f"--psm 7 --dpi 150 -c {_MARK} -c load_system_dawg=0 -c load_freq_dawg=0 -c tessedit_do_invert=0"
_MAC_PREFIXES = ("/opt/homebrew", "/usr/local", "/opt/local")
_CHARACTER = re.compile(r"x_bboxes (\d+) \d+ (\d+) \d+; x_conf [\d.]+['\"]>([^<]+)<")


class Character(NamedTuple):
    text: str
    x: float


def install_advice(language: str | None = None) -> str:
    """How to get Tesseract, or its data for `language`, on this system."""
    if sys.platform == "win32":
        if language:
            return f"Run the Tesseract installer again and tick '{language}' under additional language data."
        return "Run `winget install UB-Mannheim.TesseractOCR`, or set WORDBOT_TESSERACT to tesseract.exe."
    if sys.platform == "darwin":
        return f"Run `brew install tesseract{'-lang' if language else ''}`."
    return f"On Debian or Ubuntu, run `sudo apt-get install tesseract-ocr{f'-{language}' if language else ''}`."


def find_program() -> str:
    if chosen := os.environ.get("WORDBOT_TESSERACT"):
        if found := shutil.which(chosen):
            return found
        raise WordbotError(f"WORDBOT_TESSERACT is {chosen}, which is no program. Point it at Tesseract.")
    for candidate in ("tesseract", *map(str, _usual_places())):
        if found := shutil.which(candidate):
            return found
    raise WordbotError(f"Tesseract is not installed. {install_advice()}")


def _usual_places() -> Iterator[Path]:
    yield from (Path(prefix, "bin/tesseract") for prefix in _MAC_PREFIXES if sys.platform == "darwin")
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, r"SOFTWARE\Tesseract-OCR") as key:
            yield Path(winreg.QueryValueEx(key, "InstallDir")[0], "tesseract.exe")
        for variable, folder in (("PROGRAMFILES", "."), ("LOCALAPPDATA", "Programs")):
            if root := os.environ.get(variable):
                yield Path(root, folder, "Tesseract-OCR", "tesseract.exe")


def read_line(strip: Pixels, language: str, allowed: str, check: Callable[[], None] = lambda: None) -> list[Character]:
    """The characters on one line of dark text, left to right. If `check` raises meanwhile, Tesseract is ended."""
    config = f"{_CONFIG} -c tessedit_char_whitelist={allowed}" if allowed else _CONFIG
    options = {"lang": language, "config": config, "extension": "hocr", "timeout": TIMEOUT_SECONDS}
    with _running(language), ThreadPoolExecutor(1) as pool:
        job = pool.submit(pytesseract.image_to_pdf_or_hocr, Image.fromarray(strip), **options)
        try:
            while not wait([job], _CHECK_EVERY).done:
                check()
            check()  # Ctrl-C also ends Tesseract, which is then no fault of its own
        finally:
            while not wait([job], 0).done:
                _end_reads()
                wait([job], _CHECK_EVERY)
        page = job.result()
    return [
        Character(html.unescape(text), (int(left) + int(right)) / 2)
        for left, right, text in _CHARACTER.findall(page.decode("utf-8", "replace"))
    ]


def _end_reads() -> None:
    """pytesseract does not hand out its process, so it is sought among our own children."""
    import psutil

    for child in psutil.Process().children():
        with suppress(psutil.Error):
            for process in [*child.children(recursive=True), child] if _MARK in child.cmdline() else ():
                process.kill()


def require(language: str, check: Callable[[], None] = lambda: None) -> None:
    """Fail early, with the fix, unless Tesseract can read `language`."""
    if language not in _WORKING:
        # A real read, because listing the languages has no time-out.
        read_line(np.full((32, 32), 255, np.uint8), language, "", check)
        _WORKING.add(language)


def installed_languages() -> list[str]:
    with _running("eng"):
        return [name for name in pytesseract.get_languages() if name != "osd"]


@contextmanager
def _running(language: str) -> Iterator[None]:
    program = pytesseract.pytesseract.tesseract_cmd = find_program()
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # leave the other cores to the browser
    try:
        yield
    except pytesseract.TesseractError as error:  # a RuntimeError, so it comes first
        if "Failed loading language" in str(error.message):
            raise WordbotError(f"Tesseract has no '{language}' data. {install_advice(language)}") from error
        detail = str(error.message)[:200] or f"exit status {error.status}"
        raise WordbotError(f"Tesseract failed ({detail}). Install it again. {install_advice()}") from error
    except RuntimeError as error:
        raise WordbotError(
            f"Tesseract gave no answer in {TIMEOUT_SECONDS:g} s. Close busy programs, or install it again."
        ) from error
    except OSError as error:
        raise WordbotError(f"Cannot run Tesseract at {program}: {error}. {install_advice()}") from error
