"""When a round is over, and why."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.errors import CannotEnter, StoppedByUser, WordbotError
from bot.play.trust import MOST_UNANSWERED, Trust
from bot.tracking.view import State, View

# In seconds.
PATIENCE, _SHORT_PATIENCE = 45.0, 3.0  # with a covered game, and with a covered grid that may be none
PAUSE = 1.0  # the game's answer to a word covers nothing for longer
_CLOSING = 5.0  # a board that goes this near the end of the rules' time went because of it


class Ending(NamedTuple):
    stopped: Literal["done", "time", "board gone", "no response", "user"]
    reason: str
    is_error: bool = False
    advice: str = ""  # where the way of entering words failed


@dataclass(frozen=True)
class Moment:
    view: View
    away: float  # seconds for which the board has not been ready
    time_left: float
    is_time_fixed: bool  # by the user, and not just by the rules


def cut_short(moment: Moment, trust: Trust) -> Ending | None:
    """Why the round must end now, whatever words are left."""
    view, away = moment.view, moment.away
    has_gone = view.state is State.OVER or (away > _SHORT_PATIENCE and trust.has_failed)
    if has_gone and trust.presses and not trust.is_game:
        if trust.presses == 1 and not trust.proofs:
            return Ending("board gone", "the grid went at the first press, as a link would")
        if not trust.is_blind:
            return Ending("no response", "the grid went before it had acted like a game")
    if view.state is State.OVER:
        return Ending("board gone", view.hindrance)
    if trust.is_spent:
        failure = "the board stopped following, for" if trust.is_game else "the grid did not act like a game in"
        return Ending("no response", f"{failure} {MOST_UNANSWERED} presses")
    # The game's own clock may be longer than the rules'. A board that plainly takes words shows that.
    is_closing = away > PAUSE and abs(moment.time_left + away) < _CLOSING
    if moment.time_left <= 0 and (
        moment.is_time_fixed or is_closing or not trust.is_game or (trust.unanswered and not away)
    ):
        return Ending("time", "the time ran out")
    return Ending("board gone", f"{view.hindrance} for {PATIENCE:g} s") if away > PATIENCE else None


def ended_by(error: BaseException) -> Ending:
    if isinstance(error, StoppedByUser):
        return Ending("user", str(error))
    if isinstance(error, CannotEnter):
        return Ending("no response", str(error), advice=error.advice)
    cause = str(error) if isinstance(error, WordbotError) else f"{type(error).__name__}: {error}"
    return Ending("board gone", f"an error ended the round: {cause.rstrip('.')}", is_error=True)
