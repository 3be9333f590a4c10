"""Enter a word by dragging. A quick screen is waited for, so that a wrong path can be mended before the release."""

from collections.abc import Callable, Iterable
from itertools import islice
from math import dist, inf

from bot.desktop.device import FRAME, Delay, Device
from bot.entry.attempt import Attempt, Manner, Outcome
from bot.entry.pacing import Pace, Pacing
from bot.entry.paths import guess_held, overlap, shared_start, spoiler
from bot.entry.witness import Trail, Witness
from bot.game.board import Cell, Path, Word
from bot.tracking.tracker import Tracker
from bot.tracking.view import GLIMPSE, State, View

POLL = FRAME / 10
_QUICK_SCREEN, _FAIR_SCREEN, _SLOW_SCREEN = 1.35 * FRAME, 4 * FRAME, 6 * FRAME  # latencies
_QUICK_GRAB = 0.75 * FRAME
_FROZEN = 0.3  # seconds, beyond the latency, after which a page is not merely late
_LONGEST_PROBE = 0.8  # seconds; the latency is not known yet
_FREEZE = 2.5  # times the usual wait
_MIDDLE = 0.2  # of a tile, from its centre
_PROBE_STEP, _LONGEST_PRESS = 0.2, 4 * FRAME
_BETWEEN_LOOKS = FRAME / 4
_OVERRUN = 1.5  # a step may grow this much for the sake of a look
_CHOICE = 24  # how many of the best words are weighed for how well they would show
_MOST_MENDS, _MOST_FAILED_MENDS = 2, 4  # for a word, and in a row


