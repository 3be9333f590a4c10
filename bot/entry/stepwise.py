"""What clicking and typing share: a word is seen through to its end before the next begins."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from math import inf

from bot.desktop.device import FRAME
from bot.desktop.parts import ENTER
from bot.entry.attempt import Attempt, Manner
from bot.entry.handin import Button, Way
from bot.errors import CannotEnter
from bot.game.board import Cell, Word
from bot.game.inputs import BY_ENTER
from bot.tracking.board.comparer import ANSWER_SECONDS
from bot.tracking.board.view import State, View
from bot.tracking.feedback.answer import HINTED, Answer, Outcome
from bot.tracking.feedback.observer import Observer
from bot.tracking.feedback.surroundings import window_of
from calibration.layout import Point

BOARD_EDGE = 0.55  # of a tile, from the outer centres; a letter may light its tiles, which is no text
_ASIDE = 0.75  # of the pitch, from the outer centres
_SUSPICION = {Outcome.CONFIRMED: 0, Outcome.REFUSED: 0, Outcome.UNCONFIRMED: HINTED}
NO_FOCUS = "Keep the game's window in front while wordbot plays."
_DOUBLE_CLICK = 0.55  # seconds; desktops allow 0.4 to 0.5
_QUICK_CLICK = 0.4 * FRAME  # a window manager holds the pointer for a moment after a press
_FAIR_CLICK, _LONGEST_CLICK, _BRAKE = 1.15 * FRAME, 0.15, 1.5
_FIRST_PAUSE, _SHORTEST_PAUSE, _LONGER = 0.28, 0.12, 2.2
_FIRST_EASE, _EASE = 0.85, 0.995  # of the pause with each word, before and after the game has needed it


class Stepwise(ABC):
    """Clicks and taps only while the board is in place, and learns how soon the game takes the next word."""

    def __init__(self, observer: Observer, pace: float | None) -> None:
        self._observer, self._device, self._tracker, self._pace = observer, observer.device, observer.tracker, pace
        self._attempts: list[Attempt] = []
        self._click_ease = 1.0 if pace else _FIRST_EASE
        self._window: int | None = None  # the game's
        self._clicks, self._has_followed = 0, False  # for the word under way
        self._last_click: tuple[object, float] = None, -inf
        self._click_time = (pace or 0) / 2  # for the button to be down, and then up
        self._pause, self._ease = _FIRST_PAUSE, _FIRST_EASE  # after a word
        self._ever_settles = True

    @abstractmethod
    def _enter(self, word: Word, manner: Manner) -> Outcome: ...

    @property
    def _view(self) -> View:
        return self._observer.view

    def choose(self, view: View, words: Sequence[Word]) -> Word | None:
        return next(iter(words), None)

    def enter(self, view: View, word: Word, manner: Manner, caution: int) -> None:
        start = word, view.sighting.reading, Manner.STEPWISE, view.at
        self._attempts.append(Attempt(*start, Answer(Outcome.INTERRUPTED), (view.picture,)))
        self._clicks, self._has_followed = 0, False
        self._tracker.expect(word.path)
        outcome = self._enter(word, manner)
        answer, pictures = (
            Answer(outcome, self._has_followed, _SUSPICION.get(outcome, 1)),
            (view.picture, self._look().picture),
        )
        self._attempts[-1] = Attempt(*start, answer, pictures, 1 if answer.followed else self._clicks)
        if answer.followed:
            self._let_settle()

    def take_attempts(self, even_open: bool = False) -> list[Attempt]:
        attempts, self._attempts = self._attempts, []
        return attempts

    def _let_settle(self) -> None:
        """Tiles may be replaced a moment after the selection has cleared."""

        def has_settled() -> bool:
            return not (self._tracker.is_behind(self._observer.look(self._tracker.catch_up)) and self._ever_settles)

        self._observer.wait(self._pause)
        self._pause *= self._ease
        self._click_time *= self._click_ease
        self._ever_settles &= self._observer.time_until(has_settled, 3 * ANSWER_SECONDS) is not None
        if self._view.is_nudged and self._view.state is State.READY:
            self._tracker.find_again()
            self._look()

    def _came_too_soon(self) -> None:
        """The game was still busy with the last word."""
        self._pause, self._ease = min(max(_LONGER * self._pause, _SHORTEST_PAUSE), 2 * ANSWER_SECONDS), _EASE

    def _came_too_fast(self) -> None:
        if self._pace is None:
            self._click_ease = _EASE if self._click_time > _QUICK_CLICK else _FIRST_EASE  # one loss may be an accident
            self._click_time = min(max(self._click_time * _BRAKE, _FAIR_CLICK), _LONGEST_CLICK)

    def _look(self) -> View:
        return self._observer.look()

    def _is_ready(self) -> bool:
        return self._look().state is State.READY

    def _comes_about(self, has_happened: Callable[[], bool]) -> bool:
        return self._observer.time_until(has_happened, ANSWER_SECONDS) is not None

    def _tap(self, key: str) -> None:
        if not self._device.tap(key, self._window):
            raise CannotEnter("another window took the keyboard", NO_FOCUS)

    def _avoid_double_click(self, target: object) -> None:
        if target == self._last_click[0]:
            self._observer.wait(self._last_click[1] + _DOUBLE_CLICK - self._device.now())

    def _click(self, target: object, find: Callable[[], Point | None], is_checked: bool = False) -> bool:
        """False if the board is not in place. Only a click whose loss would be seen may take less than a frame."""
        self._avoid_double_click(target)
        points = (find() for _ in self._device.poll(ANSWER_SECONDS, FRAME / 3) if self._is_ready())
        if not (point := next(filter(None, points), None)):
            return False
        self._clicks += 1
        seconds = max(self._click_time, _QUICK_CLICK if is_checked else _FAIR_CLICK)
        self._device.press(point)
        self._device.sleep(seconds)
        self._device.release()
        self._last_click = target, self._device.now()
        self._device.sleep(self._click_time if is_checked else seconds)
        return True

    def _tick(self, cell: Cell, is_checked: bool = False) -> bool:
        """A selected or greyed tile may be too faint to have a spot, though the board is in place."""
        centre = self._view.sighting.reading.layout.centre(cell)
        return self._click(cell, lambda: self._view.spots.get(cell, centre), is_checked)

    def _step_aside(self) -> None:
        """The tile under the pointer may be highlighted. The screen's corners would stop the bot."""
        sighting = self._view.sighting
        x, y = sighting.reading.layout.centre(((sighting.reading.layout.rows - 1) / 2, -_ASIDE))
        self._device.hover((max(x, 1), y))

    def _hand_in_by(self, way: Way, word: Word) -> bool:
        """False if the board is not in place."""
        if way == BY_ENTER:
            self._window = window_of(self._device, self._view.sighting)
            if is_done := self._is_ready():
                self._tap(ENTER)
        elif isinstance(way, str):
            is_done = self._tick(word.path[-1])
        else:
            is_done = self._click(Button, lambda: way.control.point if isinstance(way, Button) else way)
        if is_done:
            self._observer.score.handed_in(word)
        self._step_aside()
        return is_done
