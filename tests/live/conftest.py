import shutil
import sys

import pytest

from bot.practice.stage import find_chromium
from tests.live.arena import open_arena


@pytest.fixture(autouse=True)
def programs():
    if sys.platform != "linux":
        pytest.skip("elsewhere the bot would use the developer's own screen, not the private display")
    if not (find_chromium() and all(map(shutil.which, ("Xvfb", "openbox", "xdotool")))):
        pytest.skip("needs Chromium, Xvfb, Openbox and xdotool; scripts/test installs them on Debian")


@pytest.fixture
def arena():
    with open_arena() as running:
        running.countdown = 1.5
        yield running
