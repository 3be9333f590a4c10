"""Every attempt of a round, and from them, which words are due next."""

from bisect import insort
from collections import defaultdict
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from bot.entry.attempt import Attempt, Outcome
from bot.game.board import Path, Word
from bot.tracking.view import Sighting

_MOST_TRIES = 8
_OVERHEAD = 0.5  # of a word, in tiles' worth of time
_PLAINLY_MORE = 3  # a lost word goes before an untried one only if it is worth this many times as much
_MOST_PICTURED = 150  # attempts whose pictures are kept


class Stage(NamedTuple):
    sweep: int  # how often these words may have arrived already
    is_doubtful: bool  # whether they run through a doubtful tile


class Ledger:
    def __init__(self, limit: int | None) -> None:
        self.attempts: list[Attempt] = []
        self.sighting: Sighting
        self._limit, self._pictured = limit, 0
        self._outcomes: dict[str, list[Outcome]] = defaultdict(list)  # has a key for each word begun
        self._open: set[str] = set()
        self._suspicion: dict[str, float] = {}
        self._words: dict[str, Word] = {}
        self._due: list[tuple[Stage, float, Word]] = []

    @property
    def begun(self) -> int:
        return len(self._outcomes)

    @property
    def unsure(self) -> int:
        return len(self._due)

    @property
    def is_mostly_confirmed(self) -> bool:
        return len(self._due) < self.begun / 2

    def load(self, sighting: Sighting, words: list[Word]) -> None:
        """Take the words of the board as it now stands."""
        self.sighting, self._words = sighting, {word.word: word for word in words}
        fresh = sorted(self._rank(word) for word in words if word.word not in self._outcomes)
        self._due = fresh[: None if self._limit is None else max(self._limit - self.begun, 0)]
        for text in self._outcomes.keys() - self._open:
            self._offer_again(text)

    def due(self, repeats: bool) -> tuple[Stage, list[Word]]:
        """The first stage that has words left, with the most points for the time first."""
        stage = self._due[0][0] if self._due else Stage(0, False)
        rows = takewhile(lambda row: row[0] == stage, self._due if repeats or not stage.sweep else ())
        return stage, [word for _, _, word in rows]

    def begin(self, word: Word) -> int:
        """Returns how often the word was tried before."""
        self._due = [row for row in self._due if row[2] is not word]
        self._open.add(word.word)
        return len(self._outcomes[word.word])

    def note(self, attempt: Attempt) -> None:
        self._pictured += not attempt.outcome.arrived
        is_kept = not attempt.outcome.arrived and self._pictured <= _MOST_PICTURED
        self.attempts.append(attempt if is_kept else replace(attempt, pictures=()))
        self._outcomes[attempt.word.word].append(attempt.outcome)
        if attempt.outcome is Outcome.UNCONFIRMED:
            self._suspicion[attempt.word.word] = attempt.suspicion
        self._open.discard(attempt.word.word)
        self._offer_again(attempt.word.word)

    def wastes(self, path: Path) -> bool:
        """Whether `path` spells, by a poorer way, a word that is still to come. The first way taken is final."""
        word = self._words.get(self.sighting.reading.board.spell(path))
        return bool(word and word.path != path and not any(one.arrived for one in self._outcomes.get(word.word, ())))

    def _offer_again(self, text: str) -> None:
        outcomes = self._outcomes[text]
        if text in self._words and len(outcomes) < _MOST_TRIES and not any(outcome.arrived for outcome in outcomes):
            insort(self._due, self._rank(self._words[text]))

    def _rank(self, word: Word) -> tuple[Stage, float, Word]:
        outcomes = self._outcomes.get(word.word, [])
        stage = Stage(outcomes.count(Outcome.UNCONFIRMED), not self.sighting.reading.doubtful.isdisjoint(word.path))
        worth = word.score / (len(word.path) + _OVERHEAD) / _PLAINLY_MORE ** len(outcomes)
        return stage, -worth * self._suspicion.get(word.word, 1), word
