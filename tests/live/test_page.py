"""The practice game as a person plays it, in real Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from bot.game.board import Board
from bot.game.setup import load_setup
from bot.game.typed import parse_board
from bot.practice.host import Host
from bot.practice.server import serving
from bot.practice.stage import find_chromium

pytestmark = pytest.mark.live
BOARD = Board(parse_board("rsop eaom hmnn ooor").rows, {(0, 1): "3L", (3, 0): "3W"})


@pytest.fixture
def server():
    with serving(Host(lambda game: load_setup(game or "wordblitz"), lambda *_: BOARD)) as running:
        yield running


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=find_chromium()).new_page(has_touch=True)
        errors = []
        tab.on("pageerror", lambda error: errors.append(error))
        yield tab
        assert not errors


def centre(page, row, column):
    box = page.locator("#board .tile").nth(row * 4 + column).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, *cells):
    points = [centre(page, *cell) for cell in cells]
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point)
    page.mouse.up()


def swipe(page, *cells):
    session = page.context.new_cdp_session(page)
    for index, (x, y) in enumerate([centre(page, *cell) for cell in cells]):
        event = {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", event)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def listed(page, name):
    return [text.split()[0] for text in page.locator(f"#{name}-words .word").all_inner_texts()]


def test_a_round_against_the_opponent(server, page, wordbot):
    page.goto(server.url())
    page.select_option("[name=level]", "expert")
    page.click("text=Play")
    page.wait_for_selector("[data-phase=countdown]")
    drag(page, (0, 1), (0, 2))  # too early
    page.wait_for_selector("[data-phase=play]")
    drag(page, (0, 1), (0, 3))  # the O between is filled in
    drag(page, (2, 0), (1, 1), (2, 2), (1, 1), (2, 1))  # the N is taken back
    drag(page, (2, 2), (2, 3), (3, 3))
    swipe(page, (2, 1), (1, 1), (2, 2))
    page.keyboard.type("homez")  # there is no Z, so that key does nothing
    page.keyboard.type("s\n")
    expect(page.locator("#rival-score")).not_to_have_text("0")
    page.click("#finish")

    expect(page.locator("#verdict")).to_have_text("The computer wins")
    report = server.host.report()
    assert [path["word"] for path in report["paths"]] == ["sop", "ham", "nnr", "man", "homes"]
    assert report["paths"][-1]["score"] == (4 + 1 + 3 + 1 + 3) * 3 + 9  # typing takes the best path
    expect(page.locator("#totals")).to_contain_text(f"You scored {report['score']} of {report['maximum']}")
    assert sorted(listed(page, "your")) == ["ham", "homes", "man", "sop"]
    assert len(listed(page, "rival")) > 50 and "homes" not in listed(page, "missed")
    page.locator("#missed-words .word").nth(3).click()
    expect(page.locator("#review .held")).to_have_count(len(listed(page, "missed")[3]))
    page.click("#rejected-words .add")
    expect(page.locator("#rejected-words .add")).to_have_text("Added")
    assert wordbot("dict", "check", "nnr").out == "nnr: yes\n"
    assert f"seed={report['seed']}" in page.url


def test_a_bad_address_is_shown_as_text(server, page):
    page.goto(server.url(seed="<b>1</b>"))
    expect(page.locator("#notice")).to_contain_text("<b>1</b>")
    expect(page.locator("#menu")).to_be_visible()
