"""One try at a word, and what came of it."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from bot.game.board import Cell, Word
from bot.vision.reader import Reading
from calibration.layout import Pixels

FOLLOWS = 0.8  # the overlap from which a change on the board is taken to follow a path
ALL_BUT_SURE, OBSCURED = 0.01, 0.3  # degrees of suspicion


class Manner(Enum):
    PROBE = auto()  # slowly, on a calm board, to see whether and how it answers
    WATCHED = auto()
    BLIND = auto()
    STEPWISE = auto()  # by clicks or keys, which are seen to take effect before the word is handed in


class Outcome(StrEnum):
    CONFIRMED = "confirmed"  # exactly its path showed, and then its release
    REPAIRED = "repaired"  # the same, after backing up
    UNCONFIRMED = "unconfirmed"  # cannot tell
    REFUSED = "refused"  # it went in, and the game left it standing
    LOST = "lost"
    UNSEEN = "unseen"  # nothing changed at all
    INTERRUPTED = "interrupted"

    @property
    def arrived(self) -> bool:
        return self in (Outcome.CONFIRMED, Outcome.REPAIRED)


@dataclass(frozen=True)
class Attempt:
    word: Word
    reading: Reading
    manner: Manner
    at: float
    outcome: Outcome
    followed: bool  # what changed on the board was this path, or nearly
    was_shown: bool  # exactly
    suspicion: float  # of an unconfirmed word: roughly how likely it is to have been lost
    pictures: tuple[Pixels, ...]  # the board before the press, at the release and afterwards
    presses: int = 1  # that count against a grid which may be no game


def overlap(one: Collection[Cell], other: Collection[Cell]) -> float:
    return len({*one} & {*other}) / len({*one, *other})
