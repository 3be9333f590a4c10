"""Is this grid a game, and is it still taking words? Where that is in doubt, the next word is a probe."""

from functools import lru_cache

from bot.entry.attempt import Attempt, Manner
from bot.game.board import Path, Word
from bot.tracking.feedback.answer import Outcome
from bot.tracking.feedback.drags import FOLLOWS, overlap
from calibration.layout import span

MOST_UNANSWERED = 5
_PROOFS = 2  # one could be an animation's luck
_UNLIKE = 0.55  # the most overlap of a proof with an earlier one
_WORDS_A_PROBE, _LATE_WORDS_A_PROBE = 32, 8  # in a row that were not seen to follow, before and after the rules' time
_WEIGHED = 100  # words
_DOUBT = {Outcome.UNSEEN: 1.0, Outcome.LOST: 0.5}


class GameCheck:
    """A grid is a game once its tiles have followed two unlike paths, or our words have moved a counter."""

    def __init__(self, may_play_blind: bool) -> None:
        self._may_play_blind = may_play_blind
        self.proofs: list[Path] = []
        self._is_proven = False  # by the score or by a word that went in step by step, which no luck can imitate
        self.presses = self.unanswered = 0  # the latter in a row
        self._steps = 0  # those of the presses that were clicks
        self._doubt = 0.0  # a probe is due at 1
        self._has_followed = self._was_cut_short = False

    @property
    def is_game(self) -> bool:
        return len(self.proofs) >= _PROOFS or self._is_proven

    @property
    def has_failed(self) -> bool:
        """After one proof, neither a trial of clicks nor the probe that a pop-up cut short counts."""
        return self.presses > len(self.proofs) + (1 + self._steps if self.proofs else 0) and not self._was_cut_short

    @property
    def is_blind(self) -> bool:
        """Whether words are played although the tiles show nothing: the score vouches for them, or --pace does."""
        if self.is_game:
            return not self._has_followed
        return self._may_play_blind and self.presses - len(self.proofs) >= _PROOFS

    @property
    def expects_no_answer(self) -> bool:
        return self.is_blind or (self._may_play_blind and not self.proofs)

    @property
    def manner(self) -> Manner:
        if self.is_blind:
            return Manner.BLIND
        return Manner.SWEEP if self.is_game and self._doubt < 1 else Manner.PROBE

    @property
    def is_spent(self) -> bool:
        return (self.unanswered if self.is_game else self.presses) >= MOST_UNANSWERED and not self.is_blind

    def telling(self, words: list[Word]) -> list[Word]:
        """The words whose showing would best prove a game: a spreadsheet would select a rectangle."""
        flawed = [(_flaws(word.path, tuple(self.proofs)), word) for word in words[:_WEIGHED]]
        fewest = min((flaws for flaws, _ in flawed), default=None)
        return [word for flaws, word in flawed if flaws == fewest]

    def suspend(self) -> None:
        """The board was away: that explains what went unanswered, and calls for a probe."""
        self._doubt, self.unanswered = 1, 0

    def scored(self) -> None:
        self._is_proven, self._doubt, self.unanswered = True, 0, 0

    def note(self, attempt: Attempt, is_late: bool) -> None:
        answer, is_stepwise = attempt.answer, attempt.manner is Manner.STEPWISE
        self._was_cut_short = is_stepwise and answer.outcome is Outcome.INTERRUPTED
        self.presses += attempt.presses
        self._steps += attempt.presses * is_stepwise
        if answer.followed:
            self.proofs += [attempt.word.path] * (not self.is_game)
            self._doubt, self.unanswered, self._has_followed = 0, 0, True
            self._is_proven |= is_stepwise
        else:
            self._doubt += _DOUBT.get(answer.outcome, 1 / (_LATE_WORDS_A_PROBE if is_late else _WORDS_A_PROBE))
            self.unanswered += is_stepwise or attempt.manner is Manner.PROBE or answer.outcome is Outcome.UNSEEN


@lru_cache(maxsize=4096)  # asked at every look until a probe may start
def _flaws(path: Path, proofs: tuple[Path, ...]) -> tuple[bool, bool, bool]:
    """Whether it fills a rectangle drawn from its start, is like an earlier proof, or lies within such a rectangle."""
    boxes = [span({path[0], corner}) for corner in path]
    return (
        any(overlap(path, box) >= FOLLOWS for box in boxes),
        any(overlap(path, proof) >= _UNLIKE for proof in proofs),
        any(len(box.intersection(path)) >= FOLLOWS * len(path) for box in boxes),
    )
