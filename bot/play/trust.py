"""Is this grid a game, and is it still taking words? Where that is in doubt, the next word is a probe."""

from functools import lru_cache

from bot.entry.attempt import FOLLOWS, Attempt, Manner, Outcome, overlap
from bot.game.board import Path, Word
from calibration.layout import span

MOST_UNANSWERED = 5
_PROOFS = 2  # one could be an animation's luck
_UNLIKE = 0.55  # the most overlap of a proof with an earlier one
_LATE_GAP, _FIRST_GAP, _LONGEST_GAP = 8, 16, 64  # unconfirmed words between probes
_WEIGHED = 100  # words
_CAREFUL = Manner.PROBE, Manner.STEPWISE
_DOUBT = {Outcome.UNSEEN: 1.0, Outcome.LOST: 0.5}


class Trust:
    def __init__(self, may_play_blind: bool) -> None:
        self._may_play_blind = may_play_blind
        self.proofs: list[Path] = []
        self._is_stepped = False  # a word was seen to go in step by step, which no luck can imitate
        self.presses = self.unanswered = 0  # the latter in a row
        self._steps = 0  # those of the presses that were clicks
        self._doubt = 0.0  # a probe is due at 1
        self._gap = _FIRST_GAP

    @property
    def is_game(self) -> bool:
        return len(self.proofs) >= _PROOFS or self._is_stepped

    @property
    def has_failed(self) -> bool:
        """After one proof, neither a trial of clicks nor the probe that a pop-up cut short counts."""
        return self.presses > len(self.proofs) + (1 + self._steps if self.proofs else 0)

    @property
    def is_blind(self) -> bool:
        return self._may_play_blind and not self.is_game and self.presses - len(self.proofs) >= _PROOFS

    @property
    def expects_no_answer(self) -> bool:
        """With a fixed pace, a board that stays in place is not asked to show anything."""
        return self._may_play_blind and not self.proofs

    @property
    def manner(self) -> Manner:
        if self.is_blind:
            return Manner.BLIND
        return Manner.WATCHED if self.is_game and self._doubt < 1 else Manner.PROBE

    @property
    def is_spent(self) -> bool:
        return (self.unanswered if self.is_game else self.presses) >= MOST_UNANSWERED and not self.is_blind

    def telling(self, words: list[Word]) -> list[Word]:
        """The words whose showing would best prove a game: a spreadsheet would select a rectangle."""
        if self.is_game or not words:
            return words
        words = words[:_WEIGHED]
        flawed = [_flaws(word.path, tuple(self.proofs)) for word in words]
        fewest = min(flawed)
        return [word for word, found in zip(words, flawed, strict=True) if found == fewest]

    def suspend(self) -> None:
        """The board was away: that explains what went unanswered, and calls for a probe."""
        self._doubt, self.unanswered = 1, 0

    def note(self, attempt: Attempt, is_late: bool) -> None:
        self.presses += attempt.presses
        self._steps += attempt.presses * (attempt.manner is Manner.STEPWISE)
        if attempt.followed:
            if not self.is_game:
                self.proofs.append(attempt.word.path)
            elif attempt.manner is Manner.PROBE:
                self._gap = min(2 * self._gap, _LONGEST_GAP)
            self._doubt = self.unanswered = 0
            self._is_stepped |= attempt.manner is Manner.STEPWISE
        else:
            self._doubt += _DOUBT.get(attempt.outcome, 1 / (_LATE_GAP if is_late else self._gap))
            self.unanswered += attempt.manner in _CAREFUL or attempt.outcome is Outcome.UNSEEN


@lru_cache(maxsize=4096)  # asked at every look until a probe may start
def _flaws(path: Path, proofs: tuple[Path, ...]) -> tuple[bool, bool, bool]:
    """Whether it fills a rectangle drawn from its start, is like an earlier proof, or lies within such a rectangle."""
    boxes = [span({path[0], corner}) for corner in path]
    return (
        any(overlap(path, box) >= FOLLOWS for box in boxes),
        any(overlap(path, proof) >= _UNLIKE for proof in proofs),
        any(len(box.intersection(path)) >= FOLLOWS * len(path) for box in boxes),
    )
