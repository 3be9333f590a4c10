"""Read whatever stands at a layout: glyphs -> strip -> board."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np

from bot.game.board import Board, Cell
from bot.game.languages import Language, all_languages, load_language
from bot.game.rules import Rules
from bot.game.typed import TILE
from bot.vision.badges import SeenBadge, prepare_labels, read_badge
from bot.vision.cut import Cut, cut_board
from bot.vision.glyphs import TileText
from bot.vision.language import tell_language
from bot.vision.letters import Letter, LetterReader
from bot.vision.marks import Mark, judge_shapes
from bot.vision.shapes import likeness
from bot.vision.strip import stitch
from calibration.layout import Layout, Pixels

_FOREIGN_TILES = 2  # so many letters of another script make look-alikes of the rest, such as the Cyrillic Р


@dataclass(frozen=True, eq=False)
class Reading:
    layout: Layout
    board: Board
    doubtful: frozenset[Cell]
    hints: tuple[str, ...]
    strip: Pixels
    texts: dict[Cell, TileText]
    language: Language

    @property
    def centres(self) -> tuple[tuple[tuple[int, int], ...], ...]:
        points = [(round(x), round(y)) for x, y in map(self.layout.centre, self.layout.places())]
        width = self.layout.columns
        return tuple(tuple(points[start : start + width]) for start in range(0, len(points), width))

    def to_json(self) -> dict[str, Any]:
        centres = [list(map(list, row)) for row in self.centres]
        return self.board.to_json() | {"centres": centres, "doubtful": sorted(map(list, self.doubtful))}


class BoardReader:
    def __init__(self, rules: Rules, language: Language | None, check: Callable[[], None]) -> None:
        """With no `language`, each board is read in its own."""
        self._rules, self._language, self._check = rules, language or load_language(), check
        self._is_given = self._is_fixed = language is not None
        self._letters = cache(partial(LetterReader, check=check))
        self._letters(self._language)  # so that a hung Tesseract costs its time before the round

    def keep_to(self, language: Language | None) -> None:
        self._language, self._is_fixed = language or self._language, self._is_given or language is not None

    def prepare(self) -> None:
        """Load now what the first board would otherwise wait for."""
        likeness(np.ones((8, 8), np.float32))
        prepare_labels(self._rules, self._language, self._check)

    def read(self, frame: Pixels, layout: Layout) -> Reading:
        return self.read_cut(frame, self.cut(frame, layout))

    def cut(self, frame: Pixels, layout: Layout) -> Cut:
        """The quick half of reading, after which most grids that are no board can be told."""
        return cut_board(frame, layout, self._language, self._check)

    def read_cut(self, frame: Pixels, cut: Cut) -> Reading:
        badges: dict[Cell, SeenBadge] = {}

        @cache
        def tell() -> tuple[Language, str]:
            for cell in cut.texts:
                self._check()
                if badge := read_badge(frame, cut.layout, cell, cut.texts[cell], self._rules, self._language):
                    badges[cell] = badge
            fixed = self._language, ""
            return fixed if self._is_fixed else tell_language(frame, cut, badges, self._rules, self._language)

        def meanwhile() -> None:
            """Tesseract takes longer to start than to read."""
            self._check()
            tell()

        letters = self._letters(self._language).read(cut.in_order, meanwhile)
        language, note = tell()
        if language is not self._language:
            cut = replace(cut, marks=judge_shapes(cut.texts, language, self._check))
            letters = self._letters(language).read(cut.in_order, self._check)
        hints = tuple(filter(None, [note, *self._hints(cut.in_order, badges, language)]))
        return _reading(cut, iter(letters), badges, language, hints)

    def _hints(self, marks: list[Mark], badges: dict[Cell, SeenBadge], language: Language) -> list[str]:
        hints = []
        foreign = {mark.rival[0].lower() for mark in marks if mark.is_foreign and mark.is_letter}
        if foreign:
            codes = [code for code, other in all_languages().items() if foreign <= set(other.alphabet)]
            hints.append(
                f"Some tiles look like {' '.join(sorted(foreign)).upper()}, which {language.name} "
                f"lacks. Set --lang{' ' + ' or '.join(codes) if codes else ''}."
            )
        for badge in badges.values():
            if (other := badge.language) and other is not language:
                hints.append(f"A badge reads {badge.label}, as in {other.name}. Set --lang {other.code}.")
                break
        if unknown := [f"{row},{column}" for (row, column), badge in badges.items() if not badge.bonus]:
            hints.append(
                f"The badge at {' '.join(unknown)} is none that {self._rules.name} has, and is not counted. "
                "If this is another game, set --game."
            )
        return hints


def _reading(
    cut: Cut, letters: Iterator[Letter], badges: dict[Cell, SeenBadge], language: Language, hints: tuple[str, ...]
) -> Reading:
    layout, marks, in_order = cut.layout, cut.marks, cut.in_order
    rows = [[""] * layout.columns for _ in range(layout.rows)]
    doubtful = set()
    for cell, parts in marks.items():
        found = [next(letters) for _ in parts]
        text = "".join(letter.text for letter in found)
        well_formed = bool(TILE.fullmatch(text))
        rows[cell[0]][cell[1]] = text if well_formed else "".join(filter(str.isalpha, text))[:3]
        if not (well_formed and all(letter.sure for letter in found)):
            doubtful.add(cell)
    foreign = [mark.rival[0] for mark in in_order if mark.is_foreign and mark.is_letter]
    if sum(_script(letter) != _script(language.alphabet[0]) for letter in foreign) >= _FOREIGN_TILES:
        doubtful.update(marks)
    bonuses = {cell: badge.bonus for cell, badge in badges.items() if badge.bonus}
    board = Board(tuple(map(tuple, rows)), bonuses)
    strip = stitch([mark.glyph for mark in in_order]).image
    return Reading(layout, board, frozenset(doubtful), hints, strip, cut.texts, language)


def _script(letter: str) -> str:
    return unicodedata.name(letter).split()[0]
