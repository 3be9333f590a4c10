"""Screenshots of six real games, against model-made labels."""

import numpy as np
import pytest
from PIL import Image

import bot
from bot.game.gamefile import game_names
from bot.game.setup import load_setup
from bot.vision.letters import tesseract
from bot.vision.scanner import Scanner
from tests.reference import SHARED, make_board, mostly_thorough, needs_reference, needs_tesseract, screenshots
from tests.rendering import resaved

pytestmark = needs_reference
BOARDS = [label for label in screenshots() if label["rows"]]
BLITZ = [label for label in BOARDS if label["game"] == "wordblitz" and not label["hard"]]


def each(labels, quick=99):
    return pytest.mark.parametrize("label", mostly_thorough(labels, quick), ids=[label["file"] for label in labels])


def read(label, change=lambda image: image):
    return Scanner.for_setup(load_setup(None)).find(np.asarray(change(Image.open(label["path"]).convert("RGB"))))


def zoomed(image, factor):
    return image.resize((round(image.width * factor), round(image.height * factor)), Image.Resampling.LANCZOS)


@pytest.mark.usefixtures("fresh_tesseract")
@pytest.mark.parametrize(
    "has_tesseract", [pytest.param(True, marks=needs_tesseract), pytest.param(False, marks=pytest.mark.thorough)]
)
def test_every_board(has_tesseract):
    tesseract.helper_for("eng").has_failed = not has_tesseract
    right, doubted = [], []
    for label in BOARDS:
        reading, truth = read(label), make_board(label["rows"], label["bonuses"])
        wrong = {cell for cell in reading.layout.places() if reading.board[cell] != truth[cell]}
        assert reading.board.size == truth.size and wrong <= reading.doubtful, label["file"]
        assert label["hard"] or not has_tesseract or not wrong, label["file"]
        assert np.allclose(reading.layout.first, label["first_centre"], atol=0.1 * label["tile"])
        assert reading.board.bonuses == truth.bonuses, label["file"]
        right += [label] * (not wrong)
        doubted += [label] * bool(not wrong and reading.doubtful)
    print(f"{len(right)} of {len(BOARDS)} right, {len(doubted)} of them with a doubt")
    assert sum(label["hard"] for label in right) >= 7
    assert len(doubted) <= len(right) / (10 if has_tesseract else 5)


@each(sorted(BOARDS, key=lambda label: label["lang"] == "en"), quick=8)
def test_each_board_is_solved_as_its_own_game_and_in_its_language(label, wordbot):
    replayed = wordbot("replay", label["path"], "--json")
    result, is_bundled = replayed.json, label["game"] in game_names()
    assert (result["game"], result["lang"]) == (label["game"] if is_bundled else "wordblitz", label["lang"])
    assert ("game" in result["unsure"]) == ("Unsure of the game" in replayed.err)
    assert ("game" in result["unsure"]) != is_bundled or (label["hard"] and is_bundled)
    assert label["hard"] or not result["board"]["doubtful"]


def test_english_word_blitz_seldom_earns_a_warning():
    english = [label for label in BLITZ if label["lang"] == "en"]
    assert sum(bool(read(label).unsure) for label in english) <= len(english) / 10


# Model-labelled: the values that differ from the letters' usual ones.
WORDAMENT = {
    "01": {"ve": 12},
    "03": {"at": 6},
    "04": {"u/m": 20},
    "05": {"de-": 12},
    "06": {"-er": 12},
    "07": {"sub-": 12},
}


@each([label for label in BOARDS if label["game"] == "wordament"], quick=3)
def test_wordaments_values(label):
    board, values = (
        read(label).board,
        load_setup("wordament").rules.values["en"] | WORDAMENT.get(label["file"][10:12], {}),
    )
    assert board.values == {cell: values[text] for cell, text in board.tiles()}


# Model-labelled: the words that each picture lists, with the game's points.
LISTED = {
    "01": "tad 7 sod 7 rep 7 rad 7",
    "04": "lugs 29 gun 26 ruga 28 moon 26",
    "05": "pen 7 pet 7 tip 8 pit 8",
    "06": "aha 8 had 9 cheat 18 chi 9",
    "07": "sub 12 jest 15 joust 30 mom 10",
}


@pytest.mark.parametrize("number", mostly_thorough(["07", "01", "04", "05", "06"], quick=1))
def test_words_have_the_points_that_wordament_lists(number):
    scores = {
        word.word: word.score for word in bot.read_image(SHARED / "screenshots" / f"wordament-{number}.jpg").words
    }
    assert " ".join(f"{word} {scores.get(word)}" for word in LISTED[number].split()[::2]) == LISTED[number]


def test_selected_tiles_that_may_hide_a_badge_are_doubtful(wordbot):
    result = wordbot("replay", SHARED / "screenshots" / "ruzzle-02.png", "--json").json
    assert result["board"]["doubtful"] == [[0, 0], [0, 1], [1, 0], [1, 1]]


@each([label for label in BOARDS if label["game"] == "spellcast"], quick=1)
def test_spellcast_deals_ten_gems(label):
    assert len(read(label).board.gems) == 10


@each([label for label in screenshots() if not label["rows"]])
@pytest.mark.parametrize("factor", [1, 2])
def test_screens_with_no_board(label, factor):
    assert read(label, lambda image: zoomed(image, factor)) is None


@each(BLITZ, quick=1)
def test_rescaled_and_resaved(label):
    changes = {
        "45 px": lambda image: zoomed(image, 45 / label["tile"]),
        "170 px": lambda image: zoomed(image, 170 / label["tile"]),
        "JPEG": lambda image: resaved(image, "JPEG", quality=60),
        "45 px JPEG": lambda image: resaved(zoomed(image, 45 / label["tile"]), "JPEG", quality=60),
        "WebP": lambda image: resaved(image, "WEBP"),
        "palette": lambda image: image.quantize().convert("RGB"),
    }
    truth = make_board(label["rows"], label["bonuses"])
    readings = {name: read(label, change) for name, change in changes.items()}
    assert {name: one.board for name, one in readings.items()} == dict.fromkeys(changes, truth)
    assert {one.language.code for one in readings.values()} <= {label["lang"], "en"}
    assert read(label, lambda image: image.convert("L").convert("RGB")).board.rows == truth.rows
