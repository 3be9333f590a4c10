"""A browser window of our own for the game and, where there is no screen, a private X display."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from bot.errors import WordbotError

SCREEN = 1280, 900
_BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome", "microsoft-edge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
_WINDOWS_FOLDERS = "PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"
_WINDOWS_BROWSERS = "Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"
_QUIET_FLAGS = (
    *("--no-first-run", "--no-default-browser-check", "--disable-background-networking", "--disable-sync"),
    *("--disable-component-update", "--disable-quic", "--disable-features=Translate", "--password-store=basic"),
    *("--use-mock-keychain", "--disable-dev-shm-usage"),
)


def find_chromium() -> str | None:
    chosen = os.environ.get("WORDBOT_BROWSER")
    roots = filter(None, map(os.environ.get, _WINDOWS_FOLDERS))
    installed = (str(Path(root, program)) for root in roots for program in _WINDOWS_BROWSERS)
    return next(filter(None, map(shutil.which, [chosen] if chosen else [*_BROWSERS, *installed])), None)


@contextmanager
def private_display(size: tuple[int, int] = SCREEN, flags: Sequence[str] = ()) -> Iterator[dict[str, str]]:
    """Starts Xvfb, and yields the environment variables that lead to it."""
    if not shutil.which("Xvfb"):
        raise WordbotError("There is no display, and no Xvfb to make one. On Debian: sudo apt-get install xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size[0]}x{size[1]}x24", "-nolisten", "tcp", "-noreset"]
    with running([*command, *flags], stdout=subprocess.PIPE) as process:
        assert process.stdout
        number = process.stdout.readline().decode().strip()
        if not number.isdecimal():
            raise WordbotError("Xvfb did not start. Run `Xvfb :99` to see why.")
        yield {"DISPLAY": f":{number}", "XDG_SESSION_TYPE": "x11", "WAYLAND_DISPLAY": ""}


@contextmanager
def chromium_window(
    url: str, display: Mapping[str, str] | None = None, size: tuple[int, int] = SCREEN, on_wayland: bool = False
) -> Iterator["subprocess.Popen[bytes]"]:
    """With a throw-away profile. On a private `display` it fills the screen."""
    program = find_chromium()
    if not program:
        raise WordbotError("Chromium is missing. On Debian: sudo apt-get install chromium; or set WORDBOT_BROWSER.")
    with tempfile.TemporaryDirectory(prefix="wordbot-", ignore_cleanup_errors=True) as profile:
        flags = [*_QUIET_FLAGS, f"--user-data-dir={Path(profile)}", f"--window-size={size[0]},{size[1]}"]
        if sys.platform == "linux":  # left to itself, it would leave a nested X server for Wayland
            flags += [f"--ozone-platform={'wayland' if on_wayland else 'x11'}"]
        if display:
            flags += ["--window-position=0,0", "--start-maximized" if on_wayland else "--disable-gpu"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags += ["--no-sandbox", "--test-type"]  # it will not start as root otherwise; no warning bar
        with running([program, *flags, f"--app={url}"], env={**os.environ, **(display or {})}) as process:
            yield process


@contextmanager
def running(command: list[str], **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    """In a process group of its own, which ends with the block."""
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(3)
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
