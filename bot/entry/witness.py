"""Holds each look against the attempts still open, so that their answers may trail behind the mouse."""

from collections.abc import Callable

from bot.desktop.device import FRAME, Delay, Device
from bot.entry.attempt import Attempt
from bot.entry.trail import Trail
from bot.game.board import Path
from bot.tracking.tracker import Tracker
from bot.tracking.view import GLIMPSE, State, View

POLL = FRAME / 10
_BETWEEN_LOOKS = FRAME / 4


class Witness:
    def __init__(self, device: Device, tracker: Tracker) -> None:
        self._device, self._tracker = device, tracker
        self._look_time = Delay(0)  # where the picture is new
        self.open: list[Trail] = []
        self._judged: list[Attempt] = []

    def begin(self, trail: Trail) -> None:
        self._tracker.expect(trail.word.path)
        self.open.append(trail)

    def look(self, slowly: Callable[[], View] | None = None) -> View:
        """`slowly` is one of the tracker's more thorough ways to look."""
        start, latency = self._device.now(), self._device.latency
        view = (slowly or self._tracker.look)()
        for index, trail in enumerate(self.open):
            was_shown = trail.shown_in is not None
            if view.sighting is trail.views[0].sighting:
                trail.see(view, latency.seconds, next(iter(self.open[index + 1 :]), None))
            if trail.shown_in is not None and not was_shown:
                latency.measure(view.at - trail.traced_at)
                trail.may_run_on = [one.shown_in for one in self.open[:index][-2:]] == [None, None]
                for earlier in self.open[:index]:
                    earlier.overtaken = True
        for trail in [trail for trail in self.open if trail.is_decided(view.at, latency.seconds)]:
            trail.views.append(view)
            self.open.remove(trail)
            self._judged.append(trail.attempt())
        if not view.still_for and not slowly:
            self._look_time.measure(self._device.now() - start)
        return view

    def look_for(self, seconds: float) -> View:
        """The last look ends with the time, so that it is fresh."""
        device = self._device
        end, a_look = device.now() + seconds, self._look_time.seconds + POLL
        while end - device.now() > 2 * a_look + _BETWEEN_LOOKS:
            self.look()
            device.sleep(_BETWEEN_LOOKS)
        device.sleep(end - a_look - device.now())
        view = self.look()
        device.sleep(end - device.now())
        return view

    def await_path(self, path: Path, seconds: float, patience: float) -> View:
        """Look until `path` shows, or for `patience` after the page has got to its last tile."""
        in_place = behind = 0.0
        for waited in self._device.poll(seconds, POLL):
            view = self.look()
            in_place = waited if view.state is State.READY else in_place
            behind = waited if path[-1] in view.resting or view.still_for > waited else behind
            if view.shows(path) or waited - in_place > GLIMPSE or waited - behind > patience:
                break
        return view

    def take_attempts(self, even_open: bool) -> list[Attempt]:
        attempts, self._judged = self._judged, []
        return attempts + [trail.attempt() for trail in self.open if even_open]

    def admits(self, path: Path) -> bool:
        """Whether `path` cannot be mistaken for an open word, even by a page that missed the last release."""
        tiles = set(path)
        is_distinct = not any(tiles <= (other := set(trail.word.path)) or tiles > other for trail in self.open)
        return is_distinct and not (self.open and self.open[-1].word.path[0] in tiles)

    def is_behind(self, view: View) -> bool:
        """Whether the screen should have stirred by now. Words sent to a frozen page would be lost."""
        due = view.at - 2 * (self._device.latency.seconds + FRAME)
        return any(not trail.stirred and trail.traced_at < due for trail in self.open)

    def expects_a_word(self) -> bool:
        """Whether a word before the one now held may yet show."""
        return any(trail.shown_in is None and not trail.overtaken for trail in self.open[:-1])
