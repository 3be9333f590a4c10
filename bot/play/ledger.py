"""Every attempt of a round, and from them, which words are due next."""

from bisect import insort
from collections import defaultdict
from collections.abc import Container, Set
from dataclasses import replace
from itertools import takewhile
from math import prod

from bot.entry.attempt import Attempt, Outcome
from bot.game.board import Path, Rows, Word
from bot.tracking.view import Sighting

_MOST_TRIES = 8
_OVERHEAD = 0.5  # of a word, in tiles' worth of time
_PLAINLY_MORE = 3  # a lost word goes before an untried one only if it is worth this many times as much
_RARE = 0.25  # the worth of an uncommon word, where there may be no time for all
_MOST_PICTURED = 150  # attempts whose pictures are kept

_Stage = tuple[bool, bool]  # whether a word may have arrived already, and whether it has a doubtful tile


class Ledger:
    def __init__(self, sighting: Sighting, words: list[Word], limit: int | None, used: Set[tuple[Rows, Path]]) -> None:
        """`used` gains each path whose tiles the game replaces."""
        self._used = used
        self._common: Container[str] | None = None
        self.attempts: list[Attempt] = []
        self._limit, self._pictured = limit, 0
        self._tries: dict[str, list[Attempt]] = defaultdict(list)  # has a key for each word begun
        self._open: set[str] = set()
        self.load(sighting, words)

    @property
    def begun(self) -> int:
        return len(self._tries)

    @property
    def unsure(self) -> int:
        return len(self._due)

    def load(self, sighting: Sighting, words: list[Word]) -> None:
        """Take the words of the board as it now stands."""
        self.sighting, self._words = sighting, {word.word: word for word in words}
        if self._used:
            self.attempts = list(map(self._judged, self.attempts))
            self._tries.update({text: list(map(self._judged, tries)) for text, tries in self._tries.items()})
        fresh = sorted(self._rank(word) for word in words if word.word not in self._tries)
        self._due = fresh[: None if self._limit is None else max(self._limit - self.begun, 0)]
        for text in self._tries.keys() - self._open:
            self._offer_again(text)

    def prefer(self, common: Container[str] | None) -> None:
        if common is not self._common:
            self._common = common
            self._due = sorted(self._rank(word) for _, _, word in self._due)

    def due(self, may_repeat: bool) -> list[Word]:
        """The words of the first stage that has any, with the most points for the time first."""
        rows = takewhile(lambda row: row[0] == self._due[0][0], self._due)
        return [word for (is_repeat, _), _, word in rows if may_repeat or not is_repeat]

    def is_doubtful(self, word: Word) -> bool:
        return not self.sighting.reading.doubtful.isdisjoint(word.path)

    def begin(self, word: Word) -> list[Attempt]:
        """Returns the word's earlier tries."""
        self._due = [row for row in self._due if row[2] is not word]
        self._open.add(word.word)
        return self._tries[word.word]

    def note(self, attempt: Attempt) -> None:
        attempt = self._judged(attempt)
        self._pictured += not attempt.outcome.arrived
        if attempt.outcome.arrived or self._pictured > _MOST_PICTURED:
            attempt = replace(attempt, pictures=())
        self.attempts.append(attempt)
        self._tries[attempt.word.word].append(attempt)
        self._open.discard(attempt.word.word)
        self._offer_again(attempt.word.word)

    def wastes(self, path: Path) -> bool:
        """Whether `path` spells, by a poorer way, a word that is still to come. The first way taken is final."""
        word = self._words.get(self.sighting.reading.board.spell(path))
        return bool(word and word.path != path and not self._is_done(word.word))

    def _judged(self, attempt: Attempt) -> Attempt:
        """Where words use their tiles up, one that changes nothing was not taken. The change may yet be seen."""
        if (attempt.reading.board.rows, attempt.word.path) in self._used:
            return replace(attempt, outcome=Outcome.CONFIRMED, pictures=())
        if self._used and (attempt.outcome.arrived or attempt.outcome is Outcome.UNCONFIRMED):
            return replace(attempt, outcome=Outcome.REFUSED if attempt.followed else Outcome.LOST)
        return attempt

    def _is_done(self, text: str) -> bool:
        return any(one.outcome.arrived or one.outcome is Outcome.REFUSED for one in self._tries.get(text, ()))

    def _offer_again(self, text: str) -> None:
        if text in self._words and len(self._tries[text]) < _MOST_TRIES and not self._is_done(text):
            insort(self._due, self._rank(self._words[text]))

    def _rank(self, word: Word) -> tuple[_Stage, float, Word]:
        tries = self._tries.get(word.word, [])
        suspicions = [attempt.suspicion for attempt in tries if attempt.outcome is Outcome.UNCONFIRMED]
        cost = 1 if self._used else len(word.path) + _OVERHEAD  # where tiles fall, that takes most of the time
        worth = prod(suspicions) * word.score / cost / _PLAINLY_MORE ** len(tries)
        if self._common is not None and word.word not in self._common and not self._used:
            worth *= _RARE
        return (bool(suspicions), self.is_doubtful(word)), -worth, word
