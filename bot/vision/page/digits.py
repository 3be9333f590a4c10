"""Tell by its shape which digit a glyph is, and whether it is one at all."""

from functools import lru_cache
from string import ascii_letters, digits
from typing import NamedTuple

import cv2
import numpy as np

from bot.vision.letters.glyphs import Ink
from bot.vision.letters.shapes import likeness_among, trimmed

DOUBT = "?"
_CHARACTERS = digits + ascii_letters + "/+%#"
_READ_HEIGHT = 40  # pixels; smaller glyphs are enlarged to this
_HALO, _SOLID = 0.1, 0.8  # of a glyph's contrast
_DIGIT_WIDTH, _WIDEST = 0.72, 1.0  # of its height
_CONVEX = 0.9  # of its outline: a bar, or the hole in a digit
_LIKE = 0.8  # the least likeness of a digit
_GLYPH_LEAD, _RUN_LEAD = 0.07, 0.02  # by how much a letter may be liker: in one glyph, and on average
_DIGIT_LEAD = 0.008  # over the next likest digit


class Guess(NamedTuple):
    digits: str  # several where they touch, and none for a sign
    other: str  # the likest letter or sign
    other_lead: float = 1  # by how much that is liker
    is_bar: bool = False

    @property
    def may_be_digit(self) -> bool:
        return self.other_lead < _GLYPH_LEAD


def are_digits(run: list[Guess]) -> bool:
    """An O or an S alone is much like a digit, so neighbours are judged together."""
    is_likely = sum(guess.other_lead for guess in run) < _RUN_LEAD * len(run)
    return is_likely and all(guess.may_be_digit for guess in run) and not all(guess.is_bar for guess in run)


@lru_cache(maxsize=4096)  # a page draws a glyph alike each time
def guess_glyph(data: bytes, shape: tuple[int, int]) -> Guess:
    """From the grey levels by which it stands out."""
    contrast, scale = np.frombuffer(data, np.uint8).reshape(shape).astype(np.float32), max(_READ_HEIGHT / shape[0], 1)
    large = cv2.resize(contrast / contrast.max(), None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    ink = trimmed(((large - _HALO) / (_SOLID - _HALO)).clip(0, 1).astype(np.float32))
    guess, (height, width) = _guess(ink), ink.shape
    if width > _WIDEST * height and guess.other != "%":  # which would part into a 9 and a 6
        count = max(round(width / height / _DIGIT_WIDTH), 2)
        parts = [_guess(trimmed(part)) for part in np.hsplit(ink, _cuts(ink, count))]
        if (lead := max(part.other_lead for part in parts)) < min(guess.other_lead, 0):
            return Guess("".join(part.digits or part.other for part in parts), guess.other, lead)
    return guess


def _cuts(ink: Ink, count: int) -> list[int]:
    """The thinnest places near those that would part touching digits evenly."""
    columns, reach = ink.sum(axis=0), ink.shape[1] // (4 * count)
    starts = (ink.shape[1] * index // count - reach for index in range(1, count))
    return [start + int(columns[start : start + 2 * reach + 1].argmin()) for start in starts]


def _guess(ink: Ink) -> Guess:
    scores, solid = likeness_among(ink, _CHARACTERS), (ink > 0.5).astype(np.uint8)
    second, digit = sorted(digits, key=scores.__getitem__)[-2:]
    other = max(_CHARACTERS[len(digits) :], key=scores.__getitem__)
    if other == "/" and scores[other] > scores[digit]:
        return Guess("", other)
    if solid.any():
        outline = cv2.fillConvexPoly(np.zeros_like(solid), cv2.convexHull(cv2.findNonZero(solid)), (1,))
        if solid.sum() > _CONVEX * outline.sum():
            return Guess("1", "l", 0 if ink.shape[1] < _DIGIT_WIDTH / 2 * len(ink) else 1, is_bar=True)
    lead = scores[other] - scores[digit] if scores[digit] > _LIKE else 1
    return Guess(digit if scores[digit] - scores[second] > _DIGIT_LEAD else DOUBT, other, lead)