class Dragger:
    def __init__(self, device: Device, tracker: Tracker, pacing: Pacing, wastes: Callable[[Path], bool]) -> None:
        self._device, self._tracker, self._pacing, self._wastes = device, tracker, pacing, wastes
        self._witness = Witness(device)
        self._look_time = Delay(0)  # where the picture is new
        self._can_tell = False  # whether the last probe showed exactly
        self._failed_mends = self._passed_over = 0

    @property
    def is_waiting(self) -> bool:
        """Whether an attempt is not yet judged."""
        return bool(self._witness.open)

    def look(self, search: bool = False) -> View:
        start = self._device.now()
        view = self._tracker.search() if search else self._tracker.look()
        self._witness.see(view)
        if not view.still_for and not search:
            self._look_time.measure(self._device.now() - start)
        return view

    def take_attempts(self, even_open: bool = False) -> list[Attempt]:
        for trail in list(self._witness.open) if even_open else ():
            self._witness.judge(trail)
        attempts, self._witness.judged = self._witness.judged, []
        for attempt in attempts:
            if attempt.manner is Manner.PROBE:
                continue
            if attempt.outcome is Outcome.CONFIRMED:
                self._pacing.confirmed(may_hurry=self._device.latency.seconds < _FAIR_SCREEN)
            elif attempt.outcome is Outcome.UNCONFIRMED and (attempt.suspicion == 1 or not self._can_tell):
                self._pacing.unconfirmed()
        return attempts

    def choose(self, view: View, words: Iterable[Word]) -> Word | None:
        """One of the first words that may be pressed now. Its last tile lighting up shows that the page keeps up."""
        if self._witness.is_behind(view):
            return None
        ready = (word for word in words if word.path[0] in view.spots and self._witness.admits(word.path))
        # Tiles that are lit already would prove nothing. The choice narrows, so that the best word gets its turn.
        lit = {cell for cell in view.changed if cell not in view.resting}
        choice = list(islice(ready, _CHOICE - self._passed_over))
        word = min(choice, key=lambda word: (word.path[-1] in lit, len(lit.intersection(word.path))), default=None)
        self._passed_over = self._passed_over + 1 if choice and word is not choice[0] else 0
        return word

    def enter(self, view: View, word: Word, manner: Manner, tries: int, time_to_spare: float) -> View:
        """Returns with the button released, and a fresh view."""
        device, trail = self._device, Trail(word, manner, [view])
        caution = max(tries - self._can_tell, manner is Manner.PROBE)  # where words show, one loss is an accident
        pace = self._pacing.pace(caution, min(time_to_spare, 2 * device.latency.seconds) if self._can_tell else 0)
        self._tracker.expect(word.path)
        self._witness.open.append(trail)
        spot, layout = view.spots[word.path[0]], view.sighting.reading.layout
        device.press(spot)
        self._linger(min(pace.dwell, max(pace.step, _LONGEST_PRESS)))
        # Some games take a tile only near its middle.
        cells = word.path if dist(spot, layout.centre(word.path[0])) > _MIDDLE * layout.tile else word.path[1:]
        if manner is Manner.PROBE:
            view = self._probe(trail, cells, pace)
        else:
            self._trace(trail, cells, pace)
            view = self._insist(trail, pace) if manner is Manner.WATCHED and self._waits else self._look_for(pace.hold)
        device.release()
        trail.released_at = device.now()
        trail.views.append(view)
        # Whatever the page holds in place of the path could make up the next word's tiles.
        dwell = max(pace.dwell, pace.hold if self._waits and trail.shown_in is None else 0)
        return self._look_for(dwell) if dwell else view

    @property
    def _waits(self) -> bool:
        """Waiting for each path is cheap on a quick screen, and worth more on a page that loses moves."""
        bearable = _SLOW_SCREEN if self._pacing.is_losing else _QUICK_SCREEN
        return (
            self._can_tell and self._device.latency.seconds < bearable and self._device.grab_time.seconds < _QUICK_GRAB
        )

    def _trace(self, trail: Trail, cells: Path, pace: Pace) -> None:
        """Jump from centre to centre: with no point between, a diagonal cannot clip a neighbour."""
        for index, cell in enumerate(cells):
            self._linger(trail.traced_at + pace.step - self._device.now() if index else 0)
            self._device.move(trail.views[0].sighting.reading.layout.centre(cell))
            trail.traced_at = self._device.now()

    def _linger(self, seconds: float) -> None:
        """Let the time pass, watching for earlier words if grabs fit into it, or nearly."""
        fits = self._device.grab_time.seconds < _OVERRUN * seconds
        if fits and not self._waits and self._witness.expects_a_word():
            self._look_for(seconds)
        else:
            self._device.sleep(seconds)

    def _look_for(self, seconds: float) -> View:
        """The last look ends with the time, so that it is fresh."""
        end, grab = self._device.now() + seconds, self._look_time.seconds + POLL
        while end - self._device.now() > 2 * grab + _BETWEEN_LOOKS:
            self.look()
            self._device.sleep(_BETWEEN_LOOKS)
        self._device.sleep(end - grab - self._device.now())
        view = self.look()
        self._device.sleep(end - self._device.now())
        return view

    def _await(self, path: Path, seconds: float, patience: float) -> View:
        """Look until `path` shows, or `patience` after the page has got to its last tile."""
        in_place = behind = 0.0
        for waited in self._device.poll(seconds, POLL):
            view = self.look()
            in_place = waited if view.state is State.READY else in_place
            behind = waited if path[-1] in view.resting or view.still_for > waited else behind
            if view.shows(path) or waited - in_place > GLIMPSE or waited - behind > patience:
                break
        return view

    def _probe(self, trail: Trail, cells: Path, pace: Pace) -> View:
        """Let each tile show before the next, hold until the board has stopped changing, and learn from that."""
        here = trail.word.path[0]
        for cell in cells:
            for _ in self._device.poll(_PROBE_STEP, POLL) if self._pacing.is_free else ():
                if here in (view := self.look()).changed or view.state is not State.READY:
                    break
            else:  # in case the move was lost; a pixel off, or there would be no event
                x, y = trail.views[0].sighting.reading.layout.centre(here)
                self._device.move((x + 1, y))
                self._device.sleep(FRAME)
            self._device.sleep(trail.traced_at + pace.step - self._device.now() if trail.traced_at < inf else 0)
            self._trace(trail, (cell,), pace)
            here = cell
        in_place = 0.0
        for waited in self._device.poll(_LONGEST_PROBE, POLL):
            view = self.look()
            in_place = waited if view.state is State.READY or trail.followed else in_place
            if waited - in_place > _FROZEN:
                return view
            if view.is_still and trail.word.path[-1] not in view.resting:
                self._tracker.learn(trail.word.path)
                if trail.followed:
                    break
        self._tracker.learn(trail.word.path)
        view = self.look()
        self._can_tell = view.shows(trail.word.path) if trail.followed else self._can_tell
        return view

    def _insist(self, trail: Trail, pace: Pace) -> View:
        """Hold until the path shows. Where a tile is plainly missing, back up and go over the rest again."""
        path, latency = trail.word.path, self._device.latency.seconds
        if path[-1] not in trail.views[0].resting:  # it would seem to show at once
            self._device.sleep(max(FRAME, latency))
        for mends in range(_MOST_MENDS + 1):
            view = self._await(path, _FROZEN + latency, latency + FRAME)
            if view.shows(path) or view.state is not State.READY:
                return view
            lit = _lit(view, path)
            if view.is_still and view.resting.isdisjoint(path):
                self._tracker.learn(path)
                return self.look()
            if path[0] in view.resting or self._witness.still_held(lit):
                trail.wrong = path[0] in view.resting
                self._pacing.lost_press()
                return view
            trail.wrong = not view.resting.isdisjoint(path)
            held = guess_held(path, lit) if trail.wrong and len(lit) <= len(path) else None
            froze = self._device.now() - trail.traced_at > _FREEZE * (latency + FRAME)
            if held and not mends and not (froze and path[-1] in lit):  # no pace would have helped then
                self._pacing.lost_move(right_after_press=path[1] in view.resting)
            if not held or mends == _MOST_MENDS or not self._back_up(trail, held, pace):
                break
            trail.mended = True
            self._trace(trail, path[shared_start(held, path) :], pace)
        held = guess_held(path, _lit(self.look(), path)) if trail.wrong else None
        if held and (extra := spoiler(view.sighting.reading.board, held, self._wastes)):
            self._trace(trail, (extra,), pace)
            self._device.sleep(pace.hold)
        return self.look()

    def _back_up(self, trail: Trail, held: Path, pace: Pace) -> bool:
        """Retrace `held` to where it left the word's path. False if the page does not end up there."""
        kept = held[: shared_start(held, trail.word.path)]
        if not kept or (kept != held and self._failed_mends >= _MOST_FAILED_MENDS):
            return False
        # Where the page ignored the rest, step back all the same: some pages see only a change of tile.
        self._trace(trail, held[len(kept) - 1 : -1][::-1] or held[-1:], pace)
        self._device.sleep(pace.step)
        if kept == held:
            return True
        is_back = self._await(kept, GLIMPSE + self._device.latency.seconds, inf).shows(kept)
        self._failed_mends = 0 if is_back else self._failed_mends + 1
        return is_back


def _lit(view: View, path: Path) -> frozenset[Cell]:
    return max(reversed(view.lit), key=lambda lit: overlap(lit, path))
