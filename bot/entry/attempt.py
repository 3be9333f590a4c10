"""One try at a word, and what every way of entering words provides."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from bot.game.board import Word
from bot.tracking.board.view import View
from bot.tracking.feedback.answer import Answer
from bot.vision.reader import Reading
from calibration.layout import Pixels


class Manner(Enum):
    """How closely an attempt is watched."""

    PROBE = auto()  # slowly, on a calm board, to see whether and how it answers
    SWEEP = auto()  # as fast as the page takes
    BLIND = auto()  # on tiles that show nothing
    STEPWISE = auto()  # by clicks or keys, which are seen to take effect before the word is handed in


@dataclass(frozen=True)
class Attempt:
    """One try at a word, with the game's answer."""

    word: Word
    reading: Reading
    manner: Manner
    at: float
    answer: Answer
    pictures: tuple[Pixels, ...]  # the board before the press, at the release and afterwards
    presses: int = 1  # that count against a grid which may be no game


class Entry(Protocol):
    """A way of entering words."""

    @property
    def way(self) -> str: ...

    def choose(self, view: View, words: Sequence[Word]) -> Word | None:
        """One of the first few words, if it may be begun now."""

    def enter(self, view: View, word: Word, manner: Manner, caution: int) -> None:
        """Returns with the button released. `caution` grows with the word's earlier tries."""

    def take_attempts(self, even_open: bool = False) -> list[Attempt]:
        """Those that have been answered since the last call."""
