"""The coach as a person uses it, in real Chromium."""

from collections import Counter
from itertools import groupby, pairwise

import pytest
from PIL import Image
from playwright.sync_api import expect

from bot.coach.host import MAX_PICTURE_BYTES
from bot.game.typed import parse_board
from tests.coaching import HARBOUR, LETTERS, coach_in_thread, encoded, smudged_picture
from tests.live.coach_page import (
    choose_file,
    expect_word,
    expect_words,
    give_file,
    listed,
    set_setting,
    tile,
    type_board,
)
from tests.reference import needs_reference, screenshots
from tests.rendering import draw_board

pytestmark = pytest.mark.live
SIZES = {"desktop": {"width": 1280, "height": 800}, "phone": {"width": 320, "height": 568}}
MARKUP = "<img src=x onerror=document.title='run'>"


@pytest.fixture(params=["phone", pytest.param("desktop", marks=pytest.mark.thorough)])
def coach(request, page):
    """The page at each size. It may ask no other server for anything, nor grow wider than the window."""
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size(SIZES[request.param])
    with coach_in_thread() as server:
        page.goto(server.url())
        page.wait_for_selector("text=Show me a board")
        yield page
    assert all(url.startswith(server.url()) for url in asked)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture
def solved(wordbot):
    return lambda *flags, letters=LETTERS: wordbot("solve", letters, "--json", *flags).json


def middle(locator):
    box = locator.bounding_box()
    return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize("how", ["paste", "drop", "choose"])
def test_a_picture_gives_the_words_of_replay(coach, wordbot, how):
    data = HARBOUR.read_bytes()
    choose_file(coach, data) if how == "choose" else give_file(coach, how, data)
    expect_words(coach, wordbot("replay", HARBOUR, "--json").json)
    expect_word(coach, "bussus")
    for part in ("#word", "#picture", "#next"):
        expect(coach.locator(part)).to_be_in_viewport(ratio=0.99)
    coach.click("text=Clean board")
    expect(coach.locator("#picture")).to_be_hidden()
    expect(tile(coach, 0, 0).locator(".badge")).to_be_visible()


@needs_reference
@pytest.mark.thorough
def test_every_real_screenshot_gives_the_words_of_replay(page, wordbot):
    with coach_in_thread() as server:
        page.goto(server.url())
        for label in screenshots():
            with page.expect_response("**/api/picture?*"):
                page.set_input_files("#file", label["path"])
            replayed = wordbot("replay", label["path"], "--json")
            if replayed.code == 0:
                expect_words(page, replayed.json)
            else:
                expect(page.get_by_text("No board was found")).to_be_visible()


def test_the_path_shows_its_start_and_direction(coach, solved):
    type_board(coach)
    best = solved()["words"][0]
    expect_word(coach, best["word"])
    assert coach.locator(".tile.start").get_attribute("data-cell") == "{},{}".format(*best["path"][0])
    tips = coach.locator("#arrows path").evaluate_all(
        "paths => paths.map((path) => new DOMPoint(0.2, 0).matrixTransform(path.getScreenCTM()).toJSON())"
    )
    steps = pairwise(middle(tile(coach, *cell)) for cell in best["path"])
    for (start, end), tip in zip(steps, tips, strict=True):
        assert abs(complex(tip["x"], tip["y"]) - end) < 0.45 * abs(end - start)


def test_a_doubtful_tile_stands_out_and_is_corrected(coach, solved):
    choose_file(coach, smudged_picture())
    expect(coach.locator("#doubts")).to_contain_text("One tile is doubtful", timeout=20_000)
    expect(tile(coach, 1, 2)).to_have_css("outline-style", "dashed")
    set_setting(coach, "game", "wordblitz")
    set_setting(coach, "lang", "en")
    expect(coach.locator("#busy")).to_be_hidden(timeout=20_000)
    tile(coach, 1, 2).tap()
    coach.keyboard.type("t")
    expect_words(coach, solved(letters="rsop eatm hmnn ooor"))
    coach.select_option("#editor [name=W]", "3W")
    expect_words(coach, solved("--bonus", "1,2=3W", letters="rsop eatm hmnn ooor"))
    coach.fill("#editor [name=text]", "7")
    expect(coach.locator("#editor .fault")).to_contain_text("is no tile")
    coach.click("text=No tile here")
    expect_words(coach, solved(letters="rsop ea.m hmnn ooor"))
    expect(coach.locator("#doubts")).to_be_hidden()


def test_the_tile_editor_shows_each_field_whole(coach):
    type_board(coach)
    set_setting(coach, "game", "ruzzle")  # whose tiles have both badges and values
    expect(coach.locator("#used")).to_contain_text("Ruzzle")
    tile(coach, 1, 2).tap()
    coach.fill("#editor [name=value]", "10")
    assert coach.locator("#editor [name=value]").evaluate("box => box.scrollWidth <= box.clientWidth")
    for select in coach.locator("#editor select").all():
        width = select.bounding_box()["width"]
        select.evaluate("select => (select.style.width = select.style.minWidth = 'max-content')")
        assert width >= select.bounding_box()["width"]


