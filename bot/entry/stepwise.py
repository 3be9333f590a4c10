"""What clicking and typing share: a word is seen through to its end before the next begins."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from math import inf

from bot.desktop.device import FRAME, Device
from bot.entry.attempt import Attempt, Manner, Outcome
from bot.entry.patience import time_until
from bot.errors import CannotEnter
from bot.game.board import Word
from bot.tracking.tracker import Tracker
from bot.tracking.view import State, View
from bot.tracking.watch import ANSWER_SECONDS
from calibration.layout import Point

NO_FOCUS = "Keep the game's window in front while wordbot plays."
_DOUBLE_CLICK = 0.55  # seconds; desktops allow 0.4 to 0.5
_QUICK_CLICK = 0.4 * FRAME  # a window manager holds the pointer for a moment after a press
_FAIR_CLICK, _LONGEST_CLICK, _BRAKE = 1.15 * FRAME, 0.15, 1.5
_FIRST_PAUSE, _SHORTEST_PAUSE, _LONGER = 0.28, 0.12, 2.2
_FIRST_EASE, _EASE = 0.85, 0.995  # of the pause with each word, before and after the game has needed it


class Stepwise(ABC):
    def __init__(self, device: Device, tracker: Tracker, pace: float | None) -> None:
        self._device, self._tracker, self._pace = device, tracker, pace
        self._attempts: list[Attempt] = []
        self._view: View  # the latest
        self._click_ease = 1.0 if pace else _FIRST_EASE
        self._window: int | None = None  # the game's
        self._clicks, self._has_followed = 0, False  # for the word under way
        self._last_click: tuple[object, float] = None, -inf
        self._click_time = (pace or 0) / 2  # for the button to be down, and then up
        self._pause, self._ease = _FIRST_PAUSE, _FIRST_EASE  # after a word
        self._ever_settles = True

    @abstractmethod
    def _enter(self, word: Word, manner: Manner) -> Outcome: ...

    def enter(self, view: View, word: Word, manner: Manner, tries: Sequence[Attempt], time_to_spare: float) -> View:
        start = word, view.sighting.reading, Manner.STEPWISE, view.at
        self._attempts.append(Attempt(*start, Outcome.INTERRUPTED, False, False, 1, (view.picture,)))
        self._view, self._clicks, self._has_followed = view, 0, False
        self._tracker.expect(word.path)
        outcome = self._enter(word, manner)
        followed, pictures = self._has_followed, (view.picture, self._look().picture)
        self._attempts[-1] = Attempt(*start, outcome, followed, followed, 1, pictures, 1 if followed else self._clicks)
        if followed:
            self._let_settle()
        return self._view

    def take_attempts(self, even_open: bool = False) -> list[Attempt]:
        attempts, self._attempts = self._attempts, []
        return attempts

    def _let_settle(self) -> None:
        """Tiles may be replaced a moment after the selection has cleared."""

        def has_settled() -> bool:
            self._view = self._tracker.catch_up()
            return not (self._ever_settles and self._tracker.is_behind(self._view))

        self._device.sleep(self._pause)
        self._pause *= self._ease
        self._click_time *= self._click_ease
        self._ever_settles &= time_until(self._device, has_settled, 3 * ANSWER_SECONDS) is not None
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
        self._view = self._tracker.look()
        return self._view

    def _is_ready(self) -> bool:
        return self._look().state is State.READY

    def _comes_about(self, has_happened: Callable[[], bool]) -> bool:
        return time_until(self._device, has_happened) is not None

    def _tap(self, key: str) -> None:
        if not self._device.tap(key, self._window):
            raise CannotEnter("another window took the keyboard", NO_FOCUS)

    def _avoid_double_click(self, target: object) -> None:
        if target == self._last_click[0]:
            self._device.sleep(self._last_click[1] + _DOUBLE_CLICK - self._device.now())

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
