"""Every attempt of a round, and from them, which words are due next."""

from bisect import insort
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Set
from dataclasses import replace
from itertools import takewhile
from math import inf, prod

from bot.entry.attempt import Attempt, Manner
from bot.game.board import Path, Rows, Word
from bot.tracking.board.view import Sighting
from bot.tracking.feedback.answer import DOUBTED, HINTED, SEEN, Answer, Outcome

_MOST_TRIES = 8
_OVERHEAD = 0.5  # of a word, in tiles' worth of time
_RARE = 0.25  # the worth of an uncommon word, where there may be no time for all
_MOST_PICTURED = 150  # attempts whose pictures are kept
_FEW_UNCHANGED = 8  # after more words in a row that left their tiles, a change does not mean that words use them up


class Ledger:
    """A word is due until it has been entered. After that it may be unsure, and worth repeating."""

    def __init__(self, sighting: Sighting, words: list[Word], limit: int | None, used: Set[tuple[Rows, Path]]) -> None:
        """`used` gains each path whose tiles the game replaces."""
        self._used, self._limit = used, limit
        self._common: Container[str] | None = None
        self.attempts: list[Attempt] = []
        self._tries: dict[str, list[int]] = defaultdict(list)  # indexes of attempts; has a key for each word begun
        self._open: set[str] = set()
        self._changes, self._unchanged_from = 0, 0
        self._longest, self._too_long, self._failed_lengths = 0, inf, list[int]()  # in tiles
        self.uses_tiles_up = False
        self._repeats_early = False
        self.load(sighting, words)

    @property
    def begun(self) -> int:
        return len(self._tries)

    def load(self, sighting: Sighting, words: list[Word]) -> None:
        """Take the words of the board as it now stands, which come with the highest score first."""
        self.sighting, self._words = sighting, {word.word: word for word in words}
        if len(self._used) > self._changes:
            first, self._changes = self._unchanged_from, len(self._used)
            self.uses_tiles_up |= len(self.attempts) - first <= _FEW_UNCHANGED
            self.attempts[first:] = map(self._judged, self.attempts[first:])
            self._unchanged_from = first if self.uses_tiles_up else len(self.attempts)
        fresh = [word for word in words if word.word not in self._tries]
        self._due = sorted(map(self._rank, fresh[: None if self._limit is None else max(self._limit - self.begun, 0)]))
        for text in self._tries.keys() - self._open:
            self._offer_again(text)

    def prefer(self, common: Container[str] | None) -> None:
        if common is not self._common:
            self._common = common
            self._rank_again()

    def repeat_early(self, is_wanted: bool) -> None:
        """Whether a word that did not show is due again during the sweep."""
        was_wanted, self._repeats_early = self._repeats_early, is_wanted
        if is_wanted and not was_wanted:
            self.load(self.sighting, list(self._words.values()))

    def due(self) -> list[Word]:
        """With the most points for the time first. Those that are doubtful or too long wait for all others."""
        return [word for _, _, word in takewhile(lambda row: row[0] == self._due[0][0], self._due)]

    def unsure(self, least: float, common: Container[str] | None) -> list[Word]:
        """The entered words with at least that suspicion, the most promising to repeat first."""
        texts = [text for text in self._tries if self._may_try(text) and self.suspicion(text) >= least]
        words = [self._words[text] for text in texts if text not in self._open]
        return sorted(words, key=lambda word: -self.suspicion(word.word) * self._worth(word, common))

    def current(self, words: list[Word]) -> list[Word]:
        """By their paths on the board as it now stands."""
        return [self._words[word.word] for word in words if word.word in self._words]

    def suspicion(self, text: str) -> float:
        return prod(self.attempts[index].answer.suspicion for index in self._tries.get(text, ()))

    def was_seen(self, word: Word) -> bool:
        """To go in at its last try, whether or not the game knows it."""
        return any(self.attempts[index].answer.suspicion <= SEEN for index in self._tries.get(word.word, [])[-1:])

    def has_ever_shown(self, word: Word) -> bool:
        return any(self.attempts[index].answer.followed for index in self._tries.get(word.word, ()))

    def tries(self, word: Word) -> int:
        return len(self._tries.get(word.word, ()))

    def caution(self, word: Word) -> int:
        """One degree for each try that came to nothing, except where the board went away under it."""
        outcomes = (self.attempts[index].answer.outcome for index in self._tries.get(word.word, ()))
        return sum(outcome is not Outcome.LOST for outcome in outcomes)

    def is_doubtful(self, word: Word) -> bool:
        return not self.sighting.reading.doubtful.isdisjoint(word.path)

    def begin(self, word: Word) -> None:
        self._due = [row for row in self._due if row[2].word != word.word]
        self._open.add(word.word)
        self._tries.setdefault(word.word, [])

    def note(self, attempt: Attempt) -> None:
        attempt = self._judged(attempt)
        self._tries[attempt.word.word].append(len(self.attempts))
        self.attempts.append(attempt)
        self._limit_pictures()
        self._open.discard(attempt.word.word)
        self._offer_again(attempt.word.word)
        self._learn_length(attempt)

    def mark_lost(self, start: int, end: int | None = None) -> None:
        """The score has shown that these attempts did not arrive, whatever the screen seemed to say."""
        for index, attempt in list(enumerate(self.attempts))[start:end]:
            self.attempts[index] = replace(attempt, answer=Answer(Outcome.LOST, attempt.answer.followed))
        self.load(self.sighting, list(self._words.values()))

    def doubt_pace(self) -> None:
        """The sweep was too quick for the page. Tries at that pace fail alike, so they count as one a word."""
        self.doubt_sweep(0, ())
        for tries in self._tries.values():
            for index in [index for index in tries if self.attempts[index].manner is Manner.SWEEP][:-1]:
                tries.remove(index)
        self.load(self.sighting, list(self._words.values()))

    def doubt_sweep(self, least_unseen: int, around: Collection[int]) -> None:
        """Take back the confirmation of each swept word if that many of the words at those offsets did not show."""
        swept = [(index, one) for index, one in enumerate(self.attempts) if one.manner is Manner.SWEEP]
        unseen = {place for place, (_, one) in enumerate(swept) if one.answer.suspicion >= HINTED}
        for place, (index, attempt) in enumerate(swept):
            is_doubted = sum(place + offset in unseen for offset in around) >= least_unseen
            if is_doubted and attempt.answer.outcome is Outcome.CONFIRMED:
                self.attempts[index] = replace(attempt, answer=Answer(Outcome.UNCONFIRMED, True, DOUBTED))

    def confirm(self, texts: Iterable[str]) -> None:
        """The score has shown that these words arrived."""
        for tries in (self._tries[text] for text in texts):
            if tries and all(self.attempts[index].answer.outcome is not Outcome.CONFIRMED for index in tries):
                last = self.attempts[tries[-1]]
                self.attempts[tries[-1]] = replace(last, answer=Answer(Outcome.CONFIRMED, True, 0))

    def _judged(self, attempt: Attempt) -> Attempt:
        """Where words use their tiles up, one that changes nothing was not taken. The change may yet be seen."""
        if (attempt.reading.board.rows, attempt.word.path) in self._used:
            return replace(attempt, answer=Answer(Outcome.CONFIRMED, True, 0))
        if self.uses_tiles_up and not attempt.answer.has_failed:
            is_refused = attempt.answer.followed
            return replace(attempt, answer=Answer(Outcome.REFUSED, True, 0) if is_refused else Answer(Outcome.LOST))
        return attempt

    def _limit_pictures(self) -> None:
        """A confirmed attempt keeps them while there is room, since it may yet be doubted."""
        pictured = [index for index, one in enumerate(self.attempts) if one.pictures]
        if len(pictured) > _MOST_PICTURED:
            confirmed = (index for index in pictured if self.attempts[index].answer.outcome is Outcome.CONFIRMED)
            index = next(confirmed, pictured[-1])
            self.attempts[index] = replace(self.attempts[index], pictures=())

    def _learn_length(self, attempt: Attempt) -> None:
        """Some games take no word beyond a certain length. A fast drag fails too often to tell."""
        before, length = self._too_long, len(attempt.word.path)
        if attempt.answer.followed:
            self._longest = max(self._longest, length)
        elif attempt.manner is not Manner.SWEEP and attempt.answer.outcome is Outcome.LOST and self._longest:
            self._failed_lengths.append(length)
        beyond = sorted(length for length in self._failed_lengths if length > self._longest)
        self._too_long = beyond[1] if len(beyond) > 1 else inf
        if self._too_long != before:
            self._rank_again()

    def _rank_again(self) -> None:
        self._due = sorted(self._rank(word) for _, _, word in self._due)

    def _may_try(self, text: str) -> bool:
        word = self._words.get(text)
        return word is not None and len(self._tries[text]) < _MOST_TRIES and len(word.path) < self._too_long

    def _offer_again(self, text: str) -> None:
        is_early = self._repeats_early and len(self._tries[text]) == 1 and self.suspicion(text) > SEEN
        if self._may_try(text) and (is_early or self.suspicion(text) == 1):
            insort(self._due, self._rank(self._words[text]))

    def _worth(self, word: Word, common: Container[str] | None) -> float:
        if self.uses_tiles_up:  # waiting for new tiles takes most of the time
            return word.score
        return word.score / (len(word.path) + _OVERHEAD) * (1 if common is None or word.word in common else _RARE)

    def _rank(self, word: Word) -> tuple[bool, float, Word]:
        """One loss may be an accident. Each further one halves a word's worth."""
        chance = self.suspicion(word.word) / 2 ** max(self.tries(word) - 1, 0)
        is_put_off = self.is_doubtful(word) or len(word.path) >= self._too_long
        return is_put_off, -chance * self._worth(word, self._common), word
