"""Did the word arrive? Each view is held against the words still open, so the answer may trail behind the mouse."""

from collections.abc import Collection
from dataclasses import dataclass
from math import inf

from bot.desktop.device import FRAME, Device
from bot.entry.attempt import Attempt, Manner, Outcome
from bot.entry.paths import FOLLOWS, overlap
from bot.game.board import Cell, Path, Word
from bot.tracking.view import State, View

_ALL_BUT_SURE, _OBSCURED = 0.01, 0.3
_GRACE = {Manner.PROBE: 0.6, Manner.WATCHED: 0.3, Manner.BLIND: -inf}  # seconds, for a fade, or a link to open


@dataclass(eq=False)
class Trail:
    """An attempt that is not yet judged."""

    word: Word
    manner: Manner
    views: list[View]
    traced_at: float = inf
    released_at: float = inf
    is_overtaken: bool = False  # the screen has gone on to later words
    shown_in: int | None = None  # which of a view's lit sets was the path
    stirred: bool = False  # any pixel changed
    followed: bool = False
    suspicion: float = 1
    hidden: bool = False  # the board was covered when the path was due
    wrong: bool = False  # the page held another path
    mended: bool = False
    let_go: bool = False  # the release showed


class Witness:
    def __init__(self, device: Device) -> None:
        self._device = device
        self.open: list[Trail] = []
        self.judged: list[Attempt] = []

    def admits(self, path: Path) -> bool:
        """Whether `path` cannot be mistaken for an open word, even by a page that missed the last release."""
        tiles = set(path)
        is_distinct = not any(tiles <= (other := set(trail.word.path)) or tiles > other for trail in self.open)
        return is_distinct and not (self.open and self.open[-1].word.path[0] in tiles)

    def is_behind(self, view: View) -> bool:
        """Whether the screen should have stirred by now. Words sent to a frozen page would be lost."""
        due = view.at - 2 * (self._device.latency.seconds + FRAME)
        return any(not trail.stirred and trail.traced_at < due for trail in self.open)

    def expects_a_word(self) -> bool:
        """Whether a word that was released may yet show."""
        return any(trail.released_at < inf and trail.shown_in is None and not trail.is_overtaken for trail in self.open)

    def still_held(self, lit: Collection[Cell]) -> bool:
        """Whether the page seems to have missed the release of the word before the one now held."""
        return any(trail.shown_in is not None and trail.word.path[0] in lit for trail in self.open[-2:-1])

    def see(self, view: View) -> None:
        latency = self._device.latency
        for trail, following in zip(self.open, [*self.open[1:], None], strict=False):
            path = trail.word.path
            if view.sighting is not trail.views[0].sighting:
                continue
            trail.stirred |= view.at - view.still_for > trail.views[0].at
            trail.is_overtaken |= view.at > trail.released_at + 2 * (latency.seconds + FRAME)
            is_due = view.at < trail.released_at + latency.seconds
            trail.hidden = view.state is not State.READY and (trail.hidden or is_due)
            if not trail.is_overtaken:
                trail.suspicion = min(trail.suspicion, _suspicion(view, path))
            if view.at < trail.traced_at + latency.seconds / 2:  # too soon to be this word
                continue
            stale = trail.views[0].changed - set(path)
            trail.followed |= any(overlap(lit, path) >= FOLLOWS for lit in (*view.lit, view.changed - stale))
            if not trail.is_overtaken and (showing := view.showing(path)) is not None:
                if trail.shown_in is None:
                    latency.measure(view.at - trail.traced_at)
                for earlier in self.open[: self.open.index(trail)]:
                    earlier.is_overtaken = True  # what looks like it from now on is the start of a later word
                trail.shown_in, trail.followed = showing, True
            elif trail.shown_in is not None:
                trail.let_go = _shows_release(view, trail, following)
        for trail in list(self.open):
            grace = (
                0
                if trail.manner is Manner.PROBE and trail.followed and trail.shown_in is None
                else _GRACE[trail.manner]
            )
            if trail.let_go or view.at > trail.released_at + 2 * latency.seconds + grace:
                trail.views.append(view)
                self.judge(trail)

    def judge(self, trail: Trail) -> None:
        self.open.remove(trail)
        first, pictures = trail.views[0], tuple(view.picture for view in trail.views)
        self.judged.append(
            Attempt(
                trail.word,
                first.sighting,
                trail.manner,
                first.at,
                _outcome(trail),
                trail.followed,
                trail.suspicion,
                pictures,
            )
        )


def _suspicion(view: View, path: Path) -> float:
    """The release carries the last move with it, so only the tiles before that can have been skipped."""
    if view.shows(path) or view.shows(path[:-1]):
        return _ALL_BUT_SURE
    is_plausible = view.resting.isdisjoint(path) and all(lit <= set(path) for lit in view.lit[1:])
    return _OBSCURED if is_plausible else 1


def _shows_release(view: View, trail: Trail, following: Trail | None) -> bool:
    """The first tile, which backing up never takes back, went out; and not because the next word was let go."""
    lit = view.lit[trail.shown_in or 0]
    if view.at < trail.released_at or trail.word.path[0] in lit & view.changed:
        return False
    if following is None or view.at < following.released_at:
        return view.state is State.READY
    return bool(lit) and lit == set(following.word.path[: len(lit)])


def _outcome(trail: Trail) -> Outcome:
    if trail.released_at == inf:
        return Outcome.INTERRUPTED
    if trail.let_go:
        return Outcome.REPAIRED if trail.mended else Outcome.CONFIRMED
    if trail.shown_in is not None or trail.manner is Manner.BLIND:
        return Outcome.UNCONFIRMED
    if not trail.stirred:
        return Outcome.UNSEEN
    is_ignored = trail.manner is Manner.PROBE and not trail.followed
    return Outcome.LOST if is_ignored or trail.wrong or trail.hidden else Outcome.UNCONFIRMED
