"""Stitch glyphs into one line for Tesseract, and hand its characters back by position."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from bot.vision.letters.glyphs import Glyph
from bot.vision.letters.tesseract import Character
from calibration.layout import Pixels

LINE_HEIGHT, GAP = 32, 8


@dataclass(frozen=True)
class Strip:
    image: Pixels  # grey, dark on white
    slots: list[tuple[int, int]]  # each glyph's left and right

    def assign(self, characters: Sequence[Character]) -> list[str]:
        """The text read in each slot: none where a letter was dropped, two where one was inserted."""
        lefts, rights = np.array(self.slots).T
        places = [int(np.argmin(np.maximum(lefts - x, x - rights))) for _, x in characters]
        # Tesseract's boxes drift by up to a character, so a full count near its slots is taken in order.
        if len(places) == len(self.slots) and all(abs(place - n) <= 1 for n, place in enumerate(places)):
            places = list(range(len(places)))
        texts = [""] * len(self.slots)
        for place, character in zip(places, characters, strict=True):
            texts[place] += character.text
        return texts


def stitch(glyphs: Sequence[Glyph], line_height: int = LINE_HEIGHT, gap: int = GAP) -> Strip:
    margin = line_height * 3 // 4
    inks, tops = [], []
    for glyph in glyphs:
        scale = min(line_height / glyph.line, 1.6 * line_height / len(glyph.ink))
        size = max(round(glyph.ink.shape[1] * scale), 1), max(round(glyph.ink.shape[0] * scale), 1)
        inks.append(cv2.resize(glyph.ink, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC))
        tops.append(int(np.clip(margin - round(glyph.rise * scale), 0, line_height + 2 * margin - size[1])))
    canvas = np.zeros((line_height + 2 * margin, sum(ink.shape[1] + gap for ink in inks) + 2 * margin))
    slots, left = [], margin
    for ink, top in zip(inks, tops, strict=True):
        right = left + ink.shape[1]
        canvas[top : top + len(ink), left:right] = ink
        slots.append((left, right))
        left = right + gap
    crisp = ((canvas - 0.2) / 0.6).clip(0, 1)
    return Strip((255 * (1 - crisp)).astype(np.uint8), slots)
