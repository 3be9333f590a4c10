"""One round, from a playable board to the reason it ended."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.desktop.device import Device
from bot.entry import handin
from bot.entry.attempt import Entry
from bot.entry.click import Clicker
from bot.entry.discovery import InputDetector
from bot.entry.drag import Dragger
from bot.entry.handin import HandIn, Way
from bot.entry.pacing import Pacing
from bot.entry.textclick import TextClicker
from bot.entry.type import Typist
from bot.errors import CannotEnter, NoBoardError, StoppedByUser
from bot.game.board import Word
from bot.game.inputs import AGAIN, CLICK, DRAG, TYPE
from bot.game.setup import Setup
from bot.play.audit import Audit
from bot.play.ending import NO_SCORE, Ending, RoundOver, ended_by
from bot.play.options import Options
from bot.play.player import Player
from bot.play.report import Report
from bot.tracking.board.search import BoardSearch
from bot.tracking.board.tracker import BoardTracker
from bot.tracking.board.view import Sighting, State
from bot.tracking.feedback.observer import Observer
from bot.tracking.feedback.score import Effect, GameTotals, ScoreReader
from calibration.layout import Box

_REAL_BOARD_WAIT, _MOST_DECOYS = 10.0, 2
_BEST_WORDS = 12  # among which a probe is by choice one that any game knows
_DRAGS_BEFORE_TRIAL, _STEPS_BEFORE_TRIAL, _TRIAL_WORDS = 14, 4, 5
_LATE_TRIES = 3  # a word, on average, beyond which none is repeated after the rules' time
_SURE_LENGTH = 4  # long enough for most games, and short enough to be known


@dataclass(frozen=True)
class Listener:
    say: Callable[[str], None] = lambda _: None
    begin: Callable[[Report], None] = lambda _: None
    progress: Callable[[Report], None] = lambda _: None


@dataclass
class Lessons:
    """What one round leaves to the next of the same run."""

    way: str | None = None
    hand_in: Way | None = None
    pacing: Pacing | None = None
    counters: list[Box] = field(default_factory=list)


def play_round(
    device: Device,
    search: BoardSearch,
    setup: Setup,
    options: Options,
    wait: float,
    listener: Listener,
    lessons: Lessons,
) -> Report:
    """Wait for a board and play it. After a grid that is no game, wait a little for one that is."""
    found = search.await_board(wait, listener.say)
    for decoys in range(_MOST_DECOYS + 1):
        report = Round(device, search, found, setup, options, listener, lessons).play()
        search.pass_over(found.reading.board)
        if not report.is_decoy or decoys == _MOST_DECOYS:
            break
        listener.say(f"This grid does not act like a game. Waiting {_REAL_BOARD_WAIT:g} s for a real board.")
        try:
            found = search.await_board(_REAL_BOARD_WAIT, listener.say)
        except NoBoardError:
            break
        except (StoppedByUser, Exception) as error:
            return replace(report, ending=ended_by(error))
    return report


class Round:
    """The phases of a round: probe, sweep, repeat, finish."""

    def __init__(
        self,
        device: Device,
        search: BoardSearch,
        found: Sighting,
        setup: Setup,
        options: Options,
        listener: Listener,
        lessons: Lessons,
    ) -> None:
        self._device, self._options, self._listener, self._lessons = device, options, listener, lessons
        self._setup = setup = setup.in_language(found.reading.language)
        self._common, self._easy = setup.common_words("hard"), setup.common_words("easy")
        self._score = ScoreReader(device, found, lessons.counters)
        self._observer = Observer(device, BoardTracker(device, search, found), self._score)
        self._pacing = lessons.pacing or Pacing(device, options.pace)
        self._hand_in = HandIn(device, search, options.submit_beside(found), lessons.hand_in)
        self._entry = self._make_entry(search, found)
        self._player = Player(self._observer, self._entry, setup, options, listener.say, self._show_progress)
        self._ledger, self._check = self._player.ledger, self._player.check
        self._audit = Audit(self._observer, self._player, self._pacing, self._common)
        self._effect: Effect | None = None  # until the way of entering words has been tried out
        self._trial_from = 0  # the first attempt by that way

    def _make_entry(self, search: BoardSearch, found: Sighting) -> Entry:
        observer, pace, way = self._observer, self._options.pace, self._options.way or self._lessons.way
        if way == TYPE:
            box = self._options.submit_beside(found)
            return Typist(observer, pace, search, box if isinstance(box, tuple) else None)
        dragger = Dragger(observer, self._pacing)
        clickers = Clicker(observer, pace, self._hand_in), TextClicker(observer, pace, self._hand_in)
        return dragger if way == DRAG else InputDetector(observer, None if way == CLICK else dragger, *clickers)

    def play(self) -> Report:
        """Always returns, with the button released."""
        totals = GameTotals()
        try:
            self._listener.begin(self._report())
            if self._options.dry_run:
                return replace(self._report(), ending=Ending("done", "dry run, so the mouse was not touched"))
            ending = self._run()
            ending, totals = self._finish(ending)
        except (StoppedByUser, Exception) as error:
            ending = ended_by(error)
        with suppress(Exception):  # the display may be gone
            self._device.hand_over()
        self._player.note_attempts(even_open=True)
        self._observer.tracker.pass_over()
        return replace(self._report(), ending=ending, totals=totals)

    def _run(self) -> Ending:
        try:
            self._probe()
            self._sweep()
            while self._repeat():
                self._sweep()
        except RoundOver as over:
            return over.ending
        except CannotEnter as error:
            return ended_by(error)
        return Ending("done", self._report().what_was_played(self._options.max_words))

    def _probe(self) -> None:
        """Slow words, until the grid has shown itself to be a game."""
        check, score = self._check, self._score
        while not (check.is_game or check.is_blind) and self._player.play_one(self._probe_words):
            self._player.play_all([])
            if not check.is_game and not check.proofs and score.has_stirred and score.settle(True) and score.counter:
                check.scored()

    def _probe_words(self) -> list[Word]:
        due = self._ledger.due()
        words = self._check.telling([word for word in due if not self._ledger.tries(word)] or due)
        is_blank = self._check.presses > len(self._check.proofs)  # then only a score can show that words arrive
        known = [word for word in words[: None if is_blank else _BEST_WORDS] if word.word in (self._common or ())]
        return known + words if is_blank or not self._check.presses else words

    def _sweep(self) -> None:
        """Every word once, with the best first, as fast as the score allows."""
        while True:
            is_dragged = self._entry.way == DRAG
            self._ledger.prefer(None if is_dragged else self._common)
            word = self._player.play_one(self._ledger.due)
            tried = sum(one.answer.followed or is_dragged for one in self._ledger.attempts[self._trial_from :])
            if not self._effect and tried >= (
                1 if not word else _DRAGS_BEFORE_TRIAL if is_dragged else _STEPS_BEFORE_TRIAL
            ):
                self._try_out()
            elif not word:
                return
            elif is_dragged and not self._ledger.uses_tiles_up:
                self._audit.check_sweep()

    def _try_out(self) -> None:
        """Judge the way of entering words by its effect. Tiles may follow, and a selection clear, with none."""
        effect = self._judge_effect(Effect.UNKNOWN if self._entry.way != CLICK else Effect.SHOWN)
        if effect is None:
            self._player.play_all(self._sure_words(), caution=1)
            self._score.settle()
            effect = self._judge_effect(*Effect)
        hand_in, is_clicked = self._hand_in, self._entry.way == CLICK
        # A second click may as well cancel as submit, so even without a score the other ways get their turn.
        is_suspect = effect is Effect.NONE or (effect is Effect.UNKNOWN and hand_in.known in (AGAIN, None))
        if is_clicked and is_suspect:
            if hand_in.try_another():
                self._ledger.mark_lost(self._trial_from)
                self._trial_from = len(self._ledger.attempts)
                self._score.page.word_list.count_afresh()
                return
            hand_in.known = hand_in.known or (hand_in.cleared_first if effect is Effect.UNKNOWN else None)
            if hand_in.known is None:
                self._effect = effect
                raise CannotEnter("tiles can be clicked, but nothing that was tried handed a word in", handin.ADVICE)
        self._effect = effect
        if effect is Effect.NONE and self._options.pace is None:
            raise RoundOver(NO_SCORE)

    def _judge_effect(self, *final: Effect) -> Effect | None:
        """None if it is neither shown nor one of `final`."""
        effect = Effect.SHOWN if self._observer.tracker.used else self._score.effect()
        return effect if effect is Effect.SHOWN or effect in final else None

    def _sure_words(self) -> list[Word]:
        """Those that any game should take."""
        easy, common = self._easy or (), self._common or ()
        words = sorted(
            self._ledger.due() or self._ledger.unsure(0, None),
            key=lambda word: (
                word.word not in easy,
                word.word not in common,
                abs(len(word.word) - _SURE_LENGTH - 0.25),
            ),
        )
        return words[:_TRIAL_WORDS]

    def _repeat(self) -> bool:
        """Slowly, the words that may have been lost. False once that has stopped paying."""
        is_late = self._device.now() > self._player.deadline and self._check.presses > _LATE_TRIES * self._ledger.begun
        return not is_late and self._audit.repeat()

    def _finish(self, ending: Ending) -> tuple[Ending, GameTotals]:
        """Read the game's result, and keep what was learnt."""
        score = self._score
        self._device.hand_over()
        # Once the round is over, an opponent's score rests too.
        is_certain = score.settle(for_certain=True) and (score.is_sure or self._observer.look().state is State.READY)
        totals = score.totals(is_settled=True) if is_certain else GameTotals()
        if self._effect is Effect.NONE and not score.counter:
            return ending, GameTotals(0)
        if self._check.is_game and not ending.advice:
            lessons = self._lessons
            lessons.way, lessons.hand_in, lessons.pacing = self._entry.way, self._hand_in.known, self._pacing
            lessons.counters = score.places
        return ending, totals

    def _show_progress(self) -> None:
        """Not while the score is sought on a desktop where the terminal cannot be told from the game's window."""
        if self._score.page.window is not None or not self._score.is_searching:
            self._listener.progress(self._report())

    def _report(self) -> Report:
        now, player = self._device.now(), self._player
        return Report(
            sighting=player.surest,
            words=player.words,
            attempts=tuple(self._ledger.attempts),
            began=player.began,
            seconds=now - player.began,
            seconds_left=max(player.deadline - now, 0),
            is_game=self._check.is_game,
            way=self._entry.way,
            changes=len(self._observer.tracker.used),
            latest=self._score.totals(is_settled=False),
            is_audited=self._audit.is_complete,
        )
