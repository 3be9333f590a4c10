"""Let the score say whether words get lost: a repeated word scores only if it was lost the first time."""

from collections.abc import Container
from math import inf
from typing import NamedTuple

from bot.entry.pacing import Pacing
from bot.game.board import Word
from bot.play.player import Player
from bot.tracking.feedback.answer import HINTED, SEEN
from bot.tracking.feedback.observer import Observer

_SPAN, _RARER = 12, 4  # words between checks of the sweep, and how that grows after an experiment in vain
_COUNT_UP = 0.8  # seconds by which a score may trail
_KEEPING_UP = 0.8  # of what the words should have gained
_FAR_MORE = 3  # times what the sweep gained
_TRIAL, _FEWEST_REPEATS, _MOST_REPEATS, _REPEATED = 4, 4, 16, 0.15  # words, and a share of all
_SURE_ENOUGH = 0.004  # the suspicion at which a word is left alone
_SHORT_PATIENCE = 3.0  # seconds


class _Mark(NamedTuple):
    attempt: int
    at: float
    counted_until: float  # the time of the last word that the counter had surely taken in by then


class Audit:
    """Checks the sweep as it goes, and afterwards repeats words for as long as that pays."""

    def __init__(self, observer: Observer, player: Player, pacing: Pacing, common: Container[str] | None) -> None:
        self._device, self._score = observer.device, observer.score
        self._player, self._ledger, self._pacing, self._common = player, player.ledger, pacing, common
        self._span = _SPAN
        self._start = _Mark(0, -inf, -inf)  # of the span of words that is checked next
        self._has_paid, self._in_vain = False, set[str]()  # the words repeated since a repeat last scored
        self.is_complete = False  # whether repeats have shown that no word is missing

    def check_sweep(self) -> None:
        """A score that falls behind means lost words or unknown ones. Repeating a few tells which."""
        score, start, counter = self._score, self._start, self._score.counter
        if not counter or not counter.is_in_sight:
            return
        counted_until = counter.read_at - 2 * self._device.latency.seconds - _COUNT_UP * counter.counts_up
        if len(score.hand_ins.points(counted_until)) - len(score.hand_ins.points(start.at)) < self._span:
            return
        least, most = (
            score.expected(counted_until) - score.expected(start.at),
            score.expected() - score.expected(start.counted_until),
        )
        if _KEEPING_UP * least <= counter.gain - counter.gain_at(start.at) <= most:
            self._pacing.speed_up()
            self._start = _Mark(len(self._ledger.attempts), counter.read_at, counted_until)
        else:
            self._try_slowly()
            self._start = _Mark(len(self._ledger.attempts), self._device.now(), self._device.now())

    def repeat(self) -> bool:
        """One batch of the likeliest losses. False once that has stopped paying."""
        score, ledger = self._score, self._ledger
        if not score.counter or not (score.settle() and score.counter and score.counter.is_in_sight):
            words = [word for word in ledger.unsure(_SURE_ENOUGH, None) if not self._was_seen(word)]
            self._player.play_all(words := words * bool(self._player.check.proofs), caution=1)
            return bool(words)
        # Where unknown words cost points, so would their repeats.
        least = HINTED if score.score and score.score.has_fallen else _SURE_ENOUGH
        words = [word for word in ledger.unsure(least, self._common) if word.word not in self._in_vain]
        missing = sum(score.hand_ins.points()) - score.score.gain if score.score else inf
        words.sort(key=lambda word: (self._was_seen(word), word.score > missing > 0, word.score != missing))
        size = round(min(max(_REPEATED * ledger.begun, _FEWEST_REPEATS), _MOST_REPEATS))
        is_wanted = len(self._in_vain) < size or (self._has_paid and any(not self._was_seen(word) for word in words))
        self.is_complete = score.is_whole or not (words and is_wanted)
        if not self.is_complete:
            self._gain_from(words[: size if self._has_paid else max(size - len(self._in_vain), _FEWEST_REPEATS)])
        return not self.is_complete and self._player.away < _SHORT_PATIENCE

    def _was_seen(self, word: Word) -> bool:
        return self._ledger.was_seen(word) or self._ledger.suspicion(word.word) < SEEN / 4

    def _try_slowly(self) -> None:
        score, ledger, start = self._score, self._ledger, self._start
        self._player.play_all([])
        score.settle()
        last, span = len(ledger.attempts), {one.word.word for one in ledger.attempts[start.attempt :]}
        words = [word for word in ledger.unsure(_SURE_ENOUGH, self._common) if word.word in span][:_TRIAL]
        if not words or not (counter := score.counter) or score.is_whole:
            return
        # Each as a share of what the words should have gained, which unknown words and other rules lower alike.
        swept = (counter.gain - counter.gain_at(start.at)) / max(score.expected() - score.expected(start.at), 1)
        repeated = self._gain_from(words) / (len(words) if score.count else sum(word.score for word in words) or 1)
        self._span = _SPAN if repeated else self._span * _RARER
        if repeated:
            self._pacing.slow_down(loses_most := repeated > _FAR_MORE * swept)
            if loses_most:
                ledger.mark_lost(start.attempt, last)

    def _gain_from(self, words: list[Word]) -> int:
        """The counter must be at rest."""
        counter = self._score.counter
        before = counter.gain if counter else 0
        patience = _SHORT_PATIENCE if all(map(self._was_seen, words)) else inf
        self._player.play_all(words, 1, lambda: self._player.away > patience or self._score.is_whole)
        self._score.settle()
        gain = max(counter.gain - before, 0) if counter else 0
        self._in_vain = set() if gain else self._in_vain | {word.word for word in words}
        self._has_paid |= bool(gain)
        return gain
