"""Read the labels of controls, and tell what they are for."""

import unicodedata
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import cache

import numpy as np

from bot.game.languages import Language, all_languages
from bot.vision import tesseract
from bot.vision.controls import Control
from bot.vision.glyphs import Glyph, Ink
from bot.vision.strip import LINE_HEIGHT, stitch

TICK = "✓"
_LOWEST, _LONGEST = 6, 16  # a label's height in pixels, and its width in heights
_MOST_LABELS = 24
_ALIKE = 0.85  # allows a misread letter, or an icon, in a label of six or more
_PROMPTS = ("type", "enter", "your", "guess")
_TICK_FOOT, _TICK_ARM, _TICK_WAVER = (0.15, 0.47), 0.25, 0.06  # shares of its width and height


def read_labels(controls: list[Control], language: Language, check: Callable[[], None]) -> dict[Control, str]:
    """Each as plain small letters, or as a tick. A page may be in English whatever its board's language."""
    inks = {one: ink for one in controls if (ink := one.label) is not None and _may_be_a_line(ink)}
    ticks = {one: TICK for one, ink in inks.items() if _is_tick(ink)}
    lines = [one for one in inks if one not in ticks][:_MOST_LABELS]
    texts = dict.fromkeys(lines, "")
    for data in dict.fromkeys(["eng", language.tesseract]) if lines else ():
        strip = stitch([Glyph(inks[one], 0, len(inks[one])) for one in lines], gap=2 * LINE_HEIGHT)
        read = strip.assign(tesseract.helper_for(data).read_line(strip.image, "", check))
        texts |= {one: _plain(text) for one, text in zip(lines, read, strict=True) if text and not hands_in(texts[one])}
    return {one: text for one in controls if (text := (ticks | texts).get(one))}


def hands_in(text: str) -> bool:
    return text == TICK or any(says(text, label) for label in _submit_labels())


def says(text: str, word: str) -> bool:
    return SequenceMatcher(None, text, _plain(word)).ratio() >= _ALIKE


def asks_for_a_word(text: str) -> bool:
    return text.startswith(_PROMPTS)


@cache
def _submit_labels() -> set[str]:
    return {label for language in all_languages().values() for label in language.submit_labels}


def _plain(text: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", text.casefold())))


def _may_be_a_line(ink: Ink) -> bool:
    return len(ink) >= _LOWEST and ink.shape[1] <= _LONGEST * len(ink)


def _is_tick(ink: Ink) -> bool:
    """One stroke, which goes a short way down and then a long way up."""
    is_ink = ink > 0.4
    height, width = is_ink.shape
    strokes = (np.diff(is_ink.astype(int), axis=0, prepend=0) == 1).sum(axis=0)
    if (strokes != 1).any() or not 0.7 * height < width < 1.8 * height or is_ink.mean() > 0.5:
        return False
    depth = (is_ink * np.arange(height)[:, None]).sum(axis=0) / is_ink.sum(axis=0) / height
    foot = int(depth.argmax())
    down, up = np.diff(depth[: foot + 1]), np.diff(depth[foot:])
    is_bent = _TICK_FOOT[0] < foot / width < _TICK_FOOT[1] and depth[0] - depth[-1] > _TICK_ARM
    return bool(is_bent and depth[foot] - depth[0] > _TICK_WAVER and min(down.min(), -up.max()) > -_TICK_WAVER)
