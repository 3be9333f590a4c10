"""Whole screens drawn with Pillow: boards as other games draw them, among neighbours, and desktops with no game."""

import random
from dataclasses import replace
from functools import cache

from PIL import Image, ImageColor, ImageDraw, ImageFont

from tests.rendering import LETTERS, THEMES, Look, decoy_screens, draw_board, draw_tile, random_board, resaved

KINDS = ("no tiles", "faint", "mixed colours", "ruled", "oblong", "large", "beside text", "score boxes", "spare tile")
_ICONS = "★☂☎☺♞♫⚑⚙✈✉✂❄♥☀☕⚡●■▲"
_TEXT_FONTS = ["DejaVuSans.ttf", "LiberationSerif-Regular.ttf", "LiberationSans-Bold.ttf", "DejaVuSansMono.ttf"]


def varied_case(seed, fonts):
    """A board of the kind that the seed gives, with tiles of 40 to 100 px, on a busy desktop."""
    rng, kind = random.Random(seed), KINDS[seed % len(KINDS)]
    size = rng.choice([(4, 4)] * 4 + [(5, 5)] * 3 + [(4, 5), (6, 6), (8, 6)])
    size = (rng.randint(11, 20), rng.randint(6, 20)) if kind == "large" else size
    look = _look(kind, Look(rng.choice(fonts), rng.choice(THEMES), letter=rng.uniform(0.35, 0.62)), rng)
    tile = max(40, min(rng.randint(40, 100), int(900 / (max(size) * (1 + look.gap)))))
    look = replace(look, tile=tile, gap=min(look.gap, 1040 / (size[0] * tile) - 1))
    board = random_board(rng, *size)
    picture, layout = draw_board(board, replace(look, screen=(1920, 1080)), seed)
    (x0, y0), (x1, y1), (across, down) = layout.first, layout.last, layout.pitch
    # A panel that ends just past the tiles, or a whole window.
    spare = 0.55 if kind == "beside text" else rng.choice([0.6, 1, 1.7])
    panel = tuple(map(round, (x0 - spare * across, y0 - spare * down, x1 + spare * across, y1 + spare * down)))
    screen = desktop(seed, with_grids=False)
    if kind == "beside text":
        _document(screen, (panel[0] - 300, panel[1] - 200, panel[2] + 300, panel[3] + 200), rng)
    screen.paste(picture.crop(panel), panel[:2])
    if kind == "score boxes":
        row = rng.choice([-1, size[0]])
        for column in rng.choice([[0], [0, size[1] - 1], range(size[1])]):
            _add_tile(screen, layout, (row, column), rng.choice(["0", "0", "8", "12", "1:20", "305"]), look, rng)
    if kind == "spare tile":
        _add_tile(screen, layout, (rng.randrange(size[0]), rng.choice([-1, size[1]])), rng.choice(LETTERS), look, rng)
    return board, kind, look, resaved(screen, "JPEG", quality=75) if rng.random() < 0.15 else screen, layout


def _look(kind, look, rng):
    page, face, ink = look.theme
    plain = replace(look, digits=False, gap=rng.choice([0, 0, 0.05]), corner=0)
    if kind == "no tiles":
        return replace(plain, theme=(face, face, ink), gap=rng.uniform(0, 0.4))
    if kind == "faint":
        return replace(plain, theme=(face, face, ink), faces=tuple(_blend(face, ink, share) for share in (0.02, 0.04)))
    if kind == "mixed colours":
        pale = sum(ImageColor.getrgb(ink)) > 400
        colours = ("#1b6d9c", "#9c2f2f", "#2a2a2a", "#166534") if pale else ("#78c8f5", "#f7998d", "#e9e8e5", "#ff432f")
        return replace(plain, theme=(page, face, "#ffffff" if pale else "#181818"), faces=colours)
    if kind == "ruled":
        return replace(plain, theme=(face, face, ink), gap=0, rule=_blend(face, ink, rng.uniform(0.2, 1)))
    if kind == "oblong":
        rule = rng.choice([None, _blend(face, ink, 0.5)])
        return replace(look, stretch=rng.uniform(1.3, 2.4), digits=False, gap=0 if rule else 0.12, corner=0, rule=rule)
    return replace(look, gap=rng.choice([0.04, 0.12, 0.2]), digits=rng.random() < 0.5)


