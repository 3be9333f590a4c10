"""Questions to the X server, and what Xlib needs to reach an ordinary desktop's."""

import io
import os
from collections.abc import Sequence
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import Any

_ANY_ADDRESS = 0xFFFF
_ALL_PLANES = 0xFFFFFFFF
_BUTTONS = "left", "middle", "right"


def connect() -> Any:
    from Xlib.display import Display

    accept_all_cookies()
    with redirect_stdout(io.StringIO()):  # Xlib prints warnings where the JSON goes
        return Display()


def accept_all_cookies() -> None:
    """Make Xlib choose a cookie as other X clients do.

    A newer Xlib cannot be installed in its place: it would overwrite the files of the one that pyautogui brings.
    """
    from Xlib.xauth import Xauthority

    Xauthority.get_best_auth = _matching_cookie
    # It insists on a file even when the server asks for no cookie.
    if not Path(os.environ.get("XAUTHORITY") or Path.home() / ".Xauthority").exists():
        os.environ["XAUTHORITY"] = os.devnull


def _matching_cookie(
    authority: Any, family: int, address: str | bytes, display: int, types: Sequence[bytes] = (b"MIT-MAGIC-COOKIE-1",)
) -> tuple[bytes, bytes]:
    """Login managers leave out the display's number, or the address."""
    from Xlib.error import XNoAuthError

    host = family, address.encode("latin-1") if isinstance(address, str) else address
    for own_family, own_address, number, name, cookie in authority.entries:
        is_for_host = own_family == _ANY_ADDRESS or (own_family, own_address) == host
        if is_for_host and number in (b"", str(display).encode()) and name in types:
            return name, cookie
    raise XNoAuthError((family, address, display))


def has_pixels() -> bool:
    """Wayland's own X server has no screen, and refuses this request. To mss it seems to have a black one."""
    from Xlib import X, error

    try:
        with closing(connect()) as display:
            display.screen().root.get_image(0, 0, 1, 1, X.ZPixmap, _ALL_PLANES)
    except (error.XError, error.DisplayError, error.ConnectionClosedError, OSError):
        return False
    return True


def primary_button() -> str:
    """The one that programs take for the left: a left-handed user's mapping applies to the bot's presses too."""
    with closing(connect()) as display:
        mapping = display.get_pointer_mapping()
    return next((name for name, meaning in zip(_BUTTONS, mapping, strict=False) if meaning == 1), "left")
