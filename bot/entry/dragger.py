"""Enter a word by dragging: press, trace, hold for as long as is useful, release."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from math import dist, inf

from bot.desktop.device import FRAME, Device
from bot.entry.attempt import Attempt, Manner, Outcome
from bot.entry.mending import guess_held, lit_for, shared_start, spoiler
from bot.entry.pacing import Pace, Pacing
from bot.entry.trail import Trail
from bot.entry.witness import POLL, Witness
from bot.game.board import Path, Word
from bot.game.inputs import DRAG
from bot.tracking.tracker import Tracker
from bot.tracking.view import GLIMPSE, State, View

_FROZEN = 0.3  # seconds, beyond the latency, after which a page is not merely late
_FREEZE = 2.5  # times the usual wait, which no pace would have made up for
_PROBE_STEP, _LONGEST_PROBE = 0.2, 0.8  # seconds, as the latency is not known yet
_LONGEST_PRESS = 4 * FRAME
_OVERRUN = 1.5  # a step may grow this much for the sake of a look
_MIDDLE = 0.2  # of a tile, from its centre; some games take a tile only there
_CHOICE = 24  # how many of the best words are weighed for how well they would show
_MOST_MENDS, _MOST_FAILED_BACKUPS = 2, 4  # for a word, and in a row


class Dragger:
    way = DRAG

    def __init__(
        self, device: Device, tracker: Tracker, witness: Witness, pace: float | None, wastes: Callable[[Path], bool]
    ) -> None:
        self._device, self._tracker, self._wastes = device, tracker, wastes
        self._pacing, self._witness = Pacing(device, pace), witness
        self._failed_backups = self._passed_over = 0

    def choose(self, view: View, words: Iterable[Word]) -> Word | None:
        """One of the first words that may be pressed now, by choice on tiles that are not lit already."""
        if self._witness.is_behind(view):
            return None
        ready = (word for word in words if word.path[0] in view.spots and self._witness.admits(word.path))
        choice = list(islice(ready, _CHOICE - self._passed_over))  # it narrows, so that the best word gets its turn
        lit = view.changed - view.resting
        word = min(choice, key=lambda word: (word.path[-1] in lit, len(lit.intersection(word.path))), default=None)
        self._passed_over = self._passed_over + 1 if choice and word is not choice[0] else 0
        return word

    def enter(self, view: View, word: Word, manner: Manner, tries: Sequence[Attempt], time_to_spare: float) -> View:
        """Returns with the button released, and a fresh view."""
        pace = self._pacing.pace(manner, tries, time_to_spare)
        trail = Trail(word, manner, pace.is_careful, [view])
        spot, layout = view.spots[word.path[0]], view.sighting.reading.layout
        cells = word.path if dist(spot, layout.centre(word.path[0])) > _MIDDLE * layout.tile else word.path[1:]
        self._witness.begin(trail)
        self._device.press(spot)
        self._linger(min(pace.dwell, max(pace.step, _LONGEST_PRESS)), pace)
        if manner is Manner.PROBE:
            view = self._probe(trail, cells or word.path, pace)
        else:
            self._trace(trail, cells or word.path, pace)
            view = self._insist(trail, pace) if pace.waits else self._witness.look_for(pace.hold)
        self._device.release()
        trail.released_at = self._device.now()
        trail.views.append(view)
        # Whatever the page holds in place of the path could make up the next word's tiles.
        dwell = max(pace.dwell, pace.hold if pace.waits and trail.shown_in is None else 0)
        return self._witness.look_for(dwell) if dwell else view

    def take_attempts(self, even_open: bool = False) -> list[Attempt]:
        attempts = self._witness.take_attempts(even_open)
        for attempt in (attempt for attempt in attempts if attempt.manner is Manner.WATCHED):
            if attempt.outcome is Outcome.CONFIRMED:
                self._pacing.confirmed()
            elif attempt.outcome is Outcome.UNCONFIRMED:
                self._pacing.unconfirmed(attempt)
        return attempts

    def _trace(self, trail: Trail, cells: Path, pace: Pace) -> None:
        """Jump from centre to centre: with no point between, a diagonal cannot clip a neighbour."""
        for cell in cells:
            self._linger(trail.moved_at + pace.step - self._device.now(), pace)
            self._device.move(trail.views[0].sighting.reading.layout.centre(cell))
            trail.moved_at = self._device.now()
            trail.traced_at = trail.moved_at if cell == trail.word.path[-1] else inf

    def _linger(self, seconds: float, pace: Pace) -> None:
        """Let the time pass, watching for earlier words if a grab fits into it, or nearly."""
        if not pace.waits and self._device.grab_time.seconds < _OVERRUN * seconds and self._witness.expects_a_word():
            self._witness.look_for(seconds)
        else:
            self._device.sleep(seconds)

    def _probe(self, trail: Trail, cells: Path, pace: Pace) -> View:
        """Let each tile show before the next, hold until the board has stopped changing, and learn from that."""
        path, device = trail.word.path, self._device
        for here, cell in zip((path[0], *cells), cells, strict=False):
            looks = (self._witness.look() for _ in device.poll(_PROBE_STEP, POLL))
            if self._pacing.is_free and not any(here in view.changed or view.hindrance for view in looks):
                x, y = trail.views[0].sighting.reading.layout.centre(here)
                device.move((x + 1, y))  # in case the move was lost; on the same pixel there would be no event
                device.sleep(FRAME)
            self._trace(trail, (cell,), pace)
        in_place = 0.0
        for waited in device.poll(_LONGEST_PROBE, POLL):
            view = self._witness.look()
            in_place = waited if view.state is State.READY or trail.followed else in_place
            if waited - in_place > _FROZEN:
                return view
            if trail.is_plain:
                break
            if view.is_still and path[-1] not in view.resting:
                self._tracker.learn(path)
                if trail.followed:
                    break
        self._tracker.learn(path)
        view = self._witness.look()
        if trail.followed:
            self._pacing.probed(has_shown=view.shows(path))
        return view

    def _insist(self, trail: Trail, pace: Pace) -> View:
        """Hold until the path shows. Where a tile is plainly missing, back up and go over the rest again."""
        path, latency = trail.word.path, self._device.latency.seconds
        if path[-1] not in trail.views[0].resting:  # it would seem to show at once
            self._device.sleep(max(FRAME, latency))
        for mends in range(_MOST_MENDS + 1):
            view = self._witness.await_path(path, _FROZEN + latency, latency + FRAME)
            if view.shows(path) or view.state is not State.READY:
                return view
            lit, trail.wrong = lit_for(view, path), not view.resting.isdisjoint(path)
            is_last_held = any(
                one.shown_in is not None and one.word.path[0] in lit for one in self._witness.open[-2:-1]
            )
            if path[0] in view.resting or is_last_held:
                self._pacing.lost_press()
                return view
            if view.is_still and not trail.wrong:
                self._tracker.learn(path)  # it may be held in a colour not seen before
            if not trail.wrong or not (held := guess_held(path, lit)):
                return self._witness.look()
            froze = path[-1] in lit and self._device.now() - trail.traced_at > _FREEZE * (latency + FRAME)
            if not mends and not froze:
                self._pacing.lost_move(right_after_press=path[1] in view.resting)
            if mends == _MOST_MENDS or not self._back_up(trail, held, pace):
                break
            trail.mended = True
            self._trace(trail, path[len(shared_start(held, path)) :], pace)
        held = guess_held(path, lit_for(self._witness.look(), path))
        if held and (extra := spoiler(view.sighting.reading.board, held, self._wastes)):
            self._trace(trail, (extra,), pace)
        return self._witness.look_for(pace.hold)

    def _back_up(self, trail: Trail, held: Path, pace: Pace) -> bool:
        """Retrace `held` to where it left the word's path. False if the page does not end up there."""
        kept = shared_start(held, trail.word.path)
        if not kept or (kept != held and self._failed_backups >= _MOST_FAILED_BACKUPS):
            return False
        # Where the page ignored the rest, step back all the same: some pages see only a change of tile.
        self._trace(trail, held[len(kept) - 1 : -1][::-1] or held[-1:], pace)
        if kept != held:
            is_back = self._witness.await_path(kept, GLIMPSE + self._device.latency.seconds, inf).shows(kept)
            self._failed_backups = 0 if is_back else self._failed_backups + 1
        return kept == held or not self._failed_backups
