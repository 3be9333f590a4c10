"""A game in which players take turns: the best word each time that the board allows, and patience in between."""

from collections.abc import Callable
from dataclasses import replace
from math import inf

from bot.desktop.device import Device
from bot.entry.attempt import Attempt
from bot.errors import StoppedByUser
from bot.game.board import Word
from bot.play.ending import PATIENCE, Ending, RoundOver, ended_by
from bot.play.options import Options
from bot.play.report import Report
from bot.tracking.board import playable
from bot.tracking.board.search import BoardSearch
from bot.tracking.board.view import Sighting
from bot.tracking.feedback.answer import Answer, Outcome

# In seconds.
_LOOK_EVERY, _AT_REST = 0.25, 0.7
_LONGEST_ANSWER = 3.0  # a word whose tiles stay for longer was refused
_TRY_AGAIN_AFTER = 1, 5, 15, 40, inf  # on a board that ignores presses, as another player may pass
_DIMMED = 0.8  # of the letters' best contrast so far


class Turns:
    """It is our turn when the board is bright and at rest, and follows a path."""

    def __init__(
        self,
        device: Device,
        search: BoardSearch,
        options: Options,
        wait: float,
        enter: Callable[[Sighting, Word], Report],
    ) -> None:
        """`wait` is for how long the board may stay as it is."""
        self._device, self._search, self._options, self._wait, self._enter = device, search, options, wait, enter
        self._attempts: list[Attempt] = []
        self._unanswered: int | None = None  # the attempt that went in, until its tiles change or stay
        self._changes = self._ignored = 0  # words that were taken, and tries in a row that this board did not follow
        self._contrast, self._not_before = 0.0, -inf
        self._changed_at = self._seen_at = device.now()

    def play(self, start: Report, progress: Callable[[Report], None]) -> Report:
        """From a report with no word yet. Always returns."""
        self._latest, self._way = start.sighting, start.way
        deadline = start.began + (self._options.seconds or inf)
        try:
            while True:
                self._take_turn(self._await_turn(deadline), start)
                progress(self._report(start))
        except RoundOver as over:
            ending = over.ending
        except (StoppedByUser, Exception) as error:
            ending = ended_by(error)
        self._search.pass_over(self._latest.reading.board)
        return replace(self._report(start), ending=ending)

    def _take_turn(self, found: Sighting, start: Report) -> None:
        board, doubtful = found.reading.board, found.reading.doubts
        refused = self._report(start).refused
        words = [word for word in start.setup.solve(board) if word.word not in refused]
        if not words:
            raise RoundOver(Ending("done", "no word is left"))
        turn = self._enter(found, next((word for word in words if doubtful.isdisjoint(word.path)), words[0]))
        self._way = turn.way
        for attempt in turn.attempts:
            if attempt.answer.followed:
                self._unanswered = len(self._attempts)
            is_kept = attempt.answer.followed or attempt.answer.has_failed
            self._attempts.append(attempt if is_kept else replace(attempt, answer=Answer(Outcome.LOST)))
        if turn.ending.is_error or turn.ending.advice or turn.ending.stopped == "user":
            raise RoundOver(turn.ending)
        is_ignored, self._seen_at = self._unanswered is None, self._device.now()
        self._not_before = self._seen_at + (_TRY_AGAIN_AFTER[self._ignored] if is_ignored else _LONGEST_ANSWER)
        self._ignored = self._ignored + 1 if is_ignored else 0
        self._changed_at = self._changed_at if is_ignored else self._seen_at

    def _await_turn(self, deadline: float) -> Sighting:
        ready_since = inf
        while True:
            found, now = self._look(), self._device.now()
            self._check_end(now, deadline)
            is_ready = found is not None and self._is_ready(found)
            ready_since = max(min(ready_since, now), self._changed_at) if is_ready else inf
            if found and now >= max(ready_since + _AT_REST, self._not_before):
                self._answer(Outcome.REFUSED)
                return found
            self._device.sleep(_LOOK_EVERY)

    def _look(self) -> Sighting | None:
        """The game's board: one of its size in its place, or the same letters elsewhere."""
        known = self._latest.reading

        def is_ours(one: Sighting) -> bool:
            is_in_place = one.reading.layout.size == known.layout.size and one.reading.layout.box(0).meets(
                known.layout.box(0)
            )
            return is_in_place or playable.is_same_board(one.reading.board, known.board)

        if found := next(filter(is_ours, self._search.boards()), None):
            self._seen_at, seen = self._device.now(), found.reading
            sure = set(seen.layout.places()) - seen.doubtful - known.doubtful
            if any(seen.board[cell] != known.board[cell] for cell in sure if seen.board.size == known.board.size):
                self._changed_at, self._not_before, self._ignored = self._seen_at, -inf, 0
                self._answer(Outcome.CONFIRMED)
            self._latest = found
        return found

    def _is_ready(self, found: Sighting) -> bool:
        """Not while it is dimmed or overlaid, or shows another player's path."""
        reading, contrast = found.reading, playable.contrast_of(found.reading)
        self._contrast = max(self._contrast, contrast)
        is_dim = playable.is_faint(reading) or contrast < _DIMMED * self._contrast
        return not (
            is_dim or playable.is_overlaid(reading) or len(playable.inverted(reading)) > 1
        ) and self._search.is_steady(found)

    def _answer(self, outcome: Outcome) -> None:
        if self._unanswered is not None:
            self._attempts[self._unanswered] = replace(
                self._attempts[self._unanswered], answer=Answer(outcome, True, 0)
            )
            self._changes, self._unanswered = self._changes + (outcome is Outcome.CONFIRMED), None

    def _check_end(self, now: float, deadline: float) -> None:
        if self._changes == self._options.max_words:
            raise RoundOver(Ending("done", f"{self._changes} turns were played, as --max-words asks"))
        if now > deadline:
            raise RoundOver(Ending("time", "the time ran out"))
        if now > self._seen_at + PATIENCE:
            raise RoundOver(Ending("board gone", f"the board was out of sight for {PATIENCE:g} s"))
        if self._seen_at > self._changed_at + max(self._wait, PATIENCE):
            raise RoundOver(Ending("no response", f"the board stayed as it was for {max(self._wait, PATIENCE):g} s"))

    def _report(self, start: Report) -> Report:
        return replace(
            start,
            attempts=tuple(self._attempts),
            seconds=self._device.now() - start.began,
            is_game=any(attempt.answer.followed for attempt in self._attempts),
            way=self._way,
            changes=self._changes,
        )
