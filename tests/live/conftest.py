import shutil
import sys

import pytest
from playwright.sync_api import sync_playwright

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


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        pytest.skip("needs Chromium; scripts/test installs it on Debian")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


@pytest.fixture
def page(browser):
    tab, errors = browser.new_page(has_touch=True), []
    tab.on("pageerror", lambda error: errors.append(error))
    yield tab
    tab.close()
    assert not errors