def _blend(one, other, share):
    pairs = zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True)
    return tuple(round(a + (b - a) * share) for a, b in pairs)


def _add_tile(screen, layout, cell, text, look, rng):
    (x, y), reach = layout.centre(cell), layout.pitch[0] / 2
    ImageDraw.Draw(screen).rectangle((x - reach, y - reach, x + reach, y + reach), look.theme[0])
    tile = draw_tile(text, None, replace(look, digits=False), rng)
    screen.paste(tile, (round(x - tile.width / 2), round(y - tile.height / 2)), tile)


def desktop(seed, with_grids=True, size=(1920, 1080)):
    """Windows of prose, code, icons and numbers; with `with_grids`, also a grid of keys or cells that is no game."""
    rng = random.Random(seed)
    patches = Image.frombytes("RGB", (16, 9), rng.randbytes(16 * 9 * 3))
    screen = patches.resize(size, Image.Resampling.BILINEAR)
    for draw_window in rng.choices([_document, _document, _icons, _figures], k=5):
        x, y = rng.randrange(-200, size[0] - 200), rng.randrange(-100, size[1] - 200)
        draw_window(screen, (x, y, x + rng.randint(350, 800), y + rng.randint(250, 600)), rng)
    if with_grids:
        grid = rng.choice(_grids())
        grid = grid.resize([round(side * zoom) for zoom in [rng.uniform(0.6, 1.2)] for side in grid.size])
        screen.paste(grid, (rng.randrange(size[0] - 700), rng.randrange(300)))
    return screen


@cache
def _grids():
    return list(decoy_screens().values())


def _window(box, rng):
    paper, ink = rng.choice([("#ffffff", "#202020"), ("#f3f3f3", "#000000"), ("#1e1e1e", "#d4d4d4")])
    window = Image.new("RGB", (round(box[2] - box[0]), round(box[3] - box[1])), paper)
    return window, ImageDraw.Draw(window), ink


def _document(screen, box, rng):
    window, draw, ink = _window(box, rng)
    font = ImageFont.truetype(rng.choice(_TEXT_FONTS), rng.randint(12, 26))
    shout = str.upper if rng.random() < 0.2 else str
    for y in range(6, window.height, round(font.size * rng.uniform(1.15, 1.7))):
        words = ("".join(rng.choices(LETTERS, k=rng.randint(1, 8))) for _ in range(window.width // font.size // 2))
        draw.text((8, y), shout(" ".join(words)), ink, font)
    screen.paste(window, tuple(map(round, box[:2])))


def _icons(screen, box, rng):
    window, draw, ink = _window(box, rng)
    pitch, is_labelled = rng.randint(40, 110), rng.random() < 0.5
    font, small = (ImageFont.truetype("DejaVuSans.ttf", size) for size in (pitch // 2, 11))
    for x in range(pitch // 2, window.width, pitch):
        for y in range(pitch // 2, window.height, pitch):
            draw.text((x, y), rng.choice(_ICONS), tuple(rng.randbytes(3)), font, anchor="mm")
            draw.text((x, y + 0.4 * pitch), f"file{rng.randrange(20)}" * is_labelled, ink, small, anchor="mm")
    screen.paste(window, box[:2])


def _figures(screen, box, rng):
    window, draw, ink = _window(box, rng)
    font, highest = ImageFont.truetype(rng.choice(_TEXT_FONTS), rng.randint(13, 24)), rng.choice([2, 10, 100])
    for x in range(30, window.width, round(font.size * rng.uniform(2, 5))):
        for y in range(20, window.height, 2 * font.size):
            draw.text((x, y), str(rng.randrange(highest)), ink, font, anchor="mm")
    screen.paste(window, box[:2])
