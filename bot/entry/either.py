"""Drag, unless the game turns out to want clicks."""

from collections.abc import Iterable, Sequence

from bot.entry.attempt import Attempt, Manner
from bot.entry.clicker import Clicker
from bot.entry.dragger import Dragger
from bot.game.board import Word
from bot.tracking.view import View
from bot.tracking.watch import ANSWER_SECONDS

_DRAGS = 2  # after which clicks are tried, or never: a grid that is no game gets five presses in all


class Either:
    def __init__(self, dragger: Dragger, clicker: Clicker) -> None:
        self._dragger, self._clicker = dragger, clicker
        self._entry: Dragger | Clicker = dragger
        self._drags: list[Attempt] = []
        self._released_at, self._is_decided = 0.0, False

    @property
    def way(self) -> str:
        return self._entry.way

    def choose(self, view: View, words: Iterable[Word]) -> Word | None:
        if self._drags and not self._is_decided:
            path = self._drags[-1].word.path
            stays = path[0] in self._clicker.selection.cells(view)
            if stays and view.at < self._released_at + ANSWER_SECONDS:
                return None
            is_last_chance = len(self._drags) >= _DRAGS
            if stays or (is_last_chance and not any(drag.followed for drag in self._drags)):
                self._entry, self._clicker.held = self._clicker, path
            self._is_decided = is_last_chance or stays
        return self._entry.choose(view, words)

    def enter(self, view: View, word: Word, manner: Manner, tries: Sequence[Attempt], time_to_spare: float) -> View:
        if not self._drags:
            self._clicker.selection.is_empty_in(view)
        view = self._entry.enter(view, word, manner, tries, time_to_spare)
        self._entry, self._released_at = self._clicker if self._clicker.is_proven else self._dragger, view.at
        return view

    def take_attempts(self, even_open: bool = False) -> list[Attempt]:
        drags = self._dragger.take_attempts(even_open)
        if not self._is_decided:
            self._drags += drags
            self._is_decided = any(drag.outcome.arrived for drag in drags)
        return drags + self._clicker.take_attempts()
