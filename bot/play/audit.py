"""Check the sweep against the score as it goes, so that the pace can follow."""

from math import inf
from typing import NamedTuple

from bot.entry.pacing import Pacing
from bot.play.player import Player
from bot.play.repeats import Repeater
from bot.tracking.feedback.counter import Counter
from bot.tracking.feedback.observer import Observer

_SPAN, _EXPERIMENT = 8, 4  # words between checks of the sweep, and repeated to explain a shortfall
_COUNT_UP = 0.8  # seconds by which a score may trail
_KEEPING_UP, _FAR_BEHIND = 0.85, 0.55  # of what the words should have gained
_NEIGHBOURS, _MOST_NEIGHBOURS = range(-2, 3), 3


class _Mark(NamedTuple):
    """A moment of the sweep."""

    attempt: int
    at: float
    counted_until: float  # the time of the last word that the counter had surely taken in by then
    slowdowns: int = 0  # losses that the pace has already answered need no experiment


class Audit:
    """A score that falls behind means lost words or unknown ones. If the tiles cannot tell which, repeats do."""

    def __init__(self, observer: Observer, player: Player, pacing: Pacing, repeater: Repeater) -> None:
        self._observer, self._device, self._score = observer, observer.device, observer.score
        self._player, self._ledger, self._pacing, self._repeater = player, player.ledger, pacing, repeater
        self._start = _Mark(0, -inf, -inf)  # of the span of words that is checked next
        self._usual = 1.0  # the share of the expected gain that this game gives when no word is lost
        self._has_dwelt, self._has_experimented = pacing.dwells, False
        self._vouched = 0  # attempts, up to which the tiles or the score have shown that most arrive

    def check_sweep(self) -> None:
        """After each word."""
        score, start, counter, pacing = self._score, self._start, self._score.counter, self._pacing
        if pacing.dwells and not self._has_dwelt:
            self._doubt_words_so_far()
        if pacing.tiles_are_telling or (counter and pacing.score_keeps_up):
            self._vouched = len(self._ledger.attempts)
        if not counter or not counter.is_in_sight:
            self._ledger.repeat_early(pacing.tiles_are_telling)
            pacing.score_keeps_up = score.has_stirred and score.is_searching and start.at == -inf
            return
        if (share := counter.gain / max(score.expected(), 1)) > 1:
            self._usual, pacing.pays_more = max(self._usual, share), True
        counted_until = counter.read_at - 2 * self._device.latency.seconds - _COUNT_UP * counter.counts_up
        may_be_whole = score.expected(counted_until) <= counter.gain <= score.expected()
        self._ledger.repeat_early(pacing.tiles_are_telling and not may_be_whole)
        if len(score.hand_ins.points(counted_until)) - len(score.hand_ins.points(start.at)) >= _SPAN:
            self._check_span(counter, counted_until)

    def end_sweep(self) -> None:
        """Among words that got lost, what showed of one may have been part of another."""
        self._ledger.doubt_sweep(_MOST_NEIGHBOURS, _NEIGHBOURS)

    def _doubt_words_so_far(self) -> None:
        """A page that needs time to dwell may have missed releases. What its score did not vouch for is lost."""
        self._has_dwelt = True
        self._player.play_all([])
        self._ledger.doubt_pace()
        if self._score.counter:
            self._ledger.mark_lost(self._vouched)

    def _check_span(self, counter: Counter, counted_until: float) -> None:
        score, start, pacing = self._score, self._start, self._pacing
        gain, most = counter.gain - counter.gain_at(start.at), score.expected() - score.expected(start.counted_until)
        least = self._usual * (score.expected(counted_until) - score.expected(start.at))
        pacing.score_keeps_up = _KEEPING_UP * least <= gain <= most and not pacing.pays_more
        is_behind = gain < least * (_KEEPING_UP if pacing.is_stuck else _FAR_BEHIND)
        # Where most held paths show, the others are lost by accident, as in a freeze, and no slower pace saves them.
        is_explained = pacing.slowdowns > start.slowdowns or (pacing.dwells and pacing.tiles_are_telling)
        if (is_behind and not is_explained) or (pacing.pays_more and not (self._has_experimented or pacing.dwells)):
            self._experiment()
            counted_until, self._has_experimented = self._device.now(), True
        at = max(counter.read_at, counted_until)
        self._start = _Mark(len(self._ledger.attempts), at, counted_until, pacing.slowdowns)

    def _experiment(self) -> None:
        score, ledger, start = self._score, self._ledger, self._start
        self._player.play_all([])
        if not self._observer.settle_score():
            return
        last, span = len(ledger.attempts), {one.word.word for one in ledger.attempts[start.attempt :]}
        words = [word for word in self._repeater.candidates() if word.word in span]
        # Where most words show, the others are repeated anyway. The question is whether those that show arrive.
        words = [word for word in words if ledger.was_seen(word) or not self._pacing.tiles_are_telling][:_EXPERIMENT]
        if not words or not (counter := score.counter) or score.is_whole:
            return
        # Each as a share of what the words should have gained, which unknown words and other rules lower alike.
        swept = (counter.gain - counter.gain_at(start.at)) / max(score.expected() - score.expected(start.at), 1)
        worth = len(words) if score.count else sum(word.score for word in words)
        repeated = self._repeater.gain_from(words) / max(worth, 1)
        self._usual = max(swept, repeated)
        if repeated > swept:  # most words were lost
            self._pacing.slow_down()
            ledger.doubt_pace()
            ledger.mark_lost(start.attempt, last)
