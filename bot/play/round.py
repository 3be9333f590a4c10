"""One round, from a playable board to the reason it ended."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from bot.errors import StoppedByUser
from bot.game.board import Cell, Path, Word
from bot.game.setup import Setup
from bot.play.absence import BoardGone, await_return
from bot.play.desk import now
from bot.play.dragger import GLIMPSE, Dragger, Outcome
from bot.play.pacing import Pacing
from bot.play.paths import hides_missed_release, spoiler
from bot.play.waiting import Lookout, Sighting, is_same_board
from bot.play.watch import Sight
from bot.play.words import WordQueue

Stopped = Literal["done", "time", "board gone", "no response", "user"]
_MOST_UNSEEN = 5
_RELEARN_AFTER = 4  # lost words in a row
_CLEARING = 0.5


@dataclass(frozen=True)
class Options:
    seconds: float | None = None
    pace: float | None = None  # seconds a tile
    max_words: int | None = None
    dry_run: bool = False


@dataclass
class Result:
    """Filled in as the round goes, so that it is whole however the round ends."""

    sighting: Sighting
    words: list[Word] = field(default_factory=list)
    drags: list[dict[str, Any]] = field(default_factory=list)
    played: int = 0
    points: int = 0
    seconds: float = 0
    seconds_left: float = 0
    stopped: Stopped = "done"
    reason: str = "every word was played"

    @property
    def total(self) -> int:
        return sum(word.score for word in self.words)


class Round:
    def __init__(self, lookout: Lookout, setup: Setup, options: Options, found: Sighting) -> None:
        self._lookout, self._desk, self._setup, self._options = lookout, lookout.desk, setup, options
        self._start = now()
        self._queue = WordQueue(options.max_words)
        self._dragger = Dragger(self._desk, Pacing(options.pace), self._spoiler)
        self._watch = lookout.watch(found)
        self.result = Result(found)
        self._adopt(found)
        self._failures = self._unseen = 0
        self._confirming = True
        self._looked_again = False

    def play(self, progress: Callable[[Result], None]) -> Result:
        result = self.result
        try:
            if self._options.dry_run:
                result.reason = "dry run, so the mouse was not touched"
            else:
                result.stopped, result.reason = self._play_words(progress)
        except BoardGone as gone:
            result.stopped, result.reason = "board gone", str(gone)
        except StoppedByUser as stop:
            result.stopped, result.reason = "user", str(stop)
        finally:
            self._desk.hand_over()
            self._tally()
        return result

    def _play_words(self, progress: Callable[[Result], None]) -> tuple[Stopped, str]:
        sight = self._watch.look()
        while self._queue.waiting:
            if not self._looked_again and self._queue.is_doubtful(self._queue.waiting[0]):
                self._look_again()
                sight = self._watch.look()
                continue
            word, sight = self._choose(sight)
            if now() >= self._deadline:
                return "time", "the time ran out"
            if word:
                sight = self._drag(word, sight)
                self._tally()
                progress(self.result)
            if self._unseen >= _MOST_UNSEEN:
                return "no response", f"{_MOST_UNSEEN} drags in a row did not show on screen"
        missed = len(self._queue.tries) - len(self._queue.done)
        return "done", f"{missed} words never showed on screen" if missed else "every word was played"

    def _choose(self, sight: Sight) -> tuple[Word | None, Sight]:
        """The next word, with a fresh sight of the board in place. None if the board was away."""
        start = last_in_place = now()
        while now() < self._deadline:
            if sight.in_place:
                last_in_place = now()
                if word := self._ready_word(sight, insist=now() - start < _CLEARING):
                    return word, sight
            if now() - last_in_place > GLIMPSE or now() - start > 3 * _CLEARING:
                self._pause()
                break
            self._desk.sleep(0.003)
            sight = self._watch.look()
        return None, self._watch.look()

    def _ready_word(self, sight: Sight, insist: bool) -> Word | None:
        """With `insist`, only a word whose arrival cannot be mistaken for what is on screen already."""
        lit = sight.on | sight.odd
        still_held = () if lit.isdisjoint(self._dragger.previous) else self._dragger.previous

        def is_ready(word: Word) -> bool:
            # Its last tile lighting up is what shows that the page has caught up.
            is_distinct = word.path[-1] not in lit and not (still_held and hides_missed_release(still_held, word.path))
            return (is_distinct or not insist) and self._watch.spot(sight, word.path[0]) is not None

        return self._queue.first(is_ready)

    def _drag(self, word: Word, sight: Sight) -> Sight:
        spot = self._watch.spot(sight, word.path[0])
        assert spot
        self._queue.begin(word)
        entry = word.to_json() | {"at": round(now() - self._start, 3), "outcome": "interrupted"}
        self.result.drags.append(entry)
        outcome, sight = self._dragger.drag(self._watch, word.path, spot, self._confirming)
        entry["outcome"] = outcome.value
        never_seen = outcome is Outcome.UNSEEN and self._watch.pressed_look is None
        if never_seen and self._options.pace is not None:
            self._confirming = len(self.result.drags) < 2
            outcome = Outcome.UNCONFIRMED
        if outcome is Outcome.RAN_ON:
            self._queue.take_back(3)
        elif outcome in (Outcome.REPAIRED, Outcome.LOST):
            self._queue.play_again_last()  # a page that lost a move may have lost the release before it
        if outcome in (Outcome.CONFIRMED, Outcome.REPAIRED, Outcome.UNCONFIRMED):
            self._queue.finish(word)
            self._failures = self._unseen = 0
            self._watch.follow_colours(sight)
            return sight
        self._queue.retry(word)
        self._failures += 1
        self._unseen = self._unseen + 1 if outcome is Outcome.UNSEEN else 0
        return self._recover(word.path)

    def _recover(self, path: Path) -> Sight:
        """After a lost word, let the board come to rest, and see whether its look has changed."""
        if self._failures % _RELEARN_AFTER == 0 and not self._unseen:
            self._watch.pressed_look = None
        end = now() + _CLEARING
        while (sight := self._watch.look()).on and sight.in_place and now() < end:
            self._desk.sleep(0.005)
        if self._failures >= 2 and not sight.is_clear:
            self._pause()
        elif sight.in_place:
            self._watch.follow_colours(sight, sight.odd | (sight.on - set(path)))
        return self._watch.look()

    def _pause(self) -> None:
        self._desk.hand_over()  # the user may need the mouse to bring the board back
        found = await_return(self._lookout, self._watch, self._reading, self._deadline)
        if found:
            self._adopt(found)
        if self._queue.waiting:
            self._queue.take_back(2)  # whatever hid the board may have swallowed their release
        self._failures = self._unseen = 0

    def _look_again(self) -> None:
        """Only words through doubtful tiles are left, so read those tiles once more."""
        self._looked_again = True
        end = now() + 3 * _CLEARING
        while not (sight := self._watch.look()).is_clear or sight.on:
            if now() > end:
                break
            self._desk.sleep(0.02)
        known, again = self._reading, self._lookout.read_again(self._reading.layout)
        if again and again.reading.doubtful < known.doubtful and is_same_board(again.reading.board, known.board):
            self._adopt(again)

    def _adopt(self, found: Sighting) -> None:
        """Carry on from this sighting of the board, wherever and however turned it now is."""
        pressed_look = self._watch.pressed_look
        self._reading, self._watch = found.reading, self._lookout.watch(found)
        self._watch.pressed_look = pressed_look
        words = self._setup.solve(found.reading.board)
        self._best_paths = {word.word: word.path for word in words}
        self._queue.load(words, found.reading.doubtful)
        # The result keeps the first sighting, unless a later one is surer of its letters.
        if found is self.result.sighting or len(found.reading.doubtful) < len(self.result.sighting.reading.doubtful):
            self.result.sighting, self.result.words = found, words

    def _spoiler(self, held: Path) -> Cell | None:
        return spoiler(self._reading.board, held, self._best_paths, self._queue.done)

    @property
    def _deadline(self) -> float:
        rules = self._setup.rules
        seconds = self._options.seconds or rules.seconds + rules.seconds_per_word * len(self._queue.done)
        return self._start + seconds

    def _tally(self) -> None:
        result = self.result
        result.played, result.points = len(self._queue.tries), sum(self._queue.done.values())
        result.seconds, result.seconds_left = now() - self._start, max(self._deadline - now(), 0)
