"""How long a drag waits between moves, and around its press and release."""

from typing import NamedTuple

from bot.desktop.device import FRAME, Device

# Browsers merge the moves within one frame, so a step must be a little longer than a frame.
_FASTEST, _STEADY, _SAFE, _SLOWEST = 1.15 * FRAME, 1.55 * FRAME, 2.1 * FRAME, 15 * FRAME
_FIRST_STEP = 2  # times as much longer as the others have had to become
_MOST_CAUTION = 4  # frames a step
_FIRST_EASE, _EASE, _LIGHT_BRAKE, _BRAKE, _FORGETTING = 0.88, 0.96, 1.15, 1.35, 0.995
_SLOW_PAGE, _FRAME_MARGIN = 1.5, 1.15  # a page's frame over our step, and the step that it then needs
_LATENCY_SHARE = 0.6  # a move shows after two of the page's frames, or later
_LONGEST_FRAME = 7 * FRAME  # a screen that is later than such frames explain is more likely a remote one
_QUICK_GRAB = 5  # grabs in such a frame
_JUDGED_WORDS, _MANY_UNSHOWN = 8, 3
_MOSTLY, _MEMORY = 0.55, 0.97  # a share of the words, and the weight of each against the next


class Pace(NamedTuple):
    """The waits of one drag, in seconds."""

    step: float  # between moves
    dwell: float  # after the press and after the release
    hold: float  # before the release

    @property
    def first_step(self) -> float:
        """The page may still be busy with the last word, and then merges the first move with the second."""
        return self.step + min(max(_FIRST_STEP * (self.step - _FASTEST) - self.dwell, 0), FRAME)


class Pacing:
    """Starts steadily, as the first words are the best. Speeds up while they show, and slows when they get lost."""

    def __init__(self, device: Device, fixed: float | None) -> None:
        self._device, self.is_free = device, fixed is None
        self._step, self.dwells = _STEADY if fixed is None else fixed, fixed is not None
        self._shown: list[bool] = []  # for each word since the pace was last judged
        self._least = 0.0  # the step below which words are known to get lost
        self._swept = self._shown_in_all = 0.0  # words, of which the latest count most
        self.slowdowns = 0
        self.score_keeps_up = False  # then a word that does not show is hidden by an animation, and not lost
        self.pays_more = False  # than our rules, so that the game's score may keep up although most words are lost
        self.is_stuck = False  # words do not show, though the pace is as slow as the tiles alone may make it

    @property
    def tiles_are_telling(self) -> bool:
        """Whether they show most words, so that one which does not show may well be lost."""
        return self._shown_in_all > _MOSTLY * self._swept

    @property
    def leaves_no_time_to_look(self) -> bool:
        return self.is_free and self._device.grab_time.seconds > self._step

    def pace(self, caution: int, holds: bool) -> Pace:
        """Each degree of caution allows the page more time. A path that is held shows whole."""
        a_frame = self._step if self.is_free else min(max(self._step, _FASTEST), _MOST_CAUTION * FRAME)
        if not caution:
            # Some pages take the path as last drawn, and such a score would hide the words which that loses.
            hold = a_frame if self.dwells or holds else _SAFE * self.pays_more
            return Pace(self._step, a_frame * self.dwells, hold)
        slower = max(_BRAKE * a_frame, min(caution + 1, _MOST_CAUTION) * FRAME + FRAME / 10, self._longest_frame)
        return Pace(slower if self.is_free else self._step, slower, slower + self._device.grab_time.seconds)

    def saw(self, has_shown: bool) -> None:
        """Whether the tiles showed a word that was dragged at the present pace."""
        self._shown.append(has_shown)
        self._swept, self._shown_in_all = self._swept * _MEMORY + 1, self._shown_in_all * _MEMORY + has_shown
        # A page that ignores drags draws seldom too, but no page shows a move in less than its frame.
        unshown, frame = self._shown.count(False), min(self._device.frame_time.seconds, self._device.latency.seconds)
        # Pictures that come less often than our moves show that moves are merged, unless it is the grabs that are slow.
        seems_slow = frame > _SLOW_PAGE * self._step > _QUICK_GRAB * self._device.grab_time.seconds
        if unshown >= _MANY_UNSHOWN and seems_slow and not self.tiles_are_telling:
            self._least = frame
            self._set_step(_FRAME_MARGIN * frame)
        elif unshown >= _MANY_UNSHOWN and not self.score_keeps_up:
            self.is_stuck = self._step >= _SAFE and self.dwells
            if self._step >= _SAFE:
                self.start_dwelling()
            self._set_step(max(min(self._step * _BRAKE, _SAFE), self._step))
        elif unshown > 1 and self.tiles_are_telling and self._step < _STEADY:  # too few losses for the score to show
            self._set_step(min(self._step * _LIGHT_BRAKE, _STEADY))
        elif len(self._shown) >= _JUDGED_WORDS:
            self.is_stuck = False
            self._least *= _FORGETTING
            is_hidden = self.score_keeps_up and not self.tiles_are_telling
            ease = 1 if unshown and not is_hidden else _EASE if self.slowdowns else _FIRST_EASE
            self._set_step(max(self._step * ease, self._least))

    def slow_down(self) -> None:
        """For losses that the score has proved. The page may need a frame to take in a press or a last move."""
        least = self._step * (_BRAKE if self.dwells else 1)
        self._set_step(max(least, self._longest_frame * self.dwells))
        self._least = min(least, self._step) if self.dwells else self._least  # or else the step may not be at fault
        self.is_stuck = False
        self.start_dwelling()

    def start_dwelling(self) -> None:
        """What the tiles showed without it says little about what they will show with it."""
        if not self.dwells:
            self.dwells, self._swept, self._shown_in_all = True, 0, 0
            self.slowdowns += 1

    @property
    def _longest_frame(self) -> float:
        """That the page may have, if words do not show. Animations can run smoothly on a page that reads slowly."""
        if self._swept < _MANY_UNSHOWN or self.tiles_are_telling:
            return 0
        return min(_LATENCY_SHARE * (self._device.latency.seconds - self._device.grab_time.seconds), _LONGEST_FRAME)

    def _set_step(self, seconds: float) -> None:
        self.slowdowns += seconds > self._step
        self._step = min(max(seconds, _FASTEST), _SLOWEST) if self.is_free else self._step
        self._shown.clear()
