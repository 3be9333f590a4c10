"""Is this grid a game, and is it still taking words? Where that is in doubt, the next word is a probe."""

from bot.entry.attempt import FOLLOWS, Attempt, Manner, Outcome, overlap
from bot.game.board import Cell, Path, Word

MOST_UNANSWERED = 5
_PROOFS = 2  # one could be an animation's luck
_UNLIKE = 0.55  # the most overlap of a proof with an earlier one
_LATE_GAP, _FIRST_GAP, _LONGEST_GAP = 8, 16, 64  # unconfirmed words between probes
_DOUBT = {Outcome.UNSEEN: 1.0, Outcome.LOST: 0.5}


class Trust:
    def __init__(self, may_play_blind: bool) -> None:
        self._may_play_blind = may_play_blind
        self.proofs: list[Path] = []
        self.presses = self.unanswered = 0  # the latter in a row
        self._doubt = 0.0  # a probe is due at 1
        self._gap = _FIRST_GAP

    @property
    def is_game(self) -> bool:
        return len(self.proofs) >= _PROOFS

    @property
    def is_blind(self) -> bool:
        return self._may_play_blind and not self.is_game and self.presses - len(self.proofs) >= _PROOFS

    @property
    def manner(self) -> Manner:
        if self.is_blind:
            return Manner.BLIND
        return Manner.WATCHED if self.is_game and self._doubt < 1 else Manner.PROBE

    @property
    def is_spent(self) -> bool:
        return (self.unanswered if self.is_game else self.presses) >= MOST_UNANSWERED and not self.is_blind

    def telling(self, words: list[Word]) -> list[Word]:
        """The words whose showing would prove a game, if there are any: a spreadsheet would select a rectangle."""

        def tells(path: Path) -> bool:
            most_boxed = max(sum(_is_between(cell, path[0], corner) for cell in path) for corner in path)
            return most_boxed < FOLLOWS * len(path) and all(overlap(path, proof) < _UNLIKE for proof in self.proofs)

        return words if self.is_game else [word for word in words if tells(word.path)] or words

    def suspend(self) -> None:
        self._doubt = 1

    def note(self, attempt: Attempt, is_late: bool) -> None:
        self.presses += 1
        if attempt.followed:
            if not self.is_game:
                self.proofs.append(attempt.word.path)
            elif attempt.manner is Manner.PROBE:
                self._gap = min(2 * self._gap, _LONGEST_GAP)
            self._doubt = self.unanswered = 0
        else:
            self._doubt += _DOUBT.get(attempt.outcome, 1 / (_LATE_GAP if is_late else self._gap))
            self.unanswered += attempt.manner is Manner.PROBE or attempt.outcome is Outcome.UNSEEN


def _is_between(cell: Cell, corner: Cell, other: Cell) -> bool:
    return all(min(a, b) <= line <= max(a, b) for line, a, b in zip(cell, corner, other, strict=True))
