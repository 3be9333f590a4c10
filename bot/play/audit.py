"""Let the score say whether words get lost: a repeated word scores only if it was lost the first time."""

from collections.abc import Container
from math import inf
from typing import NamedTuple

from bot.entry.pacing import Pacing
from bot.game.board import Word
from bot.play.player import Player
from bot.tracking.feedback.observer import Observer

_SPAN = 8  # words between checks of the sweep
_COUNT_UP = 0.8  # seconds by which a score may trail
_KEEPING_UP, _FAR_BEHIND = 0.85, 0.55  # of what the words should have gained
_MOSTLY = 0.75
_FEWEST_REPEATS, _MOST_REPEATS = 4, 10  # in a sample
_MOST_TRIES = 4  # of a word that never shows
_SURE_ENOUGH = 0.004  # the suspicion at which a word is left alone
_SHORT_PATIENCE = 3.0  # seconds, for a covered board when no word is likely to be missing


class _Mark(NamedTuple):
    """A moment of the sweep."""

    attempt: int
    at: float
    counted_until: float  # the time of the last word that the counter had surely taken in by then
    slowdowns: int = 0  # losses that the pace has already answered need no experiment


class Audit:
    """Checks the sweep as it goes, and afterwards repeats words for as long as that pays."""

    def __init__(self, observer: Observer, player: Player, pacing: Pacing, common: Container[str] | None) -> None:
        self._observer, self._device, self._score = observer, observer.device, observer.score
        self._player, self._ledger, self._pacing, self._common = player, player.ledger, pacing, common
        self._start = _Mark(0, -inf, -inf)  # of the span of words that is checked next
        self._usual = 1.0  # the share of the expected gain that this game gives when no word is lost
        self._pays_more = False  # than our rules, so that its score may keep up although most words are lost
        self._has_dwelt = pacing.dwells
        self._has_tried = self._has_paid = (
            False  # whether words have been repeated in the sweep, and any repeat has scored
        )
        self.is_complete = False  # whether repeats have shown that no word is missing

    def check_sweep(self) -> None:
        """A score that falls behind means lost words or unknown ones. If the tiles cannot tell which, repeats do."""
        score, start, counter, pacing = self._score, self._start, self._score.counter, self._pacing
        if pacing.dwells and not self._has_dwelt:  # a page that needs that may have missed releases, unseen
            self._ledger.doubt_sweep(0)
        self._ledger.repeats_early, self._has_dwelt = pacing.tiles_are_telling, pacing.dwells
        if not counter or not counter.is_in_sight:
            pacing.score_keeps_up = score.has_stirred and score.is_searching and start.at == -inf
            return
        if (share := counter.gain / max(score.expected(), 1)) > 1:
            self._usual, self._pays_more = max(self._usual, share), True
        counted_until = counter.read_at - 2 * self._device.latency.seconds - _COUNT_UP * counter.counts_up
        self._ledger.repeats_early &= not score.expected(counted_until) <= counter.gain <= score.expected()
        if len(score.hand_ins.points(counted_until)) - len(score.hand_ins.points(start.at)) < _SPAN:
            return
        gain, most = counter.gain - counter.gain_at(start.at), score.expected() - score.expected(start.counted_until)
        least = self._usual * (score.expected(counted_until) - score.expected(start.at))
        pacing.score_keeps_up = _KEEPING_UP * least <= gain <= most and not self._pays_more
        is_behind = gain < least * (_KEEPING_UP if pacing.is_stuck else _FAR_BEHIND)
        if (is_behind and pacing.slowdowns == start.slowdowns) or (self._pays_more and not self._has_tried):
            self._try_slowly()
            counted_until = self._device.now()
        at = max(counter.read_at, counted_until)
        self._start = _Mark(len(self._ledger.attempts), at, counted_until, pacing.slowdowns)

    def end_sweep(self) -> None:
        """Among words that got lost, what showed of one may have been part of another."""
        self._ledger.doubt_sweep(_MOSTLY)

    def repeat(self) -> bool:
        """A careful sample of the likeliest losses and, if it scores, all the others. False once that stops paying."""
        score, player = self._score, self._player
        hidden = self._unseen(self._ledger.unsure(_SURE_ENOUGH, None)) if player.check.proofs else []
        # Making sure of a counter takes longer than repeating a few words.
        is_quicker = not score.is_sure and 0 < len(hidden) <= _MOST_REPEATS
        if is_quicker or not (score.counter and self._observer.settle_score() and score.is_in_sight):
            player.play_all(hidden, caution=1)
            return bool(hidden)
        if score.is_whole:
            self.is_complete = True
            return False
        (likely, others), before = self._sample(), score.counter.gain if score.counter else 0
        self._repeat_with_care(likely)
        if score.counter and score.counter.gain <= before:
            self._repeat_with_care(others)
        has_gained = self._gain_over(before, is_measured=False) > 0
        rest = [word for word in self._unseen(self._candidates()) if word not in likely + others] * self._has_paid
        if rest:
            player.play_all(rest, caution=not self._pacing.tiles_are_telling, is_enough=lambda: score.is_whole)
        # A repeat that did not show may have been lost too, unless the tiles show next to nothing of this game.
        unseen = self._unseen(likely + others * self._has_paid)
        may_be_lost = bool(unseen or rest) and (self._has_paid or 2 * len(unseen) <= len(likely + others))
        self.is_complete = not (has_gained or may_be_lost) and player.away < _SHORT_PATIENCE
        return has_gained or may_be_lost

    def _candidates(self) -> list[Word]:
        """Where unknown words cost points, so would their repeats."""
        words = self._ledger.unsure(_SURE_ENOUGH, self._common)
        words = [word for word in words if self._ledger.tries(word) < _MOST_TRIES]
        return self._unseen(words) if self._score.score and self._score.score.has_penalties else words

    def _unseen(self, words: list[Word]) -> list[Word]:
        return [word for word in words if not self._ledger.was_seen(word) and self._ledger.tries(word) < _MOST_TRIES]

    def _sample(self) -> tuple[list[Word], list[Word]]:
        """Words that never showed or are worth just what is missing, and a few that seemed to go in."""
        score, words = self._score.score, self._candidates()
        missing = self._score.hand_ins.total - score.gain if score else 0
        words.sort(key=lambda word: (word.score != missing, word.score > missing > 0))
        likely = [*dict.fromkeys(self._unseen(words) + [word for word in words if word.score == missing])]
        others = [word for word in words if word not in likely]
        return likely[:_MOST_REPEATS], others[: _FEWEST_REPEATS * (1 + self._has_paid)]

    def _try_slowly(self) -> None:
        score, ledger, start = self._score, self._ledger, self._start
        self._player.play_all([])
        self._has_tried = True
        if not self._observer.settle_score():
            return
        last, span = len(ledger.attempts), {one.word.word for one in ledger.attempts[start.attempt :]}
        words = [word for word in self._candidates() if word.word in span][:_FEWEST_REPEATS]
        if not words or not (counter := score.counter) or score.is_whole:
            return
        # Each as a share of what the words should have gained, which unknown words and other rules lower alike.
        swept = (counter.gain - counter.gain_at(start.at)) / max(score.expected() - score.expected(start.at), 1)
        before = counter.gain
        self._repeat_with_care(words)
        repeated = self._gain_over(before) / (len(words) if score.count else sum(word.score for word in words) or 1)
        self._usual = swept + repeated
        if repeated > swept:  # most words were lost
            self._pacing.slow_down()
            ledger.mark_lost(start.attempt, last)

    def _repeat_with_care(self, words: list[Word]) -> None:
        patience = inf if self._unseen(words) else _SHORT_PATIENCE
        self._player.play_all(words, 1, lambda: self._score.is_whole or self._player.away > patience)

    def _gain_over(self, before: int, is_measured: bool = True) -> int:
        """Unless the gain is measured, any sign of one will do."""
        if (counter := self._score.counter) and (is_measured or counter.gain <= before):
            self._score.settle()
        gain = max(counter.gain - before, 0) if counter else 0
        self._has_paid |= gain > 0
        return gain
