"""Reading boards that Pillow drew, with real Tesseract."""

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from bot.game.board import Board
from bot.game.gamefile import load_rules
from bot.game.languages import load_language
from bot.game.setup import load_setup
from bot.game.typed import parse_board
from bot.vision.letters import marks, tesseract
from bot.vision.letters.glyphs import Glyph
from bot.vision.letters.strip import Strip
from bot.vision.letters.tesseract import Character
from bot.vision.scanner import Scanner
from tests.reference import mostly_thorough, needs_tesseract
from tests.rendering import BADGE_COLOURS, THEMES, Look, decoy_screens, draw_board, random_board, random_case

FONTS = ["DejaVuSans-Bold.ttf", "LiberationSans-Regular.ttf", "LiberationSerif-Bold.ttf", "DejaVuSans.ttf"]
PLAIN = parse_board("rsop eaom hijl qdnt")
DECOYS = decoy_screens()


def read(image, game="wordblitz", lang="en", size=None):
    return Scanner(load_rules(game), load_language(lang), load_setup().dictionary, size).find(np.asarray(image))


@pytest.mark.parametrize("seed", mostly_thorough(range(1000, 1024), quick=6))
def test_boards_in_any_look(seed):
    board, _, image, layout = random_case(seed, FONTS)
    reading = read(image)
    assert reading.board == board
    assert reading.layout.overlays(layout)


@pytest.mark.parametrize("font", FONTS)
def test_tiles_of_several_letters(font):
    board = parse_board("[qu]a[ch]e [de-]io[-er] s[u/m]tn [ing]lrp")
    assert read(draw_board(board, Look(font=font, tile=110, digits=False))[0]).board == board


def test_a_small_j_that_is_little_more_than_a_long_bar_is_no_sure_i():
    image, layout = draw_board(parse_board("etdi atay ibdt gikt"), Look(tile=40, digits=False))
    (x, y), ink = layout.centre((0, 3)), image.getpixel(tuple(map(round, layout.centre((0, 3)))))
    ImageDraw.Draw(image).rectangle((x - 1, y, x + 1, y + 0.3 * layout.tile), ink)
    reading = read(image)
    assert (reading.board[0, 3], reading.doubtful) == ("j", {(0, 3)})


def test_small_letters():
    board = parse_board("bila drem tonq hugs")
    assert read(draw_board(board, Look(small_letters=True, digits=False))[0]).board == board


@pytest.mark.parametrize("font", FONTS[:2])
@pytest.mark.parametrize(
    ("lang", "text"),
    [("es", "ñano esñr tilc duma"), ("pl", "ąćęł ńóśź żazo lcen"), ("el", "αλγω εψηπ ικβμ νχοθ ρυτσ φξζδ")],
)
def test_other_alphabets(font, lang, text):
    board = parse_board(text)
    assert read(draw_board(board, Look(font=font))[0], lang=lang).board == board


def test_a_foreign_letter_is_doubtful_and_earns_a_hint():
    reading = read(draw_board(parse_board("ñano esbr tilc duma"))[0])
    assert reading.doubtful == {(0, 0)}
    assert "--lang es" in reading.hints[0]


@pytest.mark.parametrize("tinted", [False, True])
@pytest.mark.parametrize("colours", [("#3cb371", "#ff7a1a"), ("#c292ff", "#fd3576")], ids=["new", "reused"])
def test_quadruple_badges_of_unknown_colour(colours, tinted):
    names = ["4L", "4W", "2L", "3L", "2W", "3W", "4W", "4L", "2L"]
    board = Board(PLAIN.rows, dict(zip(random.Random(0).sample([c for c, _ in PLAIN.tiles()], 9), names, strict=True)))
    look = Look(badge_colours=BADGE_COLOURS | {"4L": colours[0], "4W": colours[1]}, tinted=tinted)
    assert read(draw_board(board, look)[0]).board == board


def test_badges_mean_what_the_game_says():
    colours = {"DW": "#ffb000", "TW": "#bc0505", "DL": "#10950a"}
    image, _ = draw_board(Board(PLAIN.rows, {(0, 0): "DW", (1, 1): "TW", (2, 2): "DL"}), Look(badge_colours=colours))
    assert read(image, "ruzzle").board.bonuses == {(0, 0): "2W", (1, 1): "3W", (2, 2): "2L"}
    assert (0, 0) not in read(image).board.bonuses
    assert "--game" in read(image).hints[0]


@pytest.mark.parametrize(("label", "lang"), [("2M", "fr"), ("2S", "pl")])
def test_translated_badges(label, lang):
    image, _ = draw_board(Board(PLAIN.rows, {(1, 2): label}), Look(tile=90, badge_colours={label: "#fd3576"}))
    guessed, told = read(image), read(image, lang=lang)
    assert guessed.board.bonuses == told.board.bonuses == {(1, 2): "2W"}
    assert f"--lang {lang}" in guessed.hints[0] and not told.hints


@pytest.mark.parametrize("name", DECOYS)
def test_other_grids_are_no_boards(name):
    assert read(DECOYS[name]) is None


@pytest.mark.parametrize("name", ["calculator", "straight keyboard", "icons"])
def test_the_game_is_chosen_among_several_grids(name):
    screen = Image.new("RGB", (1900, 800), "white")
    screen.paste(DECOYS[name])
    screen.paste(draw_board(PLAIN, Look(tile=50))[0], (1150, 50))
    screen.paste(draw_board(random_board(random.Random(1)), Look(tile=32, theme=THEMES[1]))[0], (1150, 450))
    assert read(screen).board == PLAIN


def test_three_by_three_needs_its_size():
    board = parse_board("str eae dlp")
    image, _ = draw_board(board)
    assert read(image) is None
    assert read(image, size=(3, 3)).board == board


def test_specks_of_any_shape_can_be_judged():
    rng = np.random.default_rng(0)
    for height, width in rng.integers(2, (6, 14), (60, 2)):
        assert marks._parts(Glyph(rng.uniform(0.5, 1, (height, width)).astype(np.float32), 0, 40))


def test_a_smudged_tile_is_doubtful():
    image, layout = draw_board(PLAIN)
    x, y = layout.centre((1, 2))
    ImageDraw.Draw(image).line((x - 16, y - 12, x + 16, y + 14, x - 14, y + 10), "black", 6)
    assert read(image).doubtful == {(1, 2)}


@needs_tesseract
def test_a_clean_board_takes_one_call_and_a_second_look_none(monkeypatch):
    reader = Scanner(load_rules("wordblitz"), load_language("en"))
    calls, read_line = [], tesseract.read_line
    monkeypatch.setattr(tesseract, "read_line", lambda *arguments: calls.append(1) or read_line(*arguments))
    board = parse_board("thne mdae rset hnad")
    frame = np.asarray(draw_board(board)[0])
    assert reader.find((frame * 0.4).astype(np.uint8)).board == reader.find(frame).board == board
    assert len(calls) == 1


def test_a_dropped_or_inserted_letter_never_shifts_the_rest():
    strip = Strip(np.zeros((1, 1), np.uint8), [(0, 20), (30, 50), (60, 80), (90, 110)])
    assert strip.assign([Character("A", 9), Character("C", 71), Character("D", 99)]) == ["A", "", "C", "D"]
    doubled = [Character(*entry) for entry in (("A", 9), ("C", 36), ("c", 45), ("E", 70), ("D", 99))]
    assert strip.assign(doubled) == ["A", "Cc", "E", "D"]
