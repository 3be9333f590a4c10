"""Did the word arrive? What the screen has shown of one attempt so far."""

from dataclasses import dataclass
from math import inf

from bot.desktop.device import FRAME
from bot.entry.attempt import ALL_BUT_SURE, FOLLOWS, OBSCURED, Attempt, Manner, Outcome, overlap
from bot.game.board import Cell, Word
from bot.tracking.view import State, View

_FADE, _LINK = 0.3, 0.6  # seconds that a release may take to show, and a link to open


@dataclass(eq=False)
class Trail:
    word: Word
    manner: Manner
    is_careful: bool  # dragged so slowly that a hint of the path will do
    views: list[View]  # before the press, at the release and when judged
    moved_at: float = -inf
    traced_at: float = inf  # when the pointer got to the last tile
    released_at: float = inf
    wrong: bool = False  # the page held another path
    mended: bool = False
    stirred: bool = False  # any pixel changed
    hidden: bool = False  # the board was covered when the path was due
    followed: bool = False
    suspicion: float = 1
    shown_in: int | None = None  # which of a view's lit sets was the path
    is_plain: bool = False  # it showed in a learnt look, which no hover, flash or fade can imitate
    is_belied: bool = False  # a learnt look marked only part of it: the rest may just have been greyed out
    may_run_on: bool = False  # from words that never showed: the same tiles may be held in another order
    overtaken: bool = False  # the screen has gone on to later words, whose start may look like this one
    let_go: bool = False  # the release showed

    def see(self, view: View, latency: float, following: "Trail | None") -> None:
        path, before = self.word.path, self.views[0]
        self.stirred |= view.at - view.still_for > before.at
        self.hidden = view.state is not State.READY and (self.hidden or view.at < self.traced_at + latency)
        self.overtaken |= view.at > self.released_at + 2 * (latency + FRAME)
        if not self.overtaken:
            self.suspicion = min(self.suspicion, self._suspicion(view))
        if view.at < self.traced_at + latency / 2:  # too soon to be this word
            return
        news = view.changed - (before.changed - set(path))
        self.followed |= any(overlap(lit, path) >= FOLLOWS and path[0] in lit for lit in (*view.lit, news))
        if not self.overtaken and view.shows(path):
            self.shown_in, self.followed = view.showing(path), True
            self.is_belied = not self.shown_in and any(lit and lit < set(path) for lit in view.lit[1:])
            is_whole = set(path) in view.lit[1:] or path[-1] not in before.changed
            self.is_plain |= bool(self.shown_in) and is_whole and not before.shows(path)
        # A game that turns its board drops the path too, so only a board in place shows a release.
        elif self.shown_in is not None and view.at > self.released_at and view.state is State.READY:
            self.let_go = self._shows_release(view, view.lit[self.shown_in], following)

    def is_decided(self, now: float, latency: float) -> bool:
        grace = _LINK if self.manner is Manner.PROBE and not self.followed else _FADE
        return self.let_go or now > self.released_at + (0 if self.manner is Manner.BLIND else 2 * latency + grace)

    def attempt(self) -> Attempt:
        first, pictures = self.views[0], tuple(view.picture for view in self.views)
        signs = self._outcome(), self.followed, self.shown_in is not None, self.suspicion
        return Attempt(self.word, first.sighting.reading, self.manner, first.at, *signs, pictures)

    def _suspicion(self, view: View) -> float:
        """The release carries the last move with it, so only the tiles before that can have been skipped."""
        path = self.word.path
        if view.shows(path) or (len(path) > 1 and view.shows(path[:-1])):
            return ALL_BUT_SURE
        return OBSCURED if view.resting.isdisjoint(path) and all(lit <= set(path) for lit in view.lit[1:]) else 1

    def _shows_release(self, view: View, lit: frozenset[Cell], following: "Trail | None") -> bool:
        """The first tile, which backing up never takes back, went out; and not because the next word was let go."""
        first = self.word.path[0]
        if following is None:
            return first not in lit & view.changed
        is_out = first in view.resting and view.at < following.released_at
        is_next = len(lit) > 1 and not following.overtaken and lit == set(following.word.path[: len(lit)])
        return is_out or is_next

    def _outcome(self) -> Outcome:
        if self.released_at == inf:
            return Outcome.INTERRUPTED
        is_sure = self.is_careful and not (self.is_belied and self.manner is Manner.PROBE)
        if self.let_go and (is_sure or (self.is_plain and not self.may_run_on)):
            return Outcome.REPAIRED if self.mended else Outcome.CONFIRMED
        if self.shown_in is not None or self.manner is Manner.BLIND:
            return Outcome.UNCONFIRMED
        if not self.stirred:
            return Outcome.UNSEEN
        is_ignored = self.manner is Manner.PROBE and not self.followed
        return Outcome.LOST if is_ignored or self.wrong or self.hidden else Outcome.UNCONFIRMED
