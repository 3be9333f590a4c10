"""Enter a word by clicks in a game whose tiles show no selection, and which spells the word beside the board."""

from collections.abc import Sequence
from functools import partial

from bot.entry.attempt import Manner
from bot.entry.handin import HandIn
from bot.entry.stepwise import BOARD_EDGE, Stepwise
from bot.game.board import Cell, Word, adjacent, neighbours
from bot.game.inputs import CLICK
from bot.tracking.feedback.answer import Outcome
from bot.tracking.feedback.observer import Observer
from bot.tracking.feedback.surroundings import area_around
from bot.tracking.feedback.textbox import TextBox, find_growing_line

_TRIAL_CLICKS, _TRIAL_WAIT = 2, 0.3  # the latter in seconds, so that a clock cannot tick after both


class TextClicker(Stepwise):
    """It cannot take a click back, so a word that goes wrong is handed in all the same, to clear it."""

    way = CLICK

    def __init__(self, observer: Observer, pace: float | None, hand_in: HandIn) -> None:
        super().__init__(observer, pace)
        self._hand_in, self.is_proven, self._is_clear = hand_in, False, False
        self.pressed: Sequence[Cell] = ()  # before the trial, which the game may have taken for the start of a word
        self._box: TextBox

    def _enter(self, word: Word, manner: Manner) -> Outcome:
        if not self.is_proven:
            self.is_proven = self._has_followed = self._find_text()
            return Outcome.LOST if self.is_proven else Outcome.UNSEEN
        shown = []
        for cell in word.path if self._is_clear else self._next_tiles(len(word.path)):
            shown.append(self._changes_text(partial(self._tick, cell)))
            self.pressed = [*self.pressed, cell]
        was_whole, self._has_followed = self._is_clear and all(shown), any(shown)
        ways = self._hand_in.ways(self._view.sighting, word.word)
        way = next((way for way in ways if self._changes_text(partial(self._hand_in_by, way, word))), None)
        self._is_clear = way is not None
        if way is not None:
            self._hand_in.known, self.pressed = way, ()
        return Outcome.CONFIRMED if was_whole and self._is_clear else Outcome.LOST

    def _changes_text(self, act: "partial[bool]") -> bool:
        before = self._box.look()
        return act() and self._comes_about(lambda: self._box.differs_from(before, even_by_a_caret=True))

    def _find_text(self) -> bool:
        sighting, pictures = self._view.sighting, []
        area = area_around(sighting)
        for cell in (None, None, *self._next_tiles(_TRIAL_CLICKS)):
            if cell and not self._tick(cell):
                return False
            self.pressed = [*self.pressed, cell] if cell else self.pressed
            self._step_aside()
            self._observer.wait(_TRIAL_WAIT)
            pictures.append(self._device.grab(area))
        if line := find_growing_line(pictures, area, sighting.reading.layout.box(BOARD_EDGE)):
            self._box = TextBox(self._device, line)
        return bool(line)

    def _next_tiles(self, count: int) -> list[Cell]:
        """Those that would lengthen whatever the presses so far have spelt."""
        board, chain = self._view.sighting.reading.board, list[Cell]()
        for cell in self.pressed:
            chain += [cell] * (not chain or (adjacent(chain[-1], cell) and cell not in chain))
        start = len(chain)
        for _ in range(count):
            near = neighbours(board.size)[chain[-1]] if chain else [cell for cell, _ in board.tiles()]
            chain += [cell for cell in near if board[cell] and cell not in chain][:1]
        return chain[start:]
