"""How long to wait between moves and around presses, adapted to what the page takes and the screen shows."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from bot.desktop.device import FRAME, Device
from bot.entry.attempt import ALL_BUT_SURE, Attempt, Manner

_FASTEST, _SAFE, _SLOWEST = 0.98 * FRAME, 2.1 * FRAME, 9 * FRAME  # plus the call: browsers merge moves into one a frame
_SHORTEST_DWELL, _LONGEST_DWELL = 1.15 * FRAME, 0.4  # a frame must be drawn in it
_QUICK_SCREEN, _FAIR_SCREEN, _SLOW_SCREEN = 1.35 * FRAME, 4 * FRAME, 6 * FRAME  # latencies
_QUICK_GRAB = 0.75 * FRAME
_MOST_CAUTION = 4  # frames a step
_EASE, _BRAKE = 0.95, 1.3  # for the step and dwell
_CREEP, _STRETCH = 0.99, 1.15  # for the hold
_WARIER, _WARIEST = 5, 100  # how the wait for a shorter dwell grows, in confirmed words
_REMEMBERED, _LATELY = 30, 5  # words
_LOSING, _RUN = 5, 2  # how many of each must have gone wrong for it to be no accident
_FUTILE = 8  # words that the page followed, with none confirmed between them


class Pace(NamedTuple):
    step: float
    dwell: float  # after the press and after the release
    waits: bool  # for the path to show, before the release
    hold: float  # otherwise
    is_careful: bool


class Pacing:
    """Starts with a dwell at the ends of a word, tries without, and keeps it for games that need it."""

    def __init__(self, device: Device, fixed: float | None) -> None:
        self._device, self._fixed, self.is_free = device, fixed, fixed is None
        self._can_tell = False  # whether a path that is held long enough shows exactly
        self._step, self._dwell, self._hold = _FASTEST, _SHORTEST_DWELL, _SHORTEST_DWELL
        self._went_wrong: deque[bool] = deque(maxlen=_REMEMBERED)
        self._confirmed, self._wariness = 0, 2  # words since the dwell changed, and before it may again
        self._shown = _LATELY  # words in a row
        self._is_on_trial = False  # whether that change shortened it
        self._in_vain, self._is_misled = 0, False

    def pace(self, manner: Manner, tries: Sequence[Attempt], time_to_spare: float) -> Pace:
        """Each try allows the page a frame more, though where words show, one loss is an accident."""
        is_accident = self._can_tell and all(attempt.suspicion > ALL_BUT_SURE for attempt in tries)
        latency, caution = self._device.latency.seconds, max(len(tries) - is_accident, manner is Manner.PROBE)
        least = min(caution + 1, _MOST_CAUTION) * FRAME if caution else 0
        step, dwell = max(self._step, least) if self._fixed is None else self._fixed, max(self._dwell, least)
        # Waiting is cheap on a quick screen, and worth more on a page that loses moves.
        bearable = _SLOW_SCREEN if sum(self._went_wrong) >= _LOSING else _QUICK_SCREEN
        waits = self._can_tell and latency < bearable and self._device.grab_time.seconds < _QUICK_GRAB
        hold = min(self._hold, time_to_spare, 2 * latency) if self._can_tell else 0
        return Pace(step, dwell, waits, max(hold, _SHORTEST_DWELL, step if dwell else 0), caution > 0)

    def probed(self, has_shown: bool) -> None:
        self._can_tell = has_shown and not self._is_misled

    def confirmed(self) -> None:
        self._went_wrong.append(False)
        self._in_vain = 0
        self._confirmed, self._shown, self._hold = self._confirmed + 1, self._shown + 1, self._hold * _CREEP
        if not self._trouble_lately():
            self._step = max(self._step * _EASE, _FASTEST)
            self._dwell = self._dwell and max(self._dwell * _EASE, _SHORTEST_DWELL)
        # On a slow screen, many words would be lost before a missing dwell was noticed.
        is_quick = self._device.latency.seconds < _FAIR_SCREEN
        if self._dwell == _SHORTEST_DWELL and self._confirmed >= self._wariness and is_quick:
            self._dwell, self._is_on_trial = 0, True

    def unconfirmed(self, attempt: Attempt) -> None:
        """Give paths longer to show. With nothing to go by, also tend to a pace that most pages take."""
        self._in_vain += attempt.followed
        if self._in_vain >= _FUTILE and max(self._step, self._dwell) > _SAFE:
            # Slowing down has made nothing show, so the losses were in the eye and not in the page.
            self._can_tell, self._is_misled = False, True
            self._step, self._dwell = min(self._step, _SAFE), min(self._dwell, _SAFE)
        if not attempt.was_shown:
            if self._shown < _LATELY - _RUN:
                self._hold = min(max(self._hold, _SHORTEST_DWELL) * _STRETCH, _SLOWEST)
            self._shown = 0
        if (attempt.suspicion == 1 or not self._can_tell) and self._note_trouble() > _RUN:
            self._step = max(self._step, min(self._step * _BRAKE, _SAFE))
            self._dwell_at_least(min(self._step, _SAFE))

    def lost_move(self, right_after_press: bool) -> None:
        lately = self._note_trouble()
        if right_after_press and lately and not self._dwell:
            self._dwell_at_least(2 * self._dwell)
        elif lately >= _RUN:  # one loss is a hiccup that no pace would have avoided
            self._step = min(self._step * _BRAKE, _SLOWEST)

    def lost_press(self) -> None:
        """The page missed a press or a release, which merged moves never cause. A freeze may, once."""
        if self._note_trouble() >= _RUN or self._is_on_trial:
            self._dwell_at_least(2 * self._dwell)

    def _note_trouble(self) -> int:
        """Returns how many of the words just before went wrong too."""
        lately = self._trouble_lately()
        self._went_wrong.append(True)
        return lately

    def _trouble_lately(self) -> int:
        return sum(list(self._went_wrong)[-_LATELY:])

    def _dwell_at_least(self, seconds: float) -> None:
        self._dwell = min(max(self._dwell, seconds, _SHORTEST_DWELL), _LONGEST_DWELL)
        self._wariness = min(self._wariness * (_WARIER if self._is_on_trial else 1), _WARIEST)
        self._confirmed, self._is_on_trial = 0, False
