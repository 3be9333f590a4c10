"""Draws a scene in a game's look."""

import colorsys
import math
import random
from functools import cache, lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from bot.game.board import adjacent
from tests.simulated.forms import controls_of
from tests.simulated.page import ENDINGS, PITCH, SCREEN, TILE

_PAD = 6
_VERDICTS = (None, (123, 227, 123), (244, 224, 77))
_POWERS = ((255, 70, 130), (60, 200, 255), (255, 190, 40), (150, 90, 255))
_ACCENT, _TINT, _GREY = (255, 130, 50), (90, 220, 160), (128, 128, 128)
_STYLE = cv2.FONT_HERSHEY_DUPLEX
rgb = cache(ImageColor.getrgb)


class Sprite(NamedTuple):
    letter: str
    face: tuple
    ink: tuple
    edge: tuple
    scale: float = 1
    tilt: int = 0


@lru_cache(maxsize=4096)
def mix(one, other, share):
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True)) if share else one


class Painter:
    def __init__(self, traits, tile_width):
        self.traits, self.width = traits, tile_width
        self.page, face, self.ink = map(rgb, traits.theme)
        self.face = self.page if traits.tiles == "none" else face
        if traits.tiles == "none":
            self.ink = _legible_on(self.page)
        self.blank = np.full((*SCREEN[::-1], 3), self.page, np.uint8)
        self.scene = self.plan = self.picture = None

    def paint(self, scene):
        if scene is not self.scene:
            self.scene, plan = scene, self.lay_out(scene)
            if plan != self.plan:
                self.plan, self.picture = plan, self.draw(scene, *plan)
        return self.picture

    def lay_out(self, scene):
        """All that the picture depends on, so that a scene which looks the same is not drawn again."""
        traits, age, levels = self.traits, scene.at - scene.since, dict(scene.levels)
        shown = scene.answers if traits.after and scene.phase not in ENDINGS else ()
        answers = [(scene.at - one.at, one) for one in shown if scene.at - one.at < 1]
        stained = {cell for one in shown for cell in one.path} if traits.after == "stay" else ()
        blitz = [(since, len(one.path)) for since, one in answers if traits.after == "blitz"]
        shaking = any(since < 0.3 and length >= 7 for since, length in blitz)
        shake = round(3 * math.sin(scene.at * 60)) if shaking else 0
        tiles, drops = [], dict(scene.drops)
        for cell, letter in scene.board.tiles() if scene.phase != "results" else ():
            sprite, (x, y) = self.sprite(scene, cell, letter, levels.get(cell, 0)), scene.layout.centre(cell)
            y -= PITCH * drops.get(cell, 0)
            if cell in stained and cell not in levels:
                sprite = _tinted(sprite, _TINT, 0.4)
            for since, answer in answers:
                if (cell in answer.path and since < 0.6) or (answer.is_power and blitz):
                    sprite, shift = self.answered(sprite, cell, since, answer, levels.get(cell, 0))
                    x += shift
            if scene.phase == "fall":
                falling = max(age - random.Random(str((traits.seed, cell))).uniform(0, 0.5), 0) / 0.5
                sprite, y = sprite._replace(tilt=round(9 * min(falling, 1)) * 10), min(y + 520 * falling**2, 999)
            if y > scene.layout.first[1] - PITCH:
                tiles.append((sprite, round(x) + shake, round(y + traits.sink * levels.get(cell, 0))))
        line = scene.path or next((one.path for _, one in answers[-1:] if one.is_power and blitz), ())
        labels = [one.path[-1] for since, one in answers if traits.after == "label" and since < 0.5]
        praise = any(length >= 5 for _, length in blitz)
        veil = {"countdown": 0.6, "modal": 0.5 * min(age / 0.15, 1), "review": 0.3}.get(scene.phase, 0)
        form = controls_of(traits, scene), scene.has_caret and (scene.at - scene.typed_at) % 1 < 0.5
        texts = (*scene.figures, *[(scene.board.spell(scene.path).upper(), 30, 84, 14, "lm")] * traits.spells_word)
        return tiles, line, labels, praise, veil, scene.phase, form, texts

    def sprite(self, scene, cell, letter, level):
        traits, face, ink = self.traits, self.face, self.ink
        if traits.tiles == "vowels" and letter in "aeiou":
            face, ink = ink, face
        if traits.evolves and (turns := int((scene.at + sum(cell) * 1.3 + cell[0]) / 5)):
            light = 0.75 if sum(ink) < 380 else 0.3
            face = tuple(round(255 * part) for part in colorsys.hls_to_rgb(turns * 0.19 + cell[1] * 0.3, light, 0.8))
        if cell == scene.hover:
            face = mix(face, _GREY, 0.2)
        if traits.greys_out and scene.path and cell not in scene.path and not adjacent(cell, scene.path[-1]):
            face, ink = mix(face, _GREY, 0.3), mix(ink, face, 0.6)
        if scene.phase == "review" and cell in scene.answers[0].path:
            face, ink = ink, face
        if traits.fill and level:
            held = (traits.verdict_colours and _VERDICTS[scene.verdict]) or rgb(traits.fill)
            held = _VERDICTS[1] if traits.tip_colour and (cell,) == scene.path[-1:] else held
            face, ink = mix(face, held, level), mix(ink, _legible_on(held), level)
        edge = mix(face, _ACCENT, level) if traits.outline else face
        return Sprite(letter, face, ink, edge, round(1 + (traits.grow - 1) * level, 2))

    def answered(self, sprite, cell, since, answer, level):
        """The sprite under one word's effects, and its shift. A press mostly covers their colours."""
        after, is_in, colour, share, shift = self.traits.after, cell in answer.path, _TINT, 0, 0
        if after == "flash" and is_in:
            share = max(1 - since / 0.25, 0)
        elif after == "blitz" and answer.is_power and is_in:
            colour, share = _POWERS[int(answer.at * 1000) % 4], min(max((0.6 - since) / 0.2, 0), 1)
            sprite = sprite._replace(scale=round(1 + 0.15 * share, 2))
        elif after == "blitz" and answer.is_power:
            wave = math.sin(math.pi * min(max(since - 0.1 * math.dist(cell, answer.path[0]), 0) / 0.5, 1))
            sprite, shift = sprite._replace(tilt=round(3 * wave)), 2 * wave
        elif after == "blitz" and is_in and len(answer.path) >= 5 and since < 0.5:
            share = 0.5
        return _tinted(sprite, colour, round(share * (1 - 0.85 * level if self.traits.fill else 1), 1)), shift

    def draw(self, scene, tiles, line, labels, praise, veil, phase, form, texts):
        picture, layout = self.blank.copy(), scene.layout
        for text in texts if phase != "results" else ():
            _write(picture, *text, self.page)
        for role, box, text in form[0]:
            place = picture[box.top : box.top + box.height, box.left : box.left + box.width]
            place[:] = _control(role, box[2:], text, self.traits.prompt, form[1], self.page)
        points = np.array([layout.centre(cell) for cell in line], np.int32)
        if self.traits.line == "under" and len(line) > 1:
            cv2.polylines(picture, [points], False, _ACCENT, 6)
        for sprite, x, y in tiles:
            pixels, mask = _render(sprite, self.width, self.page)
            target = picture[y - TILE // 2 - _PAD :, x - self.width // 2 - _PAD :][: mask.shape[0], : mask.shape[1]]
            if target.size:
                cv2.copyTo(pixels[: len(target)], mask[: len(target)], target)
        if self.traits.line == "over" and len(line) > 1:
            cv2.polylines(picture, [points], False, _ACCENT, 2 + self.traits.seed % 3, cv2.LINE_AA)
        for x, y in (map(round, layout.centre(cell)) for cell in labels):
            cv2.rectangle(picture, (x - 13, y - 7), (x + 13, y + 7), (30, 30, 40), -1)
            cv2.putText(picture, "+40", (x - 12, y + 4), _STYLE, 0.3, _TINT)
        left, top = map(round, layout.first)
        for colour, weight in (((15, 90, 100), 5), ((255, 255, 255), 2)) if praise else ():
            cv2.putText(picture, "Superb!", (left - 8, top + PITCH + 6), _STYLE, 1.25, colour, weight, cv2.LINE_AA)
        if veil:
            picture = cv2.convertScaleAbs(picture, alpha=1 - veil)
        if phase in ("popup", "results") or (phase == "modal" and self.traits.seed % 2):
            shade = ((255, 255, 255), self.page, self.face, (60, 60, 200))[self.traits.seed // 2 % 4]
            (x, y), corner = (map(round, layout.centre(place)) for place in ((0.4, 0.4), (2.6, 2.6)))
            cv2.rectangle(picture, (x, y), tuple(corner), shade, -1)
            cv2.putText(picture, "Rate us", (x + 8, y + 22), _STYLE, 0.55, _legible_on(shade))
            if phase == "results" and self.traits.shows_result:
                _write(picture, str(scene.score), x + 50, y + 60, 28, "mm", shade)
        return picture


def _write(picture, text, x, y, size, anchor, page):
    pixels = _text(text, size, page)
    left, top = max(x - pixels.shape[1] // 2 * (anchor == "mm"), 0), y - len(pixels) // 2
    place = picture[top : top + len(pixels), left : left + pixels.shape[1]]
    place[:] = pixels[:, : place.shape[1]]


@lru_cache(maxsize=1024)
def _text(text, size, page):
    font = _font(size)
    image = Image.new("RGB", (round(font.getlength(text)) + 2, size + 2), page)
    ImageDraw.Draw(image).text((1, size / 2 + 1), text, _legible_on(page), font, anchor="lm")
    return np.asarray(image)


@cache
def _font(size):
    return ImageFont.truetype("DejaVuSans.ttf", size)


@lru_cache(maxsize=4096)
def _tinted(sprite, colour, share):
    face = mix(sprite.face, colour, share)
    return sprite._replace(face=face, edge=face if sprite.edge == sprite.face else sprite.edge)


@lru_cache(maxsize=1024)
def _control(role, size, text, prompt, shows_caret, page):
    image, font = Image.new("RGB", size, page), ImageFont.truetype("DejaVuSans.ttf", 14)
    draw, middle = ImageDraw.Draw(image), size[1] / 2
    face = {"box": (255, 255, 255), "line": page}.get(role, (40, 90, 200))
    if role != "line":
        draw.rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), 5, face, _GREY)
    if role == "box":
        draw.text((6, middle), text or prompt, _legible_on(face) if text else _GREY, font, anchor="lm")
        caret = 6 + font.getlength(text)
        draw.line((caret, 6, caret, 24), _legible_on(face)) if shows_caret else None
    else:
        draw.text((size[0] / 2, middle), text, _legible_on(face), font, anchor="mm")
    return np.asarray(image)


def _legible_on(colour):
    return (10, 10, 10) if 0.3 * colour[0] + 0.6 * colour[1] + 0.1 * colour[2] > 130 else (255, 255, 255)


@lru_cache(maxsize=4096)
def _render(sprite, width, page):
    weights = _shape(sprite.letter, width, sprite.scale, sprite.tilt)
    colours = np.array([page, sprite.edge, sprite.face, sprite.ink], np.float32)
    return (weights @ colours).round().astype(np.uint8), (weights[..., 0] < 0.99).astype(np.uint8)


@cache
def _shape(letter, width, scale, tilt):
    """For each pixel, its shares of page, edge, face and ink."""
    size = width + 2 * _PAD, TILE + 2 * _PAD
    layers = [Image.new("L", size) for _ in range(3)]
    for layer, inset in zip(layers, (_PAD, _PAD + 3), strict=False):
        ImageDraw.Draw(layer).rounded_rectangle((inset, inset, size[0] - inset - 1, size[1] - inset - 1), 5, 255)
    font = ImageFont.truetype("DejaVuSans-Bold.ttf", TILE // 2)
    ImageDraw.Draw(layers[2]).text((size[0] / 2, size[1] / 2), letter.upper(), 255, font, anchor="mm")
    warp = cv2.getRotationMatrix2D(((size[0] - 1) / 2, (size[1] - 1) / 2), tilt, scale)
    tile, face, ink = (cv2.warpAffine(np.asarray(layer, np.float32) / 255, warp, size) for layer in layers)
    return np.stack([1 - tile, tile - face, face - ink, ink], axis=2)
