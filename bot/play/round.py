"""One round, from a playable board to the reason it ended."""

from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

from bot.desktop.device import FRAME, Device
from bot.entry.attempt import Manner, Outcome
from bot.entry.clicker import Clicker
from bot.entry.dragger import Dragger
from bot.entry.either import Either
from bot.entry.handin import HandIn
from bot.entry.typist import Typist
from bot.entry.witness import POLL, Witness
from bot.errors import NoBoardError, StoppedByUser
from bot.game.board import Word
from bot.game.inputs import CLICK, DRAG, TYPE
from bot.game.setup import Setup
from bot.play.ending import PATIENCE, PAUSE, Ending, Moment, cut_short, ended_by
from bot.play.ledger import Ledger
from bot.play.options import Options
from bot.play.report import Report
from bot.play.trust import Trust
from bot.play.turns import Turns
from bot.tracking.lookout import Lookout
from bot.tracking.tracker import Tracker
from bot.tracking.view import GLIMPSE, Sighting, State, View
from bot.tracking.watch import ANSWER_SECONDS

_CALMING = 1.5 * ANSWER_SECONDS
_WORTH_SAYING = 2.5  # seconds away, by which a board's first new tiles have been read
_FRESH = 2 * FRAME  # the age of a view that may still be pressed on
_SWEEP_SHARE = 1 / 4  # of the time left, which the words due may spend on being seen
_LATE_DRAGS = 3  # a word, on average, beyond which none is repeated after the rules' time
_REAL_BOARD_WAIT, _MOST_DECOYS = 10.0, 2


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
    for decoys in range(_MOST_DECOYS + 1):
        report = Round(device, lookout, found, setup, options, listener).play()
        lookout.pass_over(found)
        if not report.is_decoy or decoys == _MOST_DECOYS:
            break
        listener.say(f"This grid does not act like a game. Waiting {_REAL_BOARD_WAIT:g} s for a real board.")
        try:
            found = lookout.await_board(_REAL_BOARD_WAIT, listener.say)
        except NoBoardError:
            break
        except (StoppedByUser, Exception) as error:
            return replace(report, ending=ended_by(error))
    return report


