"""Wait for a board that can be played: not under a countdown, not a review, not one already finished."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

import numpy as np

from bot.desktop import system
from bot.errors import WordbotError
from bot.game.board import Board, adjacent
from bot.play.desk import Desk, now
from bot.play.watch import BoardWatch
from bot.vision.reader import BoardReader, Reading
from calibration.layout import Layout, Pixels

_LONGEST_COUNTDOWN = 5.5  # a board that stays faint for longer is simply dark
_MOST_DOUBTS = 2
_CLUTTER = 0.075  # of a face; gems and hint digits cover less
_STEADY_SECONDS = 0.035


@dataclass(frozen=True)
class Sighting:
    frame: Pixels
    reading: Reading


class Lookout:
    """Finds the board on the whole screen, sparing the work while nothing changes."""

    def __init__(self, desk: Desk, reader: BoardReader) -> None:
        self.desk, self._reader = desk, reader
        self._frame: Pixels | None = None
        self._found: Sighting | None = None

    def find(self) -> Sighting | None:
        frame = self.desk.screen.grab()
        if self._frame is None or not np.array_equal(frame, self._frame):
            self._frame, self._found = frame, self._sight(frame, self._reader.find)
        self.desk.check()
        return self._found

    def read_again(self, layout: Layout) -> Sighting | None:
        return self._sight(self.desk.screen.grab(), lambda frame: self._reader.read_if_in_place(frame, layout))

    def _sight(self, frame: Pixels, read: Callable[[Pixels], Reading | None]) -> Sighting | None:
        try:
            reading = read(frame)
        finally:
            self.desk.check()  # Ctrl-C also ends a running Tesseract, which is then no fault of its own
        return Sighting(frame, reading) if reading else None

    def watch(self, found: Sighting) -> BoardWatch:
        return BoardWatch(self.desk.screen, found.reading.layout, found.frame)

    def is_steady(self, watch: BoardWatch) -> bool:
        """Whether the board, which took a while to read, is neither sliding nor fading."""
        sight = watch.look()
        return sight.is_clear and not any(sight.shift) and abs(sight.contrast - 1) < 0.02

    @property
    def sees_only_black(self) -> bool:
        return self._frame is not None and not self._frame.any()


def wait_for_board(
    lookout: Lookout, seconds: float, finished: Collection[Board], say: Callable[[str], None]
) -> Sighting:
    end = now() + seconds
    obstacle = ""
    faint_since: float | None = None
    countdown_contrast = np.inf
    while True:
        found = lookout.find()
        if found is None:
            faint_since = faint_since if faint_since and now() - faint_since < _LONGEST_COUNTDOWN else None
        elif any(is_same_board(found.reading.board, old) for old in finished):
            obstacle = "The only board on screen is the one just played. Start the next round."
        elif shows_a_word(found.reading):
            obstacle = "The board on screen shows a word, as review screens do. Start a round."
        elif lookout.is_steady(watch := lookout.watch(found)):
            contrast, is_faint = _contrast(found.reading)
            is_faint &= contrast < 1.25 * countdown_contrast
            if not is_faint and not is_overlaid(found.reading):
                return _second_look(lookout, found)
            if faint_since is None:
                say("Found a board; waiting for its countdown to end.")
                faint_since = now()
            held_from = now()
            if not _await_change(lookout.desk, watch, faint_since + _LONGEST_COUNTDOWN, not is_faint):
                return _second_look(lookout, found)
            if now() - held_from > 0.5:  # not just the board fading in
                countdown_contrast = contrast
            if now() < end + _LONGEST_COUNTDOWN:
                continue
        if now() > end:
            if lookout.sees_only_black and system.on_wayland():
                obstacle = f"The screen grabs are black. {system.capture_advice()}"
            advice = obstacle or "Open a round and keep the whole board in view, or run `wordbot calibrate`."
            raise WordbotError(f"No board to play showed in {seconds:g} s. {advice}")
        lookout.desk.sleep(0.03)


def _await_change(desk: Desk, watch: BoardWatch, deadline: float, any_change: bool) -> bool:
    """Watch the board alone, which is far quicker than searching the screen, until it brightens or goes."""
    while True:
        sight = watch.look()
        gone = np.median(abs(sight.likeness)) < 0.6
        if gone or abs(sight.contrast - 1) > 0.1 or (any_change and len(watch.changed(sight)) >= 2):
            break
        if now() > deadline:
            return False
        desk.sleep(0.01)
    settle_by = now() + 1
    while now() < settle_by:
        before = watch.look().contrast
        desk.sleep(_STEADY_SECONDS)
        if abs(watch.look().contrast - before) <= 0.01 * before:
            break
    return True


def _second_look(lookout: Lookout, found: Sighting) -> Sighting:
    """Read doubtful tiles again on a fresh frame, if they look any different by now."""
    watch = lookout.watch(found)
    if found.reading.doubtful & watch.changed(watch.look()):
        again = lookout.read_again(found.reading.layout)
        if again and len(again.reading.doubtful) < len(found.reading.doubtful):
            return again
    return found


def _contrast(reading: Reading) -> tuple[float, bool]:
    """The letters' contrast, and whether the board is faint enough to be under a veil."""
    faces, inks = np.array([(text.face, text.ink_colour) for text in reading.texts.values()]).swapaxes(0, 1)
    contrast = float(np.median(abs(faces - inks).max(axis=1)))
    # Games draw either the tile or the letter bright. Where neither is, the board is probably dimmed.
    has_light = np.median(faces.max(axis=1)) > 175 or np.median(inks.max(axis=1)) > 150
    return contrast, contrast < 90 or not has_light


def is_overlaid(reading: Reading) -> bool:
    """Whether something, such as a countdown's numeral, seems to lie across the tiles."""
    clutter = np.array(
        [text.clutter for cell, text in reading.texts.items() if cell not in reading.board.bonuses] or [0]
    )
    return len(reading.doubtful) > _MOST_DOUBTS or bool((clutter > clutter.min() + _CLUTTER).sum() >= 2)


def shows_a_word(reading: Reading) -> bool:
    """Whether a run of plain tiles is drawn inverted, as a review screen draws a word."""
    light = {
        cell: bool(text.ink_colour.sum() > text.face.sum())
        for cell, text in reading.texts.items()
        if text.glyphs and cell not in reading.board.bonuses and cell not in reading.doubtful
    }
    groups = [[cell for cell in light if light[cell] == kind] for kind in (True, False)]
    return all(any(adjacent(one, other) for one in group for other in group) for group in groups)


def is_same_board(board: Board, other: Board, least_share: float = 0.8) -> bool:
    """In any rotation, and allowing for a misread letter."""
    return _shared_tiles(turned_like(board, other), other) >= least_share


def turned_like(board: Board, other: Board) -> Board:
    turns = [board]
    for _ in range(3):
        turns.append(turns[-1].rotated())
    return max(turns, key=lambda turn: _shared_tiles(turn, other))


def _shared_tiles(board: Board, other: Board) -> float:
    ours, theirs = set(board.tiles()), set(other.tiles())
    return len(ours & theirs) / max(len(ours), len(theirs), 1) if board.size == other.size else 0
