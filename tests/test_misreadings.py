"""Kinds of picture that are easy to misread. Each must be read rightly, with its doubts, or not at all."""

import random

import numpy as np
import pytest
from PIL import ImageDraw, ImageFont

from bot.game.board import Board, neighbours
from bot.game.setup import load_setup
from bot.game.typed import parse_board
from bot.vision.pictures import open_picture
from bot.vision.scanner import Scanner
from tests.reference import SHARED, mostly_thorough, needs_reference, needs_tesseract
from tests.rendering import LETTERS, THEMES, Look, draw_board, resaved

pytestmark = needs_tesseract
FONTS = [
    f"{family}.ttf" for family in ("DejaVuSans", "DejaVuSans-Bold", "LiberationSans-Regular", "LiberationSans-Bold")
]
FONTS += ["OpenSans-Regular.ttf", "OpenSans-Bold.ttf", "LiberationSerif-Regular.ttf"]
WITH_QU = parse_board("bela st[qu]i nore gamp")


def look_of(rng, **fields):
    return Look(font=rng.choice(FONTS), theme=rng.choice(THEMES), digits=False, **fields)


def wide_qu(rng):
    look = look_of(rng, tile=rng.randint(24, 70), stretch=rng.choice([1, 1, 2, 4]), letter=rng.uniform(0.55, 0.8))
    image, layout = draw_board(WITH_QU, look)
    (x, y), width, draw = layout.centre((1, 2)), look.tile * look.stretch, ImageDraw.Draw(image)
    draw.rectangle((x - width / 2 + 3, y - look.tile / 2 + 3, x + width / 2 - 3, y + look.tile / 2 - 3), look.theme[1])
    font = ImageFont.truetype(look.font, look.letter * look.tile)
    font = font.font_variant(size=font.size * min(1.1 * width / font.getlength("QU"), 1))
    draw.text((x, y - font.getbbox("H", anchor="ls")[1] / 2), "QU", look.theme[2], font, anchor="ms")
    return WITH_QU, image


def small_i(rng):
    board = parse_board("tila nier delb hsia")
    image = draw_board(
        board, look_of(rng, tile=rng.randint(22, 44), letter=rng.uniform(0.4, 0.55), small_letters=True)
    )[0]
    return board, resaved(image, "JPEG", quality=70) if rng.random() < 0.5 else image


def drawn_line(rng):
    board, look = parse_board("tfpa ebrl hdkn tfes"), look_of(rng, tile=rng.randint(50, 90))
    (image, layout), path = draw_board(board, look), [(rng.randrange(4), rng.randrange(4))]
    for _ in range(rng.randint(1, 3)):
        path.append(rng.choice([cell for cell in neighbours((4, 4))[path[-1]] if cell not in path]))
    colour, width = rng.choice(["#ff0000", "#fec65b", "#00a000", "#2060ff"]), round(look.tile * rng.uniform(0.04, 0.2))
    ImageDraw.Draw(image).line(list(map(layout.centre, path)), colour, width, joint="curve")
    return board, image


def sparse(rng):
    side = rng.randint(6, 8)
    rows = [[rng.choice(LETTERS) * (rng.random() < 0.42) for _ in range(side)] for _ in range(side)]
    rows[0][0] = rows[-1][-1] = "e"
    board = Board(tuple(map(tuple, rows)))
    return board, draw_board(board, look_of(rng, tile=50))[0]


def read(image):
    return Scanner.for_setup(load_setup(None, "en")).find(np.asarray(image))


@pytest.mark.parametrize("first", mostly_thorough([0, 6, 12, 18], quick=1))
@pytest.mark.parametrize("kind", [wide_qu, small_i, drawn_line, sparse])
def test_no_tile_is_wrong_in_silence(kind, first):
    for seed in range(first, first + 6):
        board, image = kind(random.Random(seed))
        if reading := read(image):
            assert reading.board.size == board.size and not reading.board.bonuses, seed
            assert {
                cell for cell in reading.layout.places() if reading.board[cell] != board[cell]
            } <= reading.doubtful, seed
        assert reading or kind is not wide_qu, seed


@needs_reference
def test_qu_on_wide_low_tiles():
    assert read(open_picture(SHARED / "cases" / "misread" / "qu-oblong.png")).board == WITH_QU
