"""How long a drag waits between moves, and around its press and release."""

from collections import deque
from typing import NamedTuple

from bot.desktop.device import FRAME, Device

# Browsers merge the moves within one frame, so a step must be a little longer than a frame.
_FASTEST, _SAFE, _SLOWEST = 1.15 * FRAME, 2.1 * FRAME, 15 * FRAME
_MOST_CAUTION = 4  # frames a step
_EASE, _BRAKE = 0.9, 1.3
_SLOW_PAGE, _FRAME_MARGIN = 1.5, 1.1  # a page's frame over our step, and the step that it then needs
_QUICK_GRAB, _MOSTLY = 5, 0.7  # grabs in such a frame, and a share of the words
_JUDGED_WORDS, _MANY_UNSHOWN, _MOST_UNSHOWN = 8, 3, 6


class Pace(NamedTuple):
    step: float  # between moves
    dwell: float  # after the press and after the release
    hold: float  # before the release


class Pacing:
    """Starts at the fastest pace, slows when words get lost, and recovers when they do not."""

    def __init__(self, device: Device, fixed: float | None) -> None:
        self._device, self.is_free = device, fixed is None
        self._step, self._dwells = _FASTEST if fixed is None else fixed, fixed is not None
        self._shown: deque[bool] = deque(maxlen=_JUDGED_WORDS)
        self._swept = self._shown_in_all = 0

    @property
    def shows_words(self) -> bool:
        """Whether the tiles have shown most of the words swept so far."""
        return self._shown_in_all > _MOSTLY * self._swept

    def pace(self, caution: int, holds: bool) -> Pace:
        """Each degree of caution allows the page more time. A path that is held shows whole."""
        a_frame = self._step if self.is_free else min(max(self._step, _FASTEST), _MOST_CAUTION * FRAME)
        if not caution:
            return Pace(self._step, a_frame * self._dwells, a_frame * (self._dwells or holds))
        slower = max(_BRAKE * a_frame, min(caution + 1, _MOST_CAUTION) * FRAME)
        dwell = slower if caution > 1 or self._dwells else a_frame
        return Pace(slower if self.is_free else self._step, dwell, dwell + self._device.grab_time.seconds)

    def saw(self, has_shown: bool, is_audited: bool) -> None:
        """Go by the tiles. Where a score audits the sweep, they are asked only whether the page draws slowly."""
        self._shown.append(has_shown)
        self._swept, self._shown_in_all = self._swept + 1, self._shown_in_all + has_shown
        unshown, frame = self._shown.count(False), self._device.frame_time.seconds
        # Pictures that come less often than our moves show that moves are merged, unless it is the grabs that are slow.
        if unshown >= _MANY_UNSHOWN and frame > _SLOW_PAGE * self._step > _QUICK_GRAB * self._device.grab_time.seconds:
            self._set_step(_FRAME_MARGIN * frame)
        elif len(self._shown) == _JUDGED_WORDS and not is_audited:
            if not unshown:
                self.speed_up()
            elif unshown >= _MANY_UNSHOWN and (self._step < _SAFE or not self._dwells):
                self.slow_down(loses_most=unshown >= _MOST_UNSHOWN or self._step >= _SAFE)

    def slow_down(self, loses_most: bool) -> None:
        """A page that loses most words may read the button only once a frame."""
        self._set_step(self._step * (1 if loses_most and not self._dwells else _BRAKE))
        self._dwells |= loses_most

    def speed_up(self) -> None:
        self._set_step(self._step * _EASE)

    def _set_step(self, seconds: float) -> None:
        self._step = min(max(seconds, _FASTEST), _SLOWEST) if self.is_free else self._step
        self._shown.clear()