class Round:
    def __init__(
        self, device: Device, lookout: Lookout, found: Sighting, setup: Setup, options: Options, listener: Listener
    ) -> None:
        self._device, self._options, self._listener = device, options, listener
        self._setup = setup.in_language(found.reading.language)
        self._began = self._ready_at = device.now()
        self._unrest_at = -inf  # when the board was last pressed or covered
        self._surest, self._words = found, self._setup.solve(found.reading.board)
        self._tracker = Tracker(device, lookout, found)
        self._ledger = Ledger(found, self._words, options.max_words, self._tracker.used)
        self._trust = Trust(may_play_blind=options.pace is not None and options.way == DRAG)
        self._witness, self._turns = Witness(device, self._tracker), Turns(device, self._tracker)
        self._entry = self._make_entry(lookout, found)
        self._has_read_again = False

    def _make_entry(self, lookout: Lookout, found: Sighting) -> Dragger | Clicker | Typist | Either:
        device, tracker, pace = self._device, self._tracker, self._options.pace
        way, submit = self._options.way, self._options.submit_beside(found)
        if way == TYPE:
            return Typist(device, tracker, pace, lookout, submit if isinstance(submit, tuple) else None)
        dragger = Dragger(device, tracker, self._witness, pace, self._ledger.wastes)
        clicker = Clicker(device, tracker, pace, HandIn(device, lookout, submit))
        return dragger if way == DRAG else clicker if way == CLICK else Either(dragger, clicker)

    def play(self) -> Report:
        """Always returns, with the button released."""
        try:
            self._listener.begin(self._report())
            ending = Ending("done", "dry run, so the mouse was not touched") if self._options.dry_run else self._run()
        except (StoppedByUser, Exception) as error:
            ending = ended_by(error)
        with suppress(Exception):  # the display may be gone
            self._device.hand_over()
        self._note(even_open=True)
        return replace(self._report(), ending=ending)

    def _run(self) -> Ending:
        witness, turns = self._witness, self._turns
        view = witness.look()
        while True:
            if self._note():
                self._listener.progress(self._report())
            away = self._follow(view)
            words = self._ledger.due(self._may_repeat)
            ending = cut_short(Moment(view, away, self._deadline - view.at, bool(self._options.seconds)), self._trust)
            is_waiting = witness.open or turns.must_wait(view)
            if (ending or not words) and (view.state is State.OVER or not is_waiting):
                return (ending if words else None) or Ending("done", self._what_was_played())
            if not ending and not (turns.are_taken and is_waiting) and (word := self._choose(view, words)):
                view = self._enter(view, word)
            elif view.at - max(self._unrest_at, self._began) > PATIENCE:
                return Ending("board gone", "the mouse was in use, or something lay over the tiles still to press")
            else:
                self._device.sleep(FRAME if away > GLIMPSE else POLL)
                catch_up = self._tracker.catch_up if turns.are_taken else None
                view = witness.look(self._tracker.search if away > GLIMPSE else catch_up)

    def _enter(self, view: View, word: Word) -> View:
        time_to_spare = _SWEEP_SHARE * (self._deadline - view.at) / self._ledger.unsure
        # Where tiles change, only a word that was seen to go in can be known to have been refused.
        is_careful = self._turns.are_taken and self._entry.way == DRAG and not self._trust.is_blind
        manner = Manner.PROBE if is_careful else self._trust.manner
        after = self._entry.enter(view, word, manner, self._ledger.begin(word), time_to_spare)
        self._turns.entered(view, after)
        self._unrest_at = after.at
        if self._entry.way != DRAG:  # such a word takes long, and stops as soon as the board is covered
            self._ready_at = after.at
            self._ledger.prefer(self._common_words)
        return after

    def _follow(self, view: View) -> float:
        """Keep up with the board. Returns for how long it has not been ready."""
        self._turns.see(view)
        if view.sighting is not self._ledger.sighting:
            words = self._setup.solve(view.sighting.reading.board)
            self._ledger.load(view.sighting, words)
            is_surer = len(view.sighting.reading.doubtful) < len(self._surest.reading.doubtful)
            if is_surer and not self._turns.are_taken:
                self._surest, self._words = view.sighting, words
        if view.state is State.READY or self._turns.is_refilling(view):
            self._ready_at = view.at
            return 0
        was_away, away, self._unrest_at = self._unrest_at - self._ready_at, view.at - self._ready_at, view.at
        if away > GLIMPSE:
            self._device.hand_over()  # the user may need the mouse to bring the board back
        if away > PAUSE:
            self._trust.suspend()
        if self._trust.proofs and view.state is State.COVERED and was_away <= _WORTH_SAYING < away:
            self._listener.say(f"Waiting up to {PATIENCE:g} s, as {view.hindrance}. The mouse is yours.")
        return away

    def _choose(self, view: View, words: list[Word]) -> Word | None:
        if not words or view.state is not State.READY or self._device.is_in_users_hand():
            return None
        must_read = self._ledger.is_doubtful(words[0]) and not self._has_read_again
        if must_read or self._trust.manner is Manner.PROBE:
            words = self._on_calm_tiles(view, self._trust.telling(words))
        if must_read and words:
            self._has_read_again = True
            self._tracker.read_again()
            return None
        word = self._entry.choose(view, words)
        return word if self._device.now() - view.at < _FRESH else None

    def _on_calm_tiles(self, view: View, words: list[Word]) -> list[Word]:
        """None until the game has done answering, on the whole board once it is in doubt. One tile may be hovered."""
        if self._witness.open:
            return []
        is_going_well = view.knows_a_look and self._trust.presses == len(self._trust.proofs) == 1
        if is_going_well or view.at - self._unrest_at > self._device.latency.seconds + _CALMING:
            return words
        is_calm = view.is_still and (len(view.changed) <= 1 or not self._trust.is_game)
        return [word for word in words if is_calm and view.changed.isdisjoint(word.path)]

    def _note(self, even_open: bool = False) -> bool:
        attempts = self._entry.take_attempts(even_open)
        for attempt in attempts:
            self._trust.note(attempt, is_late=self._device.now() > self._deadline)
            is_excused = self._trust.expects_no_answer and self._ready_at >= self._unrest_at and not even_open
            self._ledger.note(replace(attempt, outcome=Outcome.UNCONFIRMED) if is_excused else attempt)
        return bool(attempts)

    def _what_was_played(self) -> str:
        report = self._report()
        is_limited = report.played == self._options.max_words
        if report.changes and not is_limited:
            return "no word is left"
        if missed := report.played - len(report.entered) - len(report.refused):
            return f"{missed} of the words never showed on screen"
        if is_limited and report.played < len(self._words):
            return f"the best {report.played} words were played, as --max-words asks"
        return "every word was played"

    @cached_property
    def _common_words(self) -> Container[str] | None:
        return self._setup.common_words()

    @property
    def _may_repeat(self) -> bool:
        """Whether unconfirmed words get another drag."""
        has_time = self._device.now() < self._deadline or self._trust.presses < _LATE_DRAGS * self._ledger.begun
        return bool(self._trust.proofs) and has_time

    @property
    def _deadline(self) -> float:
        rules = self._setup.rules
        return self._began + (self._options.seconds or rules.seconds + rules.seconds_per_word * self._ledger.begun)

    def _report(self) -> Report:
        now, attempts, is_game = self._device.now(), tuple(self._ledger.attempts), self._trust.is_game
        seconds, left = now - self._began, max(self._deadline - now, 0)
        way, changes = self._entry.way, len(self._tracker.used)
        return Report(self._surest, self._words, attempts, self._began, seconds, left, is_game, way, changes)