def test_settings_come_from_the_board_and_can_be_changed(coach, solved):
    type_board(coach)
    expect(coach.locator("#used")).to_have_text("Word Blitz · English · word list en")
    flags = []
    for name, value in [("game", "ruzzle"), ("lang", "fr"), ("dictionary", "easy"), ("min_length", "4")]:
        set_setting(coach, name, value)
        flags += ["--" + name.replace("_", "-"), value]
        expect_words(coach, solved(*flags))
    set_setting(coach, "swaps", "1")
    expect_words(coach, result := solved(*flags, "--swaps", 1))
    ((row, column, letter),) = result["words"][0]["swaps"]
    old = parse_board(LETTERS)[row, column].upper()
    expect(coach.locator("#how")).to_have_text(f"Swap {old} to {letter.upper()}")
    expect(tile(coach, row, column).locator(".letters")).to_have_text(letter.upper())
    expect(tile(coach, row, column).locator("s")).to_have_text(old)


def test_where_no_board_is_found_two_corners_are_marked(coach):
    image, layout = draw_board(parse_board("tea rsn"))
    choose_file(coach, encoded(image))
    expect(coach.get_by_text("No board was found")).to_be_visible(timeout=20_000)
    coach.wait_for_function("() => document.getElementById('whole').naturalWidth")
    scale = coach.locator("#whole").bounding_box()["width"] / image.width
    for x, y in (layout.first, layout.last):
        coach.click("#canvas", position={"x": x * scale + 2, "y": y * scale - 2})
    coach.fill("[name=rows]", "2")
    coach.fill("[name=columns]", "3")
    expect(coach.locator("#marks i")).to_have_count(6)
    coach.click("text=Read the board")
    expect(coach.locator("#board .letters")).to_have_text(list("TEARSN"), timeout=20_000)
    assert "stern" not in dict(listed(coach)) and "sane" in dict(listed(coach))


def test_words_are_stepped_through_sorted_filtered_and_ticked(coach, solved):
    type_board(coach)
    paths = {word["word"]: word["path"] for word in solved()["words"]}
    words = list(paths)
    coach.tap("#next")
    expect_word(coach, words[1])
    coach.tap("#tick")
    expect_word(coach, words[2])
    expect(coach.locator(".entry .text").nth(1)).to_have_css("text-decoration-line", "line-through")
    coach.check("#hide-ticked")
    assert list(dict(listed(coach))) == [words[0], *words[2:]]
    coach.uncheck("#hide-ticked")
    coach.select_option("#order", "length")
    assert list(dict(listed(coach))) == sorted(words, key=len, reverse=True)
    coach.select_option("#order", "hand")
    by_hand = list(dict(listed(coach)))
    stems = [stem for stem, _ in groupby(word[:3] for word in by_hand)]
    assert sorted(by_hand) == sorted(words) and len(stems) == len(set(stems))
    coach.fill("#filter", "OM")
    assert dict(listed(coach)).keys() == {word for word in words if "om" in word}
    tile(coach, 2, 0).tap()
    coach.click("text=Words with it")
    assert dict(listed(coach)).keys() == {word for word in words if "om" in word and [2, 0] in paths[word]}
    coach.click("text=All tiles")
    coach.fill("#filter", "")
    assert len(listed(coach)) == len(words)


def test_the_keyboard_alone_is_enough(coach, solved):
    def tab_to(selector):
        for _ in range(30):
            coach.keyboard.press("Tab")
            if coach.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        raise AssertionError(f"Tab never reaches {selector}")

    words = [word["word"] for word in solved()["words"]]
    tab_to("[data-act=type]")
    coach.keyboard.press("Enter")
    coach.keyboard.type(LETTERS + "\n")
    expect_word(coach, words[0])
    for key, index in [("Space", 1), ("ArrowRight", 2), ("t", 3), ("ArrowLeft", 2)]:
        coach.keyboard.press(key)
        expect_word(coach, words[index])
    expect(coach.locator("#tick")).to_have_text("Untick")
    tab_to(".tile")
    for key in ("ArrowRight", "ArrowDown", "Enter", "i", "Enter"):
        coach.keyboard.press(key)
    expect_words(coach, solved(letters="rsop eiom hmnn ooor"))
    expect(tile(coach, 1, 1)).to_be_focused()


