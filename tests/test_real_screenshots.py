"""Screenshots of six real games, against model-made labels."""

import numpy as np
import pytest
from PIL import Image

from bot.game.gamefile import load_rules
from bot.vision import tesseract
from bot.vision.scanner import Scanner
from tests.reference import make_board, mostly_thorough, needs_reference, needs_tesseract, screenshots
from tests.rendering import resaved

pytestmark = needs_reference
BOARDS = [label for label in screenshots() if label["rows"]]
BLITZ = [label for label in BOARDS if label["game"] == "wordblitz" and not label["hard"]]


def each(labels, quick=99):
    return pytest.mark.parametrize("label", mostly_thorough(labels, quick), ids=[label["file"] for label in labels])


def read(label, change=lambda image: image):
    rules = load_rules("ruzzle" if label["game"] == "ruzzle" else "wordblitz")
    return Scanner(rules, None).find(np.asarray(change(Image.open(label["path"]).convert("RGB"))))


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
        if label["game"] in ("wordblitz", "ruzzle"):
            assert reading.board.bonuses == truth.bonuses, label["file"]
        right += [label] * (not wrong)
        doubted += [label] * bool(not wrong and reading.doubtful)
    print(f"{len(right)} of {len(BOARDS)} right, {len(doubted)} of them with a doubt")
    assert sum(label["hard"] for label in right) >= 7
    assert len(doubted) <= len(right) / (10 if has_tesseract else 5)


@each(sorted(BOARDS, key=lambda label: label["lang"] == "en"), quick=8)
def test_word_blitz_is_solved_in_its_language_and_other_games_stay_english(label, wordbot):
    expected = label["lang"] if label["game"] == "wordblitz" else "en"
    replayed = wordbot("replay", label["path"], "--json")
    assert replayed.json["lang"] == expected and (expected == label["lang"] or "Unsure" in replayed.err)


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
    assert {name: read(label, change).board for name, change in changes.items()} == dict.fromkeys(changes, truth)
    assert read(label, lambda image: image.convert("L").convert("RGB")).board.rows == truth.rows
