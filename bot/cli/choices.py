"""From the flags that commands share to the things that they name."""

from argparse import Namespace
from typing import TYPE_CHECKING

from bot import home
from bot.errors import UsageError
from bot.game.setup import Setup, load_setup

if TYPE_CHECKING:
    from calibration.layout import Layout


def settings_of(options: Namespace, fallback: dict[str, str] | None = None) -> dict[str, str]:
    """The game, language and word list by name; flags come before `fallback`."""
    given = {key: value for key in ("game", "lang", "dictionary") if (value := getattr(options, key))}
    return {"game": "wordblitz", "lang": "", "dictionary": ""} | (fallback or {}) | given


def setup_of(options: Namespace, settings: dict[str, str] | None = None) -> Setup:
    names = settings or settings_of(options)
    exact = bool(options.exact)
    return load_setup(names["game"], names["lang"], names["dictionary"], options.min_length, exact, options.encoding)


def saved_layout(options: Namespace) -> "Layout | None":
    from calibration.store import LayoutStore  # loads OpenCV, which `solve` does without

    if options.layout is None:
        return None
    layout = LayoutStore(home.layout_folder()).load(options.layout)
    if options.size not in (None, layout.size):
        raise UsageError(f"The layout {options.layout!r} is {layout.rows}x{layout.columns}. Leave out --size.")
    return layout
