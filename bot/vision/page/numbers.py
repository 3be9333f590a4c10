"""Find and read the whole numbers in a picture, such as a score. Times, decimals and gains like +40 are left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import cv2
import numpy as np

from bot.vision.page.digits import DOUBT, Guess, are_digits, guess_glyph
from calibration.layout import Box, Pixels

_LEAST_CONTRAST = 24  # grey levels
_INK = 0.45  # of the strongest contrast nearby
_LOWEST, _TALLEST = 7, 160  # a digit's height in pixels
_INKED_RIM = 0.2  # of a number's outline; with more it is only the space between glyphs
# In heights of a digit.
_ASKEW, _SPACE, _REACH, _LONGEST_GLYPH, _TALLEST_NEIGHBOUR = 0.13, 0.36, 1.4, 4.5, 2.5
_LEAST_ROOM, _LARGEST_DOT = 0.55, 0.4
# A line is spelt with digits, ? for a doubtful digit, letters, signs, and a dot for each part of a comma or colon.
_DIGITS = r"\d{1,3}(?:(?:\. ?| )\d{3})+|\d+(?: \d(?!\d))*"
_NUMBER = re.compile(
    rf"(?:(?<!\S)(?<![\d?/-] )(?<!(?<!\S)\+ )(?<![\d?]\. )(?<![\d?]\.\. )|(?<=[A-Za-z]\.\.))(?P<value>-?(?:{_DIGITS}))"
    rf"(?:(?: ?/ ?| [oO][A-Za-z] )(?P<total>{_DIGITS}))?(?! ?[\d?/]| \.)(?=\s|p)"
)


@dataclass(frozen=True)
class Number:
    value: int
    total: int | None  # as in 12/229
    box: Box  # of the value's digits
    ink: int  # their grey level


class _Glyph(NamedTuple):
    box: Box
    label: int


def find_numbers(pixels: Pixels, area: Box, stroke: int) -> Iterator[Number | None]:
    """`pixels` show `area`, with no stroke wider than `stroke`. None follows each glyph, so that a caller may pause."""
    grey, kernel = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.ones((stroke | 1, stroke | 1), np.uint8)
    for polarity in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT):
        glyphs, seen = _Glyphs(grey, cv2.morphologyEx(grey, polarity, kernel), kernel), list[Box]()
        for model, line in glyphs.lines():
            guessed = []
            for guess in glyphs.guesses(line, model):
                guessed.append(guess)
                yield None
            for value, total, box in _numbers(guessed, model):
                if not any(map(box.meets, seen)) and (ink := glyphs.ink_of(box)) is not None:
                    seen.append(box)
                    yield Number(value, total, box._replace(left=area.left + box.left, top=area.top + box.top), ink)


class _Glyphs:
    """The light glyphs of a picture, or the dark ones."""

    def __init__(self, grey: np.ndarray, contrast: np.ndarray, kernel: np.ndarray) -> None:
        self._grey, self._contrast = grey, contrast
        least = np.maximum(cv2.convertScaleAbs(cv2.dilate(contrast, kernel), alpha=_INK), _LEAST_CONTRAST)
        _, self._labels, stats, _ = cv2.connectedComponentsWithStats((contrast > least).astype(np.uint8))
        self._boxes = stats[:, :4] * (np.arange(len(stats)) > 0)[:, None]

    def lines(self) -> Iterator[tuple[Box, list[_Glyph]]]:
        """Each glyph that may be a digit, with the run of glyphs that stand level with it, left to right."""
        left, top, width, height = self._boxes.T
        is_free = (height >= _LOWEST) & (height <= _TALLEST) & (width < _LONGEST_GLYPH * height)
        is_free &= (top > 0) & (top + height < len(self._grey))
        for label in np.flatnonzero(is_free).tolist():
            model = Box(*self._boxes[label].tolist())
            if not is_free[label] or self.ink_of(model) is None:
                continue
            is_level = (top < model.top + model.height) & (top + height > model.top + _ASKEW * model.height)
            is_level &= (height < _TALLEST_NEIGHBOUR * model.height) & (width < _LONGEST_GLYPH * model.height)
            level = np.flatnonzero(is_level)[np.argsort(left[is_level])]
            gaps = left[level][1:] - np.maximum.accumulate((left + width)[level])[:-1]
            run = next(run for run in np.split(level, np.flatnonzero(gaps > _REACH * model.height) + 1) if label in run)
            line = [_Glyph(Box(*self._boxes[one].tolist()), one) for one in run.tolist()]
            is_free[[glyph.label for glyph in line if _is_as_tall(glyph.box, model)]] = False
            yield model, line

    def guesses(self, line: list[_Glyph], model: Box) -> Iterator[tuple[Guess, Box]]:
        """With a space after each word. To save time, what follows a letter is taken for letters, up to a colon."""
        for word in _words(line, model):
            is_text = False
            for glyph in word:
                guess = self._guess(glyph, model, is_text)
                is_text = guess.other.isalpha() and not guess.may_be_digit
                yield guess, glyph.box
            yield Guess("", " "), model

    def ink_of(self, box: Box) -> int | None:
        """None if the picture's edge may have cut a number there, or if it is only the space between glyphs."""
        if box.left < box.height / 2 or box.left + box.width + box.height / 2 > self._grey.shape[1]:
            return None
        grey, contrast = (one[self._around(box, 2)] for one in (self._grey, self._contrast))
        ink, rim = int(grey.flat[contrast.argmax()]), np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])
        return ink if (abs(rim.astype(int) - ink) < _INK * contrast.max()).mean() < _INKED_RIM else None

    def _guess(self, glyph: _Glyph, model: Box, is_text: bool) -> Guess:
        box, place = glyph.box, self._around(glyph.box, 1)
        if box.height < (1 - _ASKEW) * model.height - 1 or box.top > model.top + _ASKEW * model.height + 1:
            return Guess("", _small_glyph(box, model))
        if is_text:
            return Guess(DOUBT, "X")
        ink = self._contrast[place] * ((self._labels[place] == glyph.label) | (self._labels[place] == 0))
        guess = guess_glyph(ink.tobytes(), ink.shape)
        if guess.other != "/" and _may_be_bracket(box, model):
            return Guess("", " | ")
        return guess if _is_as_tall(box, model) else Guess("", guess.other)

    def _around(self, box: Box, margin: int) -> tuple[slice, slice]:
        left, top, width, height = box.grown(margin).within(self._grey)
        return slice(top, top + height), slice(left, left + width)


