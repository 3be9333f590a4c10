"""The pipeline that play and replay share: frame -> layout -> glyphs -> strip -> board."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bot.game.board import Board, Cell
from bot.game.languages import Language, all_languages
from bot.game.rules import Rules
from bot.game.typed import TILE
from bot.vision import decoys, tesseract
from bot.vision.badges import SeenBadge, read_badge
from bot.vision.glyphs import CROP, TileText, cut_texts
from bot.vision.letters import LetterReader
from bot.vision.marks import GOOD_FIT, Mark, judge_shapes
from bot.vision.strip import stitch
from calibration.finder import find_layouts, has_board_shape
from calibration.layout import Layout, Pixels
from calibration.probe import measure_tile

_SMALL_LETTERS = 18  # pixels; below this a hairline may vanish and leave another clean letter


@dataclass(frozen=True)
class Reading:
    layout: Layout
    board: Board
    doubtful: frozenset[Cell]
    hints: tuple[str, ...]
    strip: Pixels
    texts: dict[Cell, TileText]

    @property
    def centres(self) -> tuple[tuple[tuple[int, int], ...], ...]:
        points = [(round(x), round(y)) for x, y in map(self.layout.centre, self.layout.places())]
        width = self.layout.columns
        return tuple(tuple(points[start : start + width]) for start in range(0, len(points), width))

    def to_json(self) -> dict[str, Any]:
        centres = [list(map(list, row)) for row in self.centres]
        return self.board.to_json() | {"centres": centres, "doubtful": sorted(map(list, self.doubtful))}


class BoardReader:
    def __init__(
        self, rules: Rules, language: Language, size: tuple[int, int] | None = None, saved: Layout | None = None
    ) -> None:
        tesseract.require(language.tesseract)
        self._rules, self._language = rules, language
        self._size, self._saved = saved.size if saved else size, saved
        self._letters = LetterReader(language)

    def find(self, frame: Pixels) -> Reading | None:
        """The board in a frame. A saved layout is used only while letters stand where it says."""
        if self._saved is None:
            return self._search(frame)
        # A layout typed in without a picture only guesses the tiles' side, so a far smaller one goes first.
        tile = measure_tile(frame, self._saved) or self._saved.tile
        smaller = [replace(self._saved, tile=tile)] if tile < 0.8 * self._saved.tile else []
        for layout in (*smaller, self._saved):
            if reading := self.read_if_in_place(frame, layout):
                return reading
        reading = self._search(frame)
        moved = "The board is not where the layout says, so it was found afresh."
        return reading and replace(reading, hints=(moved, *reading.hints))

    def no_board_message(self) -> str:
        if self._saved:
            return "No board stands where the layout says, or elsewhere. Run `wordbot calibrate` again."
        wanted = f"{self._size[0]}x{self._size[1]} board" if self._size else "board"
        return f"No {wanted} was found. Show the whole board, give --size if it is 3x3, or run `wordbot calibrate`."

    def _search(self, frame: Pixels) -> Reading | None:
        for layout in find_layouts(frame, self._size):
            texts, marks = self._cut(frame, layout)
            lettered = decoys.lettered_cells(marks)
            if not lettered:
                continue
            trimmed = _without_buttons(layout, lettered)
            if trimmed.size != layout.size and has_board_shape(trimmed, self._size):
                layout = trimmed
                texts, marks = self._cut(frame, layout)
            if decoys.shows_letters(marks, texts):
                reading = self._read(frame, layout, texts, marks)
                if not decoys.is_keyboard(reading.board):
                    return reading
        return None

    def read_if_in_place(self, frame: Pixels, layout: Layout) -> Reading | None:
        height, width = frame.shape[:2]
        if min(layout.first) < 0 or layout.last[0] >= width or layout.last[1] >= height:
            return None
        texts, marks = self._cut(frame, layout)
        # A window moved by a whole tile would leave a line of the layout without letters.
        lettered = decoys.lettered_cells(marks)
        if lettered and layout.around(lettered).size == layout.size and decoys.fills_layout(marks, texts):
            return self._read(frame, layout, texts, marks)
        return None

    def read(self, frame: Pixels, layout: Layout) -> Reading:
        """Whatever stands at `layout`, board or not."""
        return self._read(frame, layout, *self._cut(frame, layout))

    def _cut(self, frame: Pixels, layout: Layout) -> tuple[dict[Cell, TileText], dict[Cell, list[Mark]]]:
        """The glyphs as they are or, where some look broken, with faint strokes kept if that helps."""
        cuts = []
        for gain in (1, 1.5, 2.2):
            texts = cut_texts(frame, layout, gain)
            marks = judge_shapes(texts, self._language)
            fits = [min((max(m.fit, m.rival[1]) for m in parts), default=0) for parts in marks.values()]
            cuts.append((np.mean(fits), texts, marks))
            line = np.median([text.glyphs[0].line if text.glyphs else 0 for text in texts.values()])
            if (min(fits) > GOOD_FIT and line * layout.tile / CROP > _SMALL_LETTERS) or not any(fits):
                break
        return max(cuts, key=lambda cut: cut[0])[1:]

    def _read(
        self, frame: Pixels, layout: Layout, texts: dict[Cell, TileText], marks: dict[Cell, list[Mark]]
    ) -> Reading:
        in_order = [mark for parts in marks.values() for mark in parts]
        letters = iter(self._letters.read(in_order))
        rows = [[""] * layout.columns for _ in range(layout.rows)]
        doubtful, badges = set(), {}
        for cell, parts in marks.items():
            found = [next(letters) for _ in parts]
            text = "".join(letter.text for letter in found)
            well_formed = bool(TILE.fullmatch(text))
            rows[cell[0]][cell[1]] = text if well_formed else "".join(filter(str.isalpha, text))[:3]
            if not (well_formed and all(letter.sure for letter in found)):
                doubtful.add(cell)
            if badge := read_badge(frame, layout, cell, texts[cell], self._rules, self._language):
                badges[cell] = badge
        bonuses = {cell: badge.bonus for cell, badge in badges.items() if badge.bonus}
        board = Board(tuple(map(tuple, rows)), bonuses)
        strip = stitch([mark.glyph for mark in in_order]).image
        return Reading(layout, board, frozenset(doubtful), self._hints(in_order, badges), strip, texts)

    def _hints(self, marks: list[Mark], badges: dict[Cell, SeenBadge]) -> tuple[str, ...]:
        hints = []
        foreign = {mark.rival[0].lower() for mark in marks if mark.is_foreign and mark.is_letter}
        if foreign:
            codes = [code for code, other in all_languages().items() if foreign <= set(other.alphabet)]
            hints.append(
                f"Some tiles look like {' '.join(sorted(foreign)).upper()}, which {self._language.name} "
                f"lacks. Set --lang{' ' + ' or '.join(codes) if codes else ''}."
            )
        for badge in badges.values():
            if other := badge.language:
                hints.append(f"A badge reads {badge.label}, as in {other.name}. Set --lang {other.code}.")
                break
        if unknown := [f"{row},{column}" for (row, column), badge in badges.items() if not badge.bonus]:
            hints.append(
                f"The badge at {' '.join(unknown)} is none that {self._rules.name} has, and is not counted. "
                "If this is another game, set --game."
            )
        return tuple(hints)


def _without_buttons(layout: Layout, lettered: set[Cell]) -> Layout:
    """Without outer lines that hold no letter, such as a row of tile-sized buttons."""
    low, high = np.min(list(lettered), axis=0), np.max(list(lettered), axis=0)
    return layout.around({cell for cell in layout.cells() if (low <= cell).all() and (cell <= high).all()})
