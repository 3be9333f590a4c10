"""What came of one word, whichever kind of evidence tells."""

from dataclasses import dataclass
from enum import StrEnum

# Degrees of suspicion: the whole path showed, it did but may have been lost anyway, its tiles did, or not even those.
SEEN, DOUBTED, HINTED, UNSEEN = 0.02, 0.1, 0.3, 0.5


class Outcome(StrEnum):
    """As a recording names it."""

    CONFIRMED = "confirmed"  # it was seen to go in
    UNCONFIRMED = "unconfirmed"  # cannot tell
    REFUSED = "refused"  # it went in, and the game left it standing
    LOST = "lost"
    UNSEEN = "unseen"  # nothing changed at all
    INTERRUPTED = "interrupted"


@dataclass(frozen=True)
class Answer:
    """What the screen says of one try."""

    outcome: Outcome
    followed: bool = False  # what changed on screen was this word, or nearly
    suspicion: float = 1  # roughly how likely it is that the game never got the word

    @property
    def has_failed(self) -> bool:
        return self.outcome in (Outcome.LOST, Outcome.UNSEEN, Outcome.INTERRUPTED)
