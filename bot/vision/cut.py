"""A grid's glyphs, cut out and judged by shape. Tesseract has not been asked yet."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bot.game.languages import Language
from bot.vision.glyphs import CROP, TileText, cut_texts
from bot.vision.marks import GOOD_FIT, Mark, judge_shapes
from calibration.layout import Cell, Layout, Pixels

_GAINS = 1, 1.5, 2.2
_MOST_TRIED = 49  # tiles; on a larger board the gain is chosen on a sample
_SMALL_LETTERS = 18  # pixels; below this a hairline may vanish and leave another clean letter
_HOPELESS = 0.25  # the share of tiles with a letter, below which fainter strokes will not make a board


@dataclass(frozen=True)
class Cut:
    layout: Layout
    texts: dict[Cell, TileText]
    marks: dict[Cell, list[Mark]]

    @cached_property
    def lettered(self) -> set[Cell]:
        return {cell for cell, parts in self.marks.items() if parts and all(mark.is_letter for mark in parts)}

    def numbers(self, lead: float) -> set[Cell]:
        """The tiles that are more like digits than like letters, by `lead`. A 0 and an O may be hard to tell."""
        leads = {cell: [mark.digit_fit - mark.fit for mark in parts] for cell, parts in self.marks.items() if parts}
        return {cell for cell, own in leads.items() if np.mean(own) > lead}

    @cached_property
    def fits(self) -> list[float]:
        return [min((max(mark.fit, mark.rival[1]) for mark in parts), default=0) for parts in self.marks.values()]


def cut_board(frame: Pixels, layout: Layout, language: Language, check: Callable[[], None]) -> Cut:
    """The glyphs as they are or, where some look broken, with faint strokes kept if that helps."""
    cells = layout.cells()
    sample = layout.around(set(cells[:: len(cells) // _MOST_TRIED + 1])) if len(cells) > _MOST_TRIED else layout

    def cut(part: Layout, gain: float) -> Cut:
        texts = cut_texts(frame, part, gain, check)
        return Cut(part, texts, judge_shapes(texts, language, check))

    tries = {}
    for gain in _GAINS:
        one = tries[gain] = cut(sample, gain)
        line = np.median([text.glyphs[0].line if text.glyphs else 0 for text in one.texts.values()])
        is_clean = min(one.fits) > GOOD_FIT and line * layout.letter_room / CROP > _SMALL_LETTERS
        if is_clean or len(one.lettered) < _HOPELESS * len(one.texts):
            break
    best = max(tries, key=lambda gain: sum(tries[gain].fits))
    return tries[best] if sample is layout else cut(layout, best)
