"""A running coach, and pictures to give it."""

import io
import subprocess
import sys
from contextlib import closing, contextmanager

from PIL import ImageDraw

from bot.coach.host import Host
from bot.coach.settings import Settings
from bot.coach.site import coach_site
from bot.game.typed import parse_board
from bot.practice.stage import running
from bot.web.server import serving
from tests.reference import ROOT
from tests.rendering import draw_board

HARBOUR = ROOT / "tests/data/practice/harbour.png"
LETTERS = "rsop eaom hmnn ooor"


@contextmanager
def coach_in_thread(port=0, **given):
    with closing(Host(Settings(**given))) as host, serving({"": coach_site(host, is_local=True)}, port) as server:
        yield server


@contextmanager
def coach_in_process(*flags, command=(sys.executable, "-m", "bot"), **options):
    """Yields the process and its address."""
    arguments = [*map(str, command), "coach", "--no-browser", *flags]
    with running(arguments, stdout=subprocess.PIPE, **{"cwd": ROOT} | options) as process:
        yield process, process.stdout.readline().decode().strip()


def encoded(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def smudged_picture():
    """Of LETTERS, with a scribble over the tile in row 1, column 2."""
    image, layout = draw_board(parse_board(LETTERS))
    x, y = layout.centre((1, 2))
    ImageDraw.Draw(image).line((x - 16, y - 12, x + 16, y + 14, x - 14, y + 10), "black", 6)
    return encoded(image)
