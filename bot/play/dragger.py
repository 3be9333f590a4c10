"""Drag one path, and hold the button until the screen shows exactly that path."""

from collections.abc import Callable
from enum import StrEnum

import numpy as np

from bot.game.board import Cell, Path
from bot.play.desk import Desk, now
from bot.play.pacing import FRAME, Pacing
from bot.play.paths import guess_held, shared_start
from bot.play.sampler import distance
from bot.play.watch import BoardWatch, Sight
from calibration.layout import Point

GLIMPSE = 0.1  # a board out of place for less than this is only fading or shaking
_POLL = 0.0015
_FROZEN = 0.3  # a page that shows nothing new for this long is not merely late
_LONGEST_HOLD = 1.0
_REPAIRS = 3


class Outcome(StrEnum):
    CONFIRMED = "confirmed"
    REPAIRED = "repaired"
    LOST = "lost"
    RAN_ON = "ran on"  # the page missed the last release, and took two words as one
    UNSEEN = "unseen"
    UNCONFIRMED = "unconfirmed"


class Dragger:
    def __init__(self, desk: Desk, pacing: Pacing, spoil: Callable[[Path], Cell | None]) -> None:
        self._desk, self._pacing, self._spoil = desk, pacing, spoil
        self.previous: Path = ()
        self._failed_backups = 0

    def drag(self, watch: BoardWatch, path: Path, spot: Point, confirm: bool = True) -> tuple[Outcome, Sight]:
        """Returns with the button released, and the last look taken."""
        careful = not confirm or watch.pressed_look is None
        watch.note_path(path)
        self._desk.press(spot)
        self._desk.sleep(max(self._pacing.after_press, 2 * FRAME if careful else 0))
        self._trace(watch, path[1:])
        if not confirm:
            self._desk.sleep(max(self._pacing.step, 2 * FRAME))
            outcome, sight = Outcome.UNCONFIRMED, watch.look()
        elif watch.pressed_look is None and not self._learn(watch, path):
            outcome, sight = Outcome.UNSEEN, watch.look()
        else:
            outcome, sight = self._confirm(watch, path)
        self._desk.check()  # releasing moves the pointer back, which would hide the user's move
        self._desk.release()
        self.previous = path
        if self._pacing.dwell:
            self._desk.sleep(self._pacing.dwell)
            sight = watch.look()
        return outcome, sight

    def _trace(self, watch: BoardWatch, cells: Path) -> None:
        """Jump from centre to centre: with no point between, a diagonal cannot clip a neighbour."""
        due = now()
        for cell in cells:
            self._desk.sleep(due - now())
            due = now() + self._pacing.step
            self._desk.move(watch.layout.centre(cell))

    def _learn(self, watch: BoardWatch, path: Path) -> bool:
        """Wait until the held tiles have changed and stopped changing, and take that as the pressed look."""
        end, earlier = now() + 0.7, watch.look()
        while True:
            self._desk.sleep(2.5 * FRAME)
            sight = watch.look()
            settled = np.percentile(distance(sight.tiles, earlier.tiles), 99) < 3
            if (settled and watch.changed(sight) >= set(path)) or now() > end:
                return watch.learn_press(sight, path)
            earlier = sight

    def _confirm(self, watch: BoardWatch, path: Path) -> tuple[Outcome, Sight]:
        wanted = set(path)
        for repairs in range(_REPAIRS + 1):
            sight = self._await(watch, path)
            pressed = _pressed(sight, wanted)
            if pressed == wanted:
                if not repairs:
                    self._pacing.arrived()
                return Outcome.REPAIRED if repairs else Outcome.CONFIRMED, sight
            if not sight.in_place:
                return Outcome.LOST, sight
            if not repairs and self._ran_on(pressed, wanted):
                self._pacing.lost_press()
                return Outcome.RAN_ON, sight
            if path[0] not in pressed:
                self._pacing.lost_press()
            elif not repairs and not pressed > wanted:
                self._pacing.lost_move(right_after_press=path[1] not in pressed)
            held = guess_held(path, pressed)
            if held is None or repairs == _REPAIRS or not self._back_up(watch, held, path):
                break
            self._trace(watch, path[shared_start(held, path) :])
        sight = watch.look()
        held = guess_held(path, _pressed(sight, wanted))
        if held and (extra := self._spoil(held)):
            self._trace(watch, (extra,))
            self._await(watch, (*held, extra))
        return Outcome.LOST if pressed else Outcome.UNSEEN, watch.look()

    def _ran_on(self, pressed: set[Cell], wanted: set[Cell]) -> bool:
        """Whether the last word is still held. One stray tile of it could be a filler instead."""
        leftovers = (pressed - wanted) & set(self.previous)
        return bool(leftovers) and (
            pressed >= set(self.previous) or (len(leftovers) > 1 and self.previous[0] in pressed)
        )

    def _back_up(self, watch: BoardWatch, held: Path, path: Path) -> bool:
        """Retrace `held` to where it left `path`. False if the page does not end up there."""
        keep = shared_start(held, path)
        if keep == len(held):
            # The page ignored the rest. Some pages see only a change of tile, so step off it first.
            self._trace(watch, held[-1:])
            self._desk.sleep(self._pacing.step)
            return True
        if not keep or self._failed_backups >= 4:
            return False
        self._trace(watch, held[keep - 1 : -1][::-1])
        sight = self._await(watch, path[:keep], head_proves_nothing=True)
        done = _pressed(sight, set(path[:keep])) == set(path[:keep])
        self._failed_backups = 0 if done else self._failed_backups + 1
        return done

    def _await(self, watch: BoardWatch, path: Path, head_proves_nothing: bool = False) -> Sight:
        """Look until the page shows `path`, or has settled on something else."""
        wanted = set(path)
        start = last_news = last_in_place = now()
        levels = None
        while True:
            self._desk.sleep(_POLL)
            sight = watch.look()
            pressed = _pressed(sight, wanted)
            if pressed == wanted:
                return sight
            if sight.in_place:
                last_in_place = now()
            elif now() - last_in_place > GLIMPSE:
                return sight
            if levels is None or abs(sight.pressure.level - levels).max() > 0.05:
                levels, last_news = sight.pressure.level, now()
            # Once the last tile shows, the page has handled every move, and what is missing is lost.
            caught_up = path[-1] in sight.on and not head_proves_nothing and not pressed >= wanted
            if now() - last_news > (2.2 * FRAME if caught_up else _FROZEN) or now() - start > _LONGEST_HOLD:
                return sight


def _pressed(sight: Sight, wanted: set[Cell]) -> set[Cell]:
    """A tile in a third colour counts as pressed only where a press is expected."""
    return sight.on | (sight.odd & wanted)
