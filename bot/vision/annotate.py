"""Draw what was read over a picture, so that a user can see what went wrong."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.errors import WordbotError
from bot.game.board import Word
from bot.vision.reader import Reading
from calibration.layout import Pixels

_SURE, _DOUBT, _BONUS, _PATH = "#00a651", "#e5173f", "#1f5fff", "#ff9d00b0"
_LEAST_TILE, _LEAST_WIDTH = 80, 640  # smaller pictures are enlarged, so that the labels can be read
_MOST_SIDE = 4000


def save_annotated(path: Path, frame: Pixels, reading: Reading | None, words: list[Word]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        annotate(frame, reading, words).save(path)
    except OSError as error:
        raise WordbotError(f"Cannot write {path}: {error.strerror}. Choose another folder.") from error


def annotate(frame: Pixels, reading: Reading | None, words: list[Word]) -> Image.Image:
    picture = Image.fromarray(frame)
    caption = "No board found"
    if reading:
        zoom = max(min(_LEAST_TILE / reading.layout.tile, _MOST_SIDE / max(picture.size)), 1)
        picture = picture.resize((round(picture.width * zoom), round(picture.height * zoom)))
        _draw_board(picture, reading, words, zoom)
        best = f"Best: {words[0].word} ({words[0].score})" if words else "No words"
        caption = f"{best}. Doubtful tiles (red): {len(reading.doubtful)}. The strip:"
    width = max(picture.width, _LEAST_WIDTH)
    sheet = Image.new("RGB", (width, picture.height + 120), "white")
    sheet.paste(picture)
    ImageDraw.Draw(sheet).text((12, picture.height + 10), caption, "black", _font(20))
    if reading:
        strip = Image.fromarray(reading.strip)
        strip.thumbnail((width, 80))
        sheet.paste(strip, (0, picture.height + 40))
    return sheet


def _draw_board(picture: Image.Image, reading: Reading, words: list[Word], zoom: float) -> None:
    draw, layout = ImageDraw.Draw(picture, "RGBA"), reading.layout
    half = layout.tile * zoom / 2
    line, font = max(round(half / 18), 2), _font(max(half / 2.4, 10))
    centres = {cell: tuple(value * zoom for value in layout.centre(cell)) for cell in layout.cells()}
    if words:
        draw.line([centres[cell] for cell in words[0].path], _PATH, 2 * line, joint="curve")
        draw.circle(centres[words[0].path[0]], 4 * line, _PATH)
    for cell, (x, y) in centres.items():
        colour = _DOUBT if cell in reading.doubtful else _SURE
        draw.rectangle((x - half, y - half, x + half, y + half), outline=colour, width=line)
        letters = reading.board[cell].upper() + "?" * (cell in reading.doubtful)
        labels = [(letters, x - half + 2 * line, "ls", colour)]
        if bonus := reading.board.bonuses.get(cell):
            labels.append((bonus, x + half - 2 * line, "rs", _BONUS))
        for text, at, anchor, fill in labels:
            left, top, right, bottom = draw.textbbox((at, y + half - 2 * line), text, font, anchor)
            draw.rectangle((left - line, top - line, right + line, bottom + line), fill)
            draw.text((at, y + half - 2 * line), text, "white", font, anchor)


def _font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in ("DejaVuSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf"):  # Pillow's own lacks accents and Greek
        try:
            return ImageFont.truetype(name, size)
        except OSError:
            continue
    return ImageFont.load_default(size)