def _numbers(guessed: list[tuple[Guess, Box]], model: Box) -> Iterator[tuple[int, int | None, Box]]:
    text, places = "", list[Box]()
    for _, group in groupby(guessed, lambda pair: bool(pair[0].digits)):
        run = list(group)
        is_number = are_digits([guess for guess, _ in run])
        for guess, box in run:
            characters = guess.digits if is_number else guess.other
            text, places = text + characters, places + [box] * len(characters)
    for match in _NUMBER.finditer(text):
        first, last = places[match.start("value")], places[match.end("value") - 1]
        value, total = (int(re.sub("[ .]", "", match[name] or "0")) for name in ("value", "total"))
        yield value, total or None, Box(first.left, model.top, last.left + last.width - first.left, model.height)


def _is_as_tall(box: Box, model: Box) -> bool:
    ends = box.top - model.top, box.top + box.height - model.top - model.height
    return max(map(abs, ends)) <= max(_ASKEW * model.height, 1)


def _may_be_bracket(box: Box, model: Box) -> bool:
    """It is narrow, taller than the digits, and reaches below them."""
    is_lower = box.top + box.height > model.top + model.height
    return is_lower and box.width < _LEAST_ROOM * model.height and box.height > (1 + _ASKEW) * model.height


def _words(line: list[_Glyph], model: Box) -> list[list[_Glyph]]:
    """A 1 or a comma is narrow, but may take as much room as other glyphs. A dot within a 0 is part of it."""
    words, outer = [line[:1]], line[:1]
    for glyph in line[1:]:
        (x, _), before = glyph.box.centre, outer[-1].box
        is_inside = _is_as_tall(before, model) and abs(x - before.centre[0]) < before.width / 4
        outer += [glyph] * (not is_inside or glyph.box.height > model.height / 2)
    for one, glyph in pairwise(outer):
        room = sum(max(box.width, _LEAST_ROOM * model.height) for box in (one.box, glyph.box)) / 2
        if glyph.box.centre[0] - one.box.centre[0] - room > _SPACE * model.height:
            words.append([])
        words[-1].append(glyph)
    return words


def _small_glyph(box: Box, model: Box) -> str:
    """By its size and place alone."""
    foot = (box.top + box.height - model.top) / model.height
    if box.width >= 2 * box.height and foot < 1 - _ASKEW:
        return "-"
    if box.width <= _LARGEST_DOT * model.height and box.height < _LEAST_ROOM * model.height:
        return "."
    return "p" if foot > 1 + _ASKEW else "o" if foot > 1 - _ASKEW / 2 else "+"
