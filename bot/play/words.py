"""Which word to drag next."""

from collections import Counter
from collections.abc import Callable, Collection
from itertools import takewhile

from bot.game.board import Cell, Word

_MOST_TRIES = 6
_OVERHEAD = 0.5  # of a word, in tiles' worth of time


class WordQueue:
    """The most points for the time first, and words through doubtful tiles last."""

    def __init__(self, limit: int | None) -> None:
        self.waiting: list[Word] = []
        self.done: dict[str, int] = {}  # word: score
        self.tries: Counter[str] = Counter()
        self._limit = limit
        self._solved: dict[str, Word] = {}
        self._doubtful: Collection[Cell] = ()

    def load(self, words: list[Word], doubtful: Collection[Cell]) -> None:
        """Take a new solution of the round's board, leaving out what is done."""
        self._solved, self._doubtful = {word.word: word for word in words}, doubtful
        ranked = sorted(words, key=lambda word: (self.is_doubtful(word), -word.score / (len(word.path) + _OVERHEAD)))
        if self._limit is not None:
            fresh = [word.word for word in ranked if word.word not in self.tries]
            allowed = {*self.tries, *fresh[: max(self._limit - len(self.tries), 0)]}
            ranked = [word for word in ranked if word.word in allowed]
        self.waiting = [word for word in ranked if word.word not in self.done]

    def is_doubtful(self, word: Word) -> bool:
        return any(cell in self._doubtful for cell in word.path)

    def first(self, is_ready: Callable[[Word], bool]) -> Word | None:
        """The best word that can be dragged now; a doubtful one or a repeat only when no other is left."""
        stage = self._stage(self.waiting[0])
        return next(filter(is_ready, takewhile(lambda word: self._stage(word) <= stage, self.waiting)), None)

    def _stage(self, word: Word) -> int:
        return 2 if word.word in self.done else int(self.is_doubtful(word))

    def begin(self, word: Word) -> None:
        self.waiting.remove(word)
        self.tries[word.word] += 1

    def finish(self, word: Word) -> None:
        self.done[word.word] = word.score

    def retry(self, word: Word) -> None:
        """A little later, in case something still lies over its tiles."""
        if word in self.waiting:
            self.waiting.remove(word)
        if self.tries[word.word] < _MOST_TRIES and word.word not in self.done:
            certain = sum(self._stage(other) == 0 for other in self.waiting)
            self.waiting.insert(certain if self.is_doubtful(word) else min(2 * self.tries[word.word], certain), word)

    def play_again_last(self) -> None:
        """Repeat the word just done when all else is played; it still counts as done."""
        for text in list(self.done)[-1:]:
            word = self._solved.get(text)
            if word and word not in self.waiting and self.tries[text] == 1:
                self.waiting.append(word)

    def take_back(self, count: int) -> None:
        """The last words done may not have reached the game after all."""
        for text in list(self.done)[-count:]:
            if text in self._solved and self.tries[text] < _MOST_TRIES:
                del self.done[text]
                self.retry(self._solved[text])
