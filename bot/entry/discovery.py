"""Find out whether a game wants drags or clicks, within the five presses that a grid which is no game may get."""

from collections.abc import Sequence

from bot.entry.attempt import Attempt, Entry, Manner
from bot.entry.click import Clicker
from bot.entry.drag import Dragger
from bot.entry.textclick import TextClicker
from bot.errors import CannotEnter
from bot.game.board import Cell, Word
from bot.tracking.board.comparer import ANSWER_SECONDS
from bot.tracking.board.view import State, View
from bot.tracking.feedback.answer import Outcome
from bot.tracking.feedback.observer import Observer

_DRAGS, _CLICK_TRIALS = 2, 2  # after so many drags, clicks are tried or never
_NOT_CLICKED = "Tiles did not stay selected. Leave out --input if words are dragged, or give --input type."


class InputDetector:
    """Drags first, if given a dragger. Tries clicks where a drag leaves its tile selected, or nothing answers it."""

    def __init__(self, observer: Observer, dragger: Dragger | None, clicker: Clicker, text: TextClicker) -> None:
        self._observer, self._dragger, self._clicker, self._text = observer, dragger, clicker, text
        self._entry: Entry = dragger or clicker
        self._drags: list[Attempt] = []
        self._pressed: list[Cell] = []
        self._has_lit = False  # whether a drag has shown on its first tile
        self._trials, self._is_decided = 0, dragger is None

    @property
    def way(self) -> str:
        return self._entry.way

    def choose(self, view: View, words: Sequence[Word]) -> Word | None:
        if self._drags and not self._is_decided:
            score, last = self._observer.score, self._drags[-1]
            stays = last.word.path[0] in self._clicker.selection.cells(view)
            if stays and view.at < score.hand_ins.last_at + ANSWER_SECONDS:
                return None
            is_last_chance = len(self._drags) >= _DRAGS
            is_ignored = is_last_chance and not any(drag.answer.followed for drag in self._drags)
            if (stays or is_ignored) and not score.has_risen():
                self._entry, self._clicker.held = self._clicker, last.word.path
            self._is_decided = is_last_chance or stays
        return self._entry.choose(view, words)

    def enter(self, view: View, word: Word, manner: Manner, caution: int) -> None:
        if not self._is_decided and not self._clicker.selection.knows(view):
            self._clicker.selection.is_empty_in(view)
        entry, self._text.pressed = self._entry, self._pressed
        entry.enter(view, word, manner, caution)
        if entry is self._dragger:
            self._pressed += word.path[:1] * (not self._is_decided)
            self._has_lit |= word.path[0] in self._observer.view.changed
        elif not (self._clicker.is_proven or self._text.is_proven):
            self._pressed += self._clicker.clicked
            after = self._observer.view
            if after.state is State.READY and after.sighting is view.sighting:  # or else it was cut short
                self._after_failed_trial()

    def take_attempts(self, even_open: bool = False) -> list[Attempt]:
        drags = self._dragger.take_attempts(even_open) if self._dragger else []
        if not self._is_decided:
            self._drags += drags
            self._is_decided = any(drag.answer.outcome is Outcome.CONFIRMED for drag in drags)
        return drags + self._clicker.take_attempts() + self._text.take_attempts()

    def _after_failed_trial(self) -> None:
        """Tiles that show nothing may belong to a game that shows the word only as text."""
        self._trials += 1
        if self._trials == 1 and not (self._has_lit or self._clicker.has_marked):
            self._entry = self._text
        elif self._dragger:
            self._entry = self._dragger
        elif self._trials >= _CLICK_TRIALS:
            raise CannotEnter("the board did not take clicks", _NOT_CLICKED)
