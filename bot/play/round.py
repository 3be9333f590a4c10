"""One round, from a playable board to the reason it ended."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf

from bot.desktop.device import FRAME, Device
from bot.entry.attempt import Manner, Outcome
from bot.entry.dragger import POLL, Dragger
from bot.entry.pacing import Pacing
from bot.errors import NoBoardError, StoppedByUser, WordbotError
from bot.game.board import Word
from bot.game.setup import Setup
from bot.play.ledger import Ledger
from bot.play.report import Ending, Report
from bot.play.trust import MOST_UNANSWERED, Trust
from bot.tracking.lookout import Lookout
from bot.tracking.tracker import Tracker
from bot.tracking.view import GLIMPSE, Sighting, State, View
from bot.tracking.watch import ANSWER_SECONDS

# In seconds.
_PATIENCE, _SHORT_PATIENCE = 45.0, 3.0  # with a covered game, and with a covered grid that may be none
_CALMING = 1.5 * ANSWER_SECONDS
_NOTICE = 1.0  # of being covered, after which the user is told
_CLOSING = 5.0  # a board that goes this near the end of the rules' time went because of it
_REAL_BOARD_WAIT = 10.0
_FRESH = 2 * FRAME  # the age of a view that may still be pressed on
_SWEEP_SHARE = 1 / 3  # of the time left, which the words due may spend on being seen
_MOST_DECOYS = 3


@dataclass(frozen=True)
class Options:
    seconds: float | None = None
    pace: float | None = None  # seconds a tile
    max_words: int | None = None
    dry_run: bool = False


@dataclass(frozen=True)
class Listener:
    say: Callable[[str], None] = lambda _: None
    begin: Callable[[Report], None] = lambda _: None
    progress: Callable[[Report], None] = lambda _: None


def play_round(
    device: Device, lookout: Lookout, setup: Setup, options: Options, wait: float, listener: Listener
) -> Report:
    """Wait for a board and play it. After a grid that is no game, wait a little for one that is."""
    found = lookout.await_board(wait, listener.say)
    for decoys in range(1, _MOST_DECOYS + 1):
        report = Round(device, Tracker(device, lookout, found), found, setup, options, listener).play()
        lookout.pass_over(found)
        if report.is_game or report.ending.stopped != "no response" or decoys == _MOST_DECOYS:
            break
        listener.say(f"This grid does not act like a game. Waiting {_REAL_BOARD_WAIT:g} s for a real board.")
        try:
            found = lookout.await_board(_REAL_BOARD_WAIT, listener.say)
        except NoBoardError:
            break
        except (StoppedByUser, Exception) as error:
            return replace(report, ending=_ending_for(error))
    return report


class Round:
    def __init__(
        self, device: Device, tracker: Tracker, found: Sighting, setup: Setup, options: Options, listener: Listener
    ) -> None:
        self._device, self._tracker, self._setup = device, tracker, setup
        self._options, self._listener = options, listener
        self._began = self._pressed_at = self._seen_at = device.now()
        self._unrest_at = -inf  # when the board was last pressed or covered
        self._ledger, self._trust = Ledger(options.max_words), Trust(may_play_blind=options.pace is not None)
        self._entry = Dragger(device, tracker, Pacing(options.pace), self._ledger.wastes)
        self._surest, self._words = found, setup.solve(found.reading.board)
        self._ledger.load(found, self._words)
        self._has_read_again = self._is_paused = False

    def play(self) -> Report:
        """Always returns, with the button released."""
        try:
            self._listener.begin(self._report())
            ending = Ending("done", "dry run, so the mouse was not touched") if self._options.dry_run else self._run()
        except (StoppedByUser, Exception) as error:
            ending = _ending_for(error)
        with suppress(Exception):  # the display may be gone
            self._device.hand_over()
        self._note(even_open=True)
        return replace(self._report(), ending=ending)

    def _run(self) -> Ending:
        view = self._entry.look()
        while True:
            self._note()
            if view.sighting is not self._ledger.sighting:
                self._load(view.sighting)
            if view.state is State.READY:
                self._seen_at, self._is_paused = view.at, False
            else:
                self._wait_for_board(view)
            ending = self._ending(view)
            if ending and (view.state is State.OVER or not self._entry.is_waiting):
                return ending
            if not ending and (after := self._enter_a_word(view)):
                view, self._pressed_at, self._unrest_at = after, after.at, after.at
            else:
                is_away = view.at - self._seen_at > GLIMPSE
                self._device.sleep(FRAME if is_away else POLL)
                view = self._entry.look(search=is_away)

    def _enter_a_word(self, view: View) -> View | None:
        stage, words = self._ledger.due(self._may_repeat)
        manner, left = self._trust.manner, self._deadline - view.at
        must_read = stage.is_doubtful and not self._has_read_again
        if not words or view.state is not State.READY or self._device.is_in_users_hand():
            return None
        if manner is Manner.PROBE or must_read:
            words = self._trust.telling(self._on_calm_tiles(view, words))
        if words and must_read:
            self._has_read_again = True
            self._tracker.read_again()
            return None
        word = self._entry.choose(view, words)
        if word is None or self._device.now() - view.at > _FRESH:
            return None
        time_to_spare = _SWEEP_SHARE * left / self._ledger.unsure
        return self._entry.enter(view, word, manner, self._ledger.begin(word), time_to_spare)

    def _on_calm_tiles(self, view: View, words: list[Word]) -> list[Word]:
        """None until the game has done answering, on the whole board once it is in doubt. One tile may be hovered."""
        if self._entry.is_waiting:
            return []
        if view.at - self._unrest_at > self._device.latency.seconds + _CALMING:
            return words
        is_calm = view.is_still and (len(view.changed) <= 1 or not self._trust.is_game)
        return [word for word in words if is_calm and view.changed.isdisjoint(word.path)]

    def _wait_for_board(self, view: View) -> None:
        away, self._unrest_at = view.at - self._seen_at, view.at
        if away > GLIMPSE:
            self._device.hand_over()  # the user may need the mouse to bring the board back
        if away > _NOTICE:
            self._trust.doubt, self._pressed_at = 1, view.at
            if self._trust.proofs and not self._is_paused and view.state is State.COVERED:
                self._listener.say(f"Waiting up to {_PATIENCE:g} s, as {view.hindrance}. The mouse is yours.")
            self._is_paused = True

    def _ending(self, view: View) -> Ending | None:
        trust, away, is_late = self._trust, view.at - self._seen_at, view.at >= self._deadline
        if view.state is State.OVER:
            return Ending("board gone", view.hindrance)
        if away > _SHORT_PATIENCE and not trust.proofs and trust.manner is not Manner.BLIND and trust.presses:
            if trust.presses == 1:
                return Ending("board gone", "the grid went at the first press, as a link would")
            return Ending("no response", "the grid did not follow the drags, and then went")
        if trust.is_spent:
            return Ending("no response", f"the board did not follow {MOST_UNANSWERED} drags")
        if not self._ledger.due(self._may_repeat)[1]:
            return Ending("done", self._what_was_played())
        # Past the rules' time, the game's own clock may be longer. A board that plainly takes words shows that.
        has_stopped = trust.unanswered or not trust.is_game or away > _NOTICE
        if is_late and (self._options.seconds or (has_stopped and self._is_closing(away))):
            return Ending("time", "the time ran out")
        if away > _PATIENCE:
            return Ending("board gone", f"{view.hindrance} for {_PATIENCE:g} s")
        if view.at - self._pressed_at > _PATIENCE:
            return Ending("board gone", "the mouse was in use, or something lay over the tiles still to press")
        if is_late and trust.doubt:
            trust.doubt = 1
        return None

    def _is_closing(self, away: float) -> bool:
        """False for a board that was covered well before or after the end of the time: that is a pop-up."""
        return not away or abs(self._seen_at - self._deadline) < _CLOSING or not self._trust.is_game

    def _what_was_played(self) -> str:
        report = self._report()
        if missed := report.played - len(report.entered):
            return f"{missed} of the words never showed on screen"
        if report.played < len(self._words) and self._options.max_words is not None:
            return f"the best {report.played} words were played, as --max-words asks"
        return "every word was played"

    def _note(self, even_open: bool = False) -> None:
        attempts = self._entry.take_attempts(even_open)
        for attempt in attempts:
            self._trust.note(attempt)
            is_excused = self._options.pace is not None and not self._trust.proofs and not even_open
            self._ledger.note(replace(attempt, outcome=Outcome.UNCONFIRMED) if is_excused else attempt)
        if attempts and not even_open:
            self._listener.progress(self._report())

    def _load(self, sighting: Sighting) -> None:
        words = self._setup.solve(sighting.reading.board)
        self._ledger.load(sighting, words)
        if len(sighting.reading.doubtful) < len(self._surest.reading.doubtful):
            self._surest, self._words = sighting, words

    @property
    def _may_repeat(self) -> bool:
        return bool(self._trust.proofs) and (self._device.now() < self._deadline or self._ledger.is_mostly_confirmed)

    @property
    def _deadline(self) -> float:
        rules = self._setup.rules
        earned = rules.seconds_per_word * self._ledger.begun
        return self._began + (self._options.seconds or rules.seconds + earned)

    def _report(self) -> Report:
        now, attempts, is_game = self._device.now(), tuple(self._ledger.attempts), self._trust.is_game
        seconds, left = now - self._began, max(self._deadline - now, 0)
        return Report(self._surest, self._words, attempts, self._began, seconds, left, is_game)


def _ending_for(error: BaseException) -> Ending:
    if isinstance(error, StoppedByUser):
        return Ending("user", str(error))
    cause = str(error) if isinstance(error, WordbotError) else f"{type(error).__name__}: {error}"
    return Ending("board gone", f"an error ended the round: {cause.rstrip('.')}", is_error=True)
