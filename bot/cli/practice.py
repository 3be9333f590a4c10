"""wordbot practice"""

import time
import webbrowser
from argparse import Namespace
from typing import NoReturn

from bot.cli.choices import settings_of, setup_of
from bot.cli.output import say, show
from bot.desktop import system
from bot.errors import UsageError
from bot.practice.host import Host
from bot.practice.server import serving
from bot.practice.settings import SIDES


def run(options: Namespace) -> int:
    settings = page_settings(options)
    with serving(make_host(options), options.port) as server:
        url = server.url(**settings)
        show(url)
        say("The practice game is at that address until you press Ctrl-C.")
        open_and_wait(url, options)


def open_and_wait(url: str, options: Namespace) -> NoReturn:
    if not options.no_browser and (system.has_display() or system.on_wayland()):
        webbrowser.open(url)
    while True:
        time.sleep(3600)


def make_host(options: Namespace) -> Host:
    return Host(lambda game: setup_of(options, settings_of(options) | ({"game": game} if game else {})))


def page_settings(options: Namespace) -> dict[str, object]:
    if options.size and not all(side in SIDES for side in options.size):
        raise UsageError(f"A practice board has {SIDES[0]} to {SIDES[-1]} rows and columns. Change --size.")
    x, y = map(round, options.position) if options.position else (None, None)
    size = options.size and f"{options.size[0]}x{options.size[1]}"
    seconds = options.seconds and max(round(options.seconds), 1)
    named = {key: getattr(options, key) for key in ("seed", "level", "theme", "tile")}
    return named | {"size": size, "seconds": seconds, "x": x, "y": y}
