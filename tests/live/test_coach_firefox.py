"""The coach's main paths in real Firefox, which Playwright cannot drive."""

import time
from pathlib import Path

import pytest
from marionette_driver import By, Wait, errors, keys, marionette

from tests.coaching import HARBOUR, LETTERS, coach_in_thread

pytestmark = [pytest.mark.live, pytest.mark.thorough]


@pytest.fixture
def firefox(arena):
    arena.start_firefox("firefox-esr", "--marionette", **{"marionette.port": 0})
    announced, end = Path(arena.home, "MarionetteActivePort"), time.monotonic() + 60
    while not (announced.exists() and announced.read_text()):
        assert time.monotonic() < end, "Firefox did not start"
        time.sleep(0.1)
    session = marionette.Marionette(port=int(announced.read_text()))
    session.start_session({"strictFileInteractability": False, "moz:webdriverClick": True})
    yield session
    session.delete_session()


def test_a_board_from_picture_to_hints(arena, firefox, tmp_path):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def shows(selector, text):
        absent = errors.NoSuchElementException, errors.StaleElementException
        Wait(firefox, 20, ignored_exceptions=absent).until(lambda _: text in find(selector).text, message=text)

    with coach_in_thread() as server:
        firefox.navigate(server.url())
        shows("#welcome", "Show me a board")
        find("#file").send_keys(str(HARBOUR))
        shows("#word", "BUSSUS")
        Wait(firefox, 20).until(lambda _: find("#picture").is_displayed())
        find("#next").send_keys("t" + keys.Keys.ARROW_RIGHT)
        shows("#word", "LESSONS")
        shows("#definition", "(noun, from lesson)")
        arena.screenshot(tmp_path / "firefox.png")
        firefox.refresh()
        shows("#word", "LESSONS")
        shows(".entry[aria-checked=true]", "bussus")
        find('.tile[data-cell="1,0"]').click()
        find("#editor [name=text]").send_keys("f" + keys.Keys.ENTER)
        shows("#word", "AWFY")
        find("nav [data-act=type]").click()
        find("#typing textarea").send_keys(LETTERS + keys.Keys.ENTER)
        shows("#word", "MONOMERS")
        find("#mode-hints").click()
        find("#by-length").click()
        shows("#lengths", "8 letters: 1 of 1 left")
        firefox.go_back()
        shows('.tile[data-cell="1,0"]', "F")
