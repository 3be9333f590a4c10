"""How long to wait between moves and around presses, adapted to what the page takes."""

from collections import deque
from typing import NamedTuple

from bot.desktop.device import FRAME

_FASTEST, _SAFE, _SLOWEST = 0.98 * FRAME, 2 * FRAME, 9 * FRAME  # browsers merge moves into one a frame
_SHORTEST_DWELL, _LONGEST_DWELL = 1.15 * FRAME, 0.4  # a frame must be drawn in it
_EASE, _BRAKE = 0.95, 1.3
_MOST_CAUTION = 4
_WARIER, _WARIEST = 5, 100  # how the wait for a shorter dwell grows, in confirmed words
_REMEMBERED, _LOSING = 30, 5  # words, and how many of them going wrong is no accident
_LATELY, _RUN = 5, 2  # words


class Pace(NamedTuple):
    step: float
    dwell: float  # after the press and after the release
    hold: float  # before the release, where the bot does not wait for the path to show


class Pacing:
    """Starts with a dwell at the ends of a word, tries without, and keeps it for games that need it."""

    def __init__(self, fixed: float | None = None) -> None:
        self._fixed, self.is_free = fixed, fixed is None
        self._step, self._dwell, self._hold = _FASTEST, _SHORTEST_DWELL, _SHORTEST_DWELL
        self._confirmed = 0  # words since the dwell changed
        self._latest: deque[bool] = deque(maxlen=_REMEMBERED)  # for each word, whether it went wrong
        self._wariness, self._is_on_trial = 2, False  # whether the dwell was last made shorter

    @property
    def is_losing(self) -> bool:
        return sum(self._latest) >= _LOSING

    def pace(self, caution: int, longest_hold: float) -> Pace:
        """Each degree of `caution` allows the page a frame more."""
        least = min(caution + 1, _MOST_CAUTION) * FRAME if caution else 0
        step = max(self._step, least) if self._fixed is None else self._fixed
        dwell = max(self._dwell, least)
        return Pace(step, dwell, max(min(self._hold, longest_hold), _SHORTEST_DWELL, step if dwell else 0))

    def confirmed(self, may_hurry: bool) -> None:
        """On a slow screen, words go unconfirmed for long before a missing dwell is noticed."""
        self._confirmed += 1
        self._latest.append(False)
        self._step = max(self._step * _EASE, _FASTEST)
        self._hold = max(self._hold * _EASE, _SHORTEST_DWELL)
        if may_hurry and self._confirmed >= self._wariness:
            self._confirmed, self._dwell = 0, self._dwell / 2 if self._dwell > _SHORTEST_DWELL else 0
            self._is_on_trial = True

    def unconfirmed(self) -> None:
        """With nothing to go by, tend to a pace that most pages take, and give the path longer to show."""
        if self._went_wrong() > _RUN:
            self._step = max(self._step, min(self._step * _BRAKE, _SAFE))
            self._hold = min(self._hold * _BRAKE, _LONGEST_DWELL)
            if not self._dwell:
                self._dwell_longer()

    def lost_move(self, right_after_press: bool) -> None:
        lately = self._went_wrong()
        if right_after_press and lately and not self._dwell:
            self._dwell_longer()
        elif lately >= _RUN:  # one loss is a hiccup that no pace would have avoided
            self._step = min(self._step * _BRAKE, _SLOWEST)

    def lost_press(self) -> None:
        """The page missed a press or a release, which merged moves never cause. A freeze may, once."""
        if self._went_wrong() >= _RUN or self._is_on_trial:
            self._dwell_longer()

    def _went_wrong(self) -> int:
        """Returns how many of the words just before did too."""
        self._latest.append(True)
        return sum(list(self._latest)[-1 - _LATELY : -1])

    def _dwell_longer(self) -> None:
        self._dwell = min(max(2 * self._dwell, _SHORTEST_DWELL), _LONGEST_DWELL)
        self._wariness = min(self._wariness * (_WARIER if self._is_on_trial else 1), _WARIEST)
        self._confirmed, self._is_on_trial = 0, False
