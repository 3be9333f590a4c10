"""Enter a word by clicking its tiles and handing it in."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from bot.desktop.device import FRAME
from bot.entry.attempt import Manner
from bot.entry.handin import HandIn
from bot.entry.stepwise import Stepwise
from bot.entry.timeout import Timeout
from bot.game.board import Cell, Path, Word, adjacent, neighbours
from bot.game.inputs import AGAIN, CLICK
from bot.tracking.board.comparer import ANSWER_SECONDS
from bot.tracking.board.view import State, View
from bot.tracking.feedback.answer import Outcome
from bot.tracking.feedback.observer import Observer
from bot.tracking.feedback.selection import Selection, differing

_FADE = 0.35  # seconds that a mark, or the pointer's own, may take to come or go
_SLOW_PAGE = 0.55  # seconds by which an answer may be late; taking back a word that was taken would select anew
_TRIAL_CLICKS = 2


class Clicker(Stepwise):
    """Sees the whole path selected before it hands a word in, and takes back whatever the game leaves standing."""

    way = CLICK

    def __init__(self, observer: Observer, pace: float | None, hand_in: HandIn) -> None:
        super().__init__(observer, pace)
        self._hand_in, self.selection = hand_in, Selection()
        self.is_proven = self.has_marked = False  # whether clicks add to a selection, and whether the trial's showed
        self.clicked: list[Cell] = []  # in the trial
        self.held: Path = ()  # what may be selected
        self._must_unselect = self._is_wary = False
        self._doubted: set[str] = set()
        self._reaction, self._clearing = Timeout(observer, _SLOW_PAGE), Timeout(observer, _SLOW_PAGE)
        self._taking_back = Timeout(observer)

    def choose(self, view: View, words: Sequence[Word]) -> Word | None:
        """A selection that still stands may have greyed out every first tile."""
        return next((word for word in words if self.held or word.path[0] in view.spots), None)

    def _enter(self, word: Word, manner: Manner) -> Outcome:
        path = word.path
        self._tracker.expect_marks(self.held + path)
        if not self.held or not self.selection.knows(self._view):  # a game that turns its board drops the selection
            self.held = ()
            self.selection.is_empty_in(self._view)
        had_leftover = bool(self.held)
        if not self.is_proven and not self._prove(path):
            self.has_marked = bool(self._marked())
            if self._view.state is not State.READY:
                return Outcome.INTERRUPTED
            return Outcome.LOST if self.has_marked else Outcome.UNSEEN
        if self._must_unselect and self.held != path[: len(self.held)]:
            self._unselect()
            return Outcome.INTERRUPTED
        if not self._select(path):
            self._is_wary = True
            self._unselect()
            return Outcome.LOST
        self._has_followed = True
        # Where other tiles are greyed out, a first tile whose click was lost would look chosen too.
        has_others = not self.selection.cells(self._view).issubset(path)
        self._is_wary |= has_others
        outcome = self._submit(word)
        if outcome is Outcome.CONFIRMED:
            self.held, self._must_unselect = (), False
        else:
            self._unselect()
        if had_leftover and has_others and word.word not in self._doubted:  # it may have been joined to the last word
            self._doubted.add(word.word)
            return Outcome.UNCONFIRMED if outcome is Outcome.CONFIRMED else Outcome.LOST
        return outcome

    def _prove(self, path: Path) -> bool:
        """Add to whatever a drag left selected. In a game all of it stays so, unlike in a table or an animation."""
        self._step_aside()
        self._observer.wait(2 * _FADE if self.held else 0)
        marked = self._marked()
        self.held = tuple(takewhile(marked.__contains__, self.held)) or tuple(marked.intersection(self.held[-1:]))
        self._must_unselect, self.clicked = True, []
        while not self.is_proven and self._clicks < _TRIAL_CLICKS and (cell := self._next_to_held(path)):
            self._tracker.expect_marks((held := (*self.held, cell)) + path)
            before = self._look()
            self.clicked.append(cell)
            if not self._tick(cell):
                break
            self.held = held
            if not self._shows((cell,)):
                break
            self.is_proven = self._has_followed = len(held) > 1 and self._stays_marked(held, before)
            if self._view.state is not State.READY:
                break
            self.held = held if self.is_proven else (cell,)  # a drag may merely have selected the page's text
        return self.is_proven

    def _next_to_held(self, path: Path) -> Cell | None:
        if self.held == path[: len(self.held)] != path:
            return path[len(self.held)]
        board, marked = self._view.sighting.reading.board, self._marked()
        free = (cell for cell in neighbours(board.size)[self.held[-1]] if board[cell] and cell not in self.held)
        return min(free, key=marked.__contains__, default=None)

    def _stays_marked(self, cells: Path, before: View) -> bool:
        """For longer than any answer lasts, while the other tiles keep still. The last was clicked after `before`."""
        start, since, marked_at = self._look(), 0.0, 0.0
        for waited in self._device.poll(2 * ANSWER_SECONDS, FRAME):
            is_marked = self._marked().issuperset(cells) and cells[-1] in differing(self._view, before)
            marked_at = waited if is_marked and self._view.state is State.READY else marked_at
            if marked_at < waited or differing(self._view, start).difference(cells):
                start, since = self._view, waited
            if waited - since > ANSWER_SECONDS or waited - marked_at > _FADE:
                return waited == marked_at
        return False

    def _select(self, path: Path) -> bool:
        done = len(self.held) if self.held == path[: len(self.held)] else 0
        if self.held and not done and adjacent(self.held[-1], path[0]):
            self._start_afresh(path)
        self.held, self._must_unselect = tuple(dict.fromkeys(self.held + path)), True
        # A game that is known to be busy at times would take the end of a word without its start.
        if not done and not (self._tick(path[0], not self._is_wary) and (not self._is_wary or self._shows(path[:1]))):
            self._came_too_soon()
            return False
        if all(self._tick(cell, is_checked=True) for cell in path[done or 1 :]) and self._shows(path):
            return True
        if path[0] in self._marked():
            self._came_too_fast()
        else:
            self._came_too_soon()
        return False

    def _start_afresh(self, path: Path) -> None:
        """A game that will not unselect a lone tile starts a new word at a click far from it."""
        far = (cell for cell in self._view.spots if all(_are_apart(cell, near) for near in (self.held[-1], path[0])))
        if cell := next(far, None):
            self.held += (cell,)
            self._tracker.expect_marks(self.held + path)
            self._tick(cell)

    def _submit(self, word: Word) -> Outcome:
        path, outcome, was_taken_back = word.path, Outcome.LOST, False
        for way in self._hand_in.ways(self._view.sighting, word.word):
            if was_taken_back and not (self._tick(path[-1]) and self._shows(path)):
                return Outcome.LOST
            selected = self._look()
            if not self._hand_in_by(way, word):
                return Outcome.LOST
            if (outcome := self._answer(selected, path)) is not Outcome.REFUSED:
                self._hand_in.known = way if outcome is Outcome.CONFIRMED else self._hand_in.known
                return outcome
            was_taken_back = way == AGAIN and self._has_let_go_of_last(path, selected)
            self._hand_in.ruled_out += [AGAIN] * was_taken_back
        # Until some word has gone in, the fault may lie with the way and not with the word.
        return outcome if self._hand_in.known else Outcome.LOST

    def _has_let_go_of_last(self, path: Path, selected: View) -> bool:
        """Between chosen or greyed tiles it may still look marked, but it has changed and the first has not."""
        marked, changed = self._marked(), differing(self._view, selected)
        return path[-1] not in marked or (path[-1] in changed and path[0] not in changed)

    def _answer(self, selected: View, path: Path) -> Outcome:
        """The game took the word if the selection clears. Until then it may flash, and its tiles may fall."""
        is_clear = False

        def has_cleared() -> bool:
            nonlocal is_clear  # for good, as praise or a shake may mark the tiles again
            if not is_clear:
                view = self._observer.look(self._tracker.catch_up)
                is_clear = view.state is State.READY and self.selection.cells(view).isdisjoint(path)
            return is_clear

        has_stirred = self._reaction.wait_for(lambda: has_cleared() or path[0] in differing(self._view, selected))
        if has_stirred and not (has_cleared() or self._clearing.wait_for(has_cleared)):
            self._observer.time_until(lambda: has_cleared() or self._is_at_rest(), 2 * ANSWER_SECONDS)
            self._clearing.answered(0)
        if has_cleared():
            return Outcome.CONFIRMED
        if self._view.state is not State.READY:
            return Outcome.UNCONFIRMED
        # Praise may lie over some tiles for a while. A refusal leaves them all, or all but the last.
        return Outcome.REFUSED if self.selection.cells(self._view).issuperset(path[:-1]) else Outcome.CONFIRMED

    def _is_at_rest(self) -> bool:
        return self._view.is_still and not self._tracker.is_behind(self._view)

    def _unselect(self) -> None:
        """A click takes the last tile back, or all after an earlier one. Where it would hand in, go by the first."""
        self._step_aside()
        held = [cell for cell in self.held if cell in self._marked()]
        for cell in held[: 1 if self._hand_in.known == AGAIN else None][::-1] + held[:1]:
            if cell in self._marked():
                self._avoid_double_click(cell)
            marked = self._marked()
            if self._view.state is not State.READY:
                return
            if cell in marked and self._tick(cell):
                self._step_aside()
                self._taking_back.wait_for(partial(self._is_marked_otherwise, marked))
                self._observer.time_until(lambda: self._look().is_still, _FADE)
        if self._is_ready():
            self.held, self._must_unselect = tuple(cell for cell in held if cell in self._marked()), False

    def _is_marked_otherwise(self, marked: frozenset[Cell]) -> bool:
        return self._marked() != marked

    def _shows(self, cells: Path) -> bool:
        self._step_aside()
        return self._comes_about(lambda: self._marked().issuperset(cells) and self._view.state is State.READY)

    def _marked(self) -> frozenset[Cell]:
        return self.selection.cells(self._look())


def _are_apart(one: Cell, other: Cell) -> bool:
    return one != other and not adjacent(one, other)
