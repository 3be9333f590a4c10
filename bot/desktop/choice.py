"""Open the desktop that the user is sitting at."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from bot.desktop import system, x11
from bot.desktop.keyboard import open_keyboard
from bot.desktop.parts import Desktop
from bot.desktop.pointer import GuiPointer
from bot.desktop.screen import GrabbedScreen


@contextmanager
def open_desktop(use_mouse: bool, say: Callable[[str], None]) -> Iterator[Desktop]:
    """Through the portals on Wayland, unless DISPLAY leads to an X server that the user started inside it."""
    if system.on_wayland() and not x11.has_pixels():
        from bot.desktop.wayland.shared import share_desktop  # its library is installed on Linux alone

        with share_desktop(use_mouse, say) as desktop:
            yield desktop
    else:
        with closing(GrabbedScreen()) as screen:
            yield Desktop(screen, GuiPointer, open_keyboard, is_wayland=False)