def test_hints_give_away_only_what_is_asked_for(coach, solved):
    words = solved()["words"]
    coach.check("#no-spoilers")
    type_board(coach)
    expect(coach.locator("#word")).to_have_text("No spoilers")
    assert not coach.locator("#arrows path, .tally, summary, .entry").count()
    coach.click("text=Count by first tile")
    for cell, count in Counter(tuple(word["path"][0]) for word in words).items():
        expect(tile(coach, *cell).locator(".tally")).to_have_text(str(count))
    coach.click("text=Count by length")
    lengths = sorted(Counter(len(word["word"]) for word in words).items())
    expect(coach.locator("summary")).to_have_text([f"{length} letters: {n} of {n} left" for length, n in lengths])
    coach.click("text=8 letters:")
    assert "monomers" not in coach.inner_text("body").lower()
    for shown in ("M•••••••", "MO••••••", "MONOMERS"):
        coach.click(".slot")
        expect(coach.locator(".slot")).to_have_text(shown)
    expect(coach.locator("#arrows path")).to_have_count(7)
    coach.fill("#found", "1. Monomers (29)\r\nHOMES, zebra")
    expect(coach.locator("#found-note")).to_have_text(f"You have 2 of {len(words)} words. Not among them: zebra.")
    coach.click("text=Show what I missed")
    assert dict(listed(coach)).keys() == {word["word"] for word in words} - {"monomers", "homes"}


def test_meanings_and_a_word_that_the_game_refused(coach, wordbot):
    type_board(coach)
    expect(coach.locator("#definition")).to_contain_text("(noun, from monomer) A simple compound")
    coach.click("text=The game refused this")
    expect_word(coach, "monomer")
    assert "monomers" not in dict(listed(coach)) and "no" in wordbot("dict", "check", "monomers").out.split()
    coach.click("#undo-last")
    expect_word(coach, "monomers")
    assert "yes" in wordbot("dict", "check", "monomers").out.split()
    set_setting(coach, "lang", "de")
    expect(coach.locator("#definition")).to_contain_text("no definition")
    link = f"https://de.wiktionary.org/w/index.php?search={coach.inner_text('#word').lower()}"
    expect(coach.locator("#wiktionary")).to_have_attribute("href", link)


def test_reloading_and_going_back_lose_nothing(coach):
    choose_file(coach, HARBOUR.read_bytes())
    expect_word(coach, "bussus")
    tile(coach, 3, 3).tap()
    with coach.expect_response("**/api/solve"):
        coach.keyboard.type("e\n")
    coach.click("#tick")
    coach.select_option("#order", "length")
    coach.click("#next")
    before = coach.inner_text("#word"), listed(coach)
    for leave_and_return in (coach.reload, lambda: (type_board(coach), coach.go_back())):
        leave_and_return()
        expect_word(coach, before[0])
        assert listed(coach) == before[1]
        expect(coach.locator("#picture")).to_be_visible()
    coach.select_option("#order", "points")
    expect(coach.locator(".entry").first).to_have_attribute("aria-checked", "true")
    coach.go_forward()
    expect_word(coach, "monomers")


def test_a_file_that_cannot_be_used_gets_a_plain_message(coach, tmp_path):
    type_board(coach)
    for data, message in [
        (b"%PDF-1.7", "is not an image"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "Convert it to JPEG"),
        (HARBOUR.read_bytes()[:3000], "truncated"),
        (encoded(Image.new("1", (8000, 7000))), "over 50 megapixels"),
        (bytes(MAX_PICTURE_BYTES + 1), "over 40 MB"),
    ]:
        (tmp_path / "shot.png").write_bytes(data)
        coach.set_input_files("#file", tmp_path / "shot.png")
        expect(coach.locator("#notice")).to_contain_text(message)
        expect(coach.locator("#notice")).to_be_in_viewport()
        expect_word(coach, "monomers")


def test_a_stopped_server_is_named_and_the_page_goes_on_when_it_is_back(page, solved):
    with coach_in_thread() as server:
        page.goto(server.url())
        type_board(page)
    page.click("#next")
    expect_word(page, "monomer")
    expect(page.locator("#notice")).to_contain_text("The server has stopped. Run wordbot coach again.")
    with coach_in_thread(server.port):
        expect(page.locator("#notice")).to_be_hidden()
        expect(page.locator("#definition")).to_contain_text("A simple compound")
        expect_words(page, solved())


def test_markup_stays_text(page, tmp_path):
    words = tmp_path / f"{MARKUP}.txt"
    words.write_text(f"homes\n{MARKUP}\n<b>same</b>\nmoan\n")
    with coach_in_thread(dictionary=str(words)) as server:
        page.goto(server.url())
        type_board(page)
        expect(page.locator("#used")).to_contain_text(MARKUP)
        choose_file(page, b"no picture", f"{MARKUP}.png")
        expect(page.locator("#notice")).to_contain_text(MARKUP)
        page.click("nav >> text=Type")
        page.keyboard.type("<b>a</b> <i>b</i>\n")
        expect(page.locator("#typing .fault")).to_contain_text("<")
        assert not page.locator("img[src=x], b:not(#word), .fault i").count() and page.title() == "wordbot coach"


def test_light_and_dark(coach):
    def brightness():
        return int(coach.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0])

    assert brightness() > 200
    coach.emulate_media(color_scheme="dark")
    expect(coach.locator("html")).to_have_attribute("data-theme", "dark")
    assert brightness() < 50
    set_setting(coach, "theme", "light")
    assert brightness() > 200
