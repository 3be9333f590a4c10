"""The one way to look at the screen during a round, so that every kind of evidence gets to see."""

from collections.abc import Callable

from bot.desktop.device import FRAME, Delay, Device
from bot.tracking.board.tracker import BoardTracker
from bot.tracking.board.view import State, View
from bot.tracking.feedback.drags import DragVerifier
from bot.tracking.feedback.score import ScoreReader

_BETWEEN_LOOKS = FRAME / 3
_STEP = 0.002  # seconds that one step of reading may take


class Observer:
    """Spends the waits between moves on looking at the tiles and reading the score."""

    def __init__(self, device: Device, tracker: BoardTracker, score: ScoreReader) -> None:
        self.device, self.tracker, self.score, self.drags = device, tracker, score, DragVerifier(device)
        self._look_time = Delay(0)  # where the picture is new
        self.view = tracker.look()
        self.looked_at = device.now()  # when the latest look ended

    def look(self, slowly: Callable[[], View] | None = None) -> View:
        """`slowly` is one of the tracker's more thorough ways to look."""
        start = self.device.now()
        self.view = (slowly or self.tracker.look)()
        self.drags.see(self.view)
        self.looked_at = self.device.now()
        if not self.view.still_for and not slowly:
            self._look_time.measure(self.looked_at - start)
        return self.view

    def wait(self, seconds: float, may_overrun: bool = False, must_look: bool = True) -> None:
        """Looks take time from the game, so they are made only while a drag may show, and at the end if they must."""
        device = self.device
        end = device.now() + seconds
        while (left := end - device.now()) > 0:
            next_look, a_look = min(device.now() + _BETWEEN_LOOKS, end), self._look_time.seconds
            is_last = must_look and left < a_look + FRAME and self.view.at < end - a_look - FRAME
            if (is_last or self.drags.may_show(device.now())) and (may_overrun or left > a_look):
                self.look()
            if end - device.now() > _STEP + device.grab_time.seconds * (not self.score.is_overdue):
                self.score.work(min(next_look, end - _STEP))
            device.sleep(next_look - device.now())

    def settle_score(self, for_result: bool = False) -> bool:
        """Wait for the counters to rest. False if there are none, or they may yet be an opponent's."""
        score = self.score
        if not for_result and score.settle() and score.is_sure:
            if score.is_proven:
                score.trust()
            return True
        # Once the round is over, an opponent's score rests too, so a long wait would prove nothing.
        was_live = self.look().state is State.READY
        if not score.settle(for_certain=True, briefly=not was_live):
            return False
        if was_live and self.look().state is State.READY:
            score.trust()
        return score.is_proven

    def time_until(self, has_happened: Callable[[], bool], most: float) -> float | None:
        """`has_happened` does its own looking."""
        for waited in self.device.poll(most, _BETWEEN_LOOKS):
            if has_happened():
                return waited
            self.tracker.watch_for_fall(self.view)
            self.score.work(self.device.now() + _STEP)
        return None
