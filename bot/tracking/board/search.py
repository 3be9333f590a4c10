"""Search the whole screen for a board, and wait until it can be played."""

from collections.abc import Callable, Sequence
from math import inf

import numpy as np

from bot.desktop.device import FRAME, Delay, Device
from bot.errors import NoBoardError
from bot.game.board import Board, Cell, Path
from bot.game.setup import Setup
from bot.tracking.board import playable
from bot.tracking.board.refill import is_left_of
from bot.tracking.board.sampler import UNTOUCHED, Sampler
from bot.tracking.board.view import Sighting
from bot.vision.page.controls import Control
from bot.vision.scanner import Scanner
from calibration.layout import Layout

_LONGEST_COUNTDOWN = 5.5  # seconds; a board that stays faint for longer is simply dark
_FADE_IN, _LONGEST_FADE = 0.5, 1.0
_BRIGHTER = 1.25  # than under the countdown
_STEADY, _STIRRED = 0.02, 0.1  # changes in contrast
_REST, _LONGEST_REST = 6, 0.2  # between looks for a board: times the usual look, and in seconds
_PLAYED_ADVICE = "The only board on screen is the one just played. Start the next round."
_REVIEW_ADVICE = "The board on screen shows a word, as review screens do. Start a round."


class BoardSearch:
    """Finds boards anywhere on screen, and remembers those that were played."""

    def __init__(self, device: Device, scanner: Scanner, setup: Setup) -> None:
        self._device, self._scanner, self._setup = device, scanner, setup
        self._passed: list[tuple[Board, Sequence[Path]]] = []

    def pass_over(self, board: Board, last_paths: Sequence[Path] = ()) -> None:
        """Never offer this board again, nor what is left of it after words that may have used their tiles up."""
        self._passed.append((board, last_paths))

    def boards(self) -> list[Sighting]:
        """Those on screen, the newest first."""
        frame = self._device.grab()
        return [Sighting(frame, reading) for reading in self._scanner.boards(frame)]

    def read_again(self, layout: Layout) -> Sighting | None:
        frame = self._device.grab()
        reading = self._scanner.read_in_place(frame, layout)
        return Sighting(frame, reading) if reading else None

    def read_changes(self, known: Sighting, cells: frozenset[Cell]) -> Sighting | None:
        frame = self._device.grab()
        reading = self._scanner.read_changes(frame, known.reading, cells)
        return Sighting(frame, reading) if reading else None

    def read_labels(
        self, controls: list[Control], is_wanted: Callable[[str], bool], beside: Sighting
    ) -> dict[Control, str]:
        return self._scanner.read_labels(controls, is_wanted, beside.reading.language)

    def is_review(self, found: Sighting) -> bool:
        return playable.shows_a_word(found.reading, self._setup.as_shown(found.reading.rules, found.reading.language))

    def is_steady(self, found: Sighting) -> bool:
        """Whether the board, which took a while to read, is neither sliding nor fading."""
        contrast, stirred = self._compare(Sampler(found.reading.layout, found.frame))
        return not stirred and abs(contrast - 1) < _STEADY

    def await_board(self, seconds: float, say: Callable[[str], None]) -> Sighting:
        self._scanner.keep_to(None)
        found = self._await_playable(seconds, say)
        self._scanner.keep_to(found.reading)
        return found

    def _await_playable(self, seconds: float, say: Callable[[str], None]) -> Sighting:
        advice = "Open a round and keep the whole board in view, or run `wordbot calibrate`."
        countdown_ends, countdown_contrast = -inf, inf
        a_look = Delay(0)
        for waited in self._device.poll(inf, 2 * FRAME):
            began, boards = self._device.now(), self.boards()
            fresh = [one for one in boards if not self._is_passed(one)]
            found = next((one for one in fresh if not self.is_review(one)), None)
            if found is None:
                if boards:
                    advice = _REVIEW_ADVICE if fresh else _PLAYED_ADVICE
                countdown_ends = countdown_ends if self._device.now() < countdown_ends else -inf
                a_look.measure(worked := self._device.now() - began)
                self._device.sleep(min(max(_REST * a_look.seconds, worked), _LONGEST_REST))
            elif self.is_steady(found):
                contrast = playable.contrast_of(found.reading)
                is_dim = playable.is_faint(found.reading) and contrast < _BRIGHTER * countdown_contrast
                if found.reading.is_played_in_turns or not (is_dim or playable.is_overlaid(found.reading)):
                    return found
                began = self._device.now()
                if countdown_ends == -inf:
                    say("Found a board; waiting for its countdown to end.")
                    countdown_ends = began + _LONGEST_COUNTDOWN
                if not self._await_change(found, countdown_ends - began, is_dim):
                    return found
                if self._device.now() - began > _FADE_IN:
                    countdown_contrast = contrast
                if waited < seconds + _LONGEST_COUNTDOWN:
                    continue
            if waited >= seconds:
                break
        raise NoBoardError(f"No board to play showed in {seconds:g} s. {advice}")

    def _is_passed(self, found: Sighting) -> bool:
        board = found.reading.board
        return any(playable.is_same_board(board, old) or is_left_of(old, board, paths) for old, paths in self._passed)

    def _await_change(self, found: Sighting, seconds: float, is_dim: bool) -> bool:
        """Watch the board alone, which is far quicker than searching the screen, until it changes and settles."""
        sampler = Sampler(found.reading.layout, found.frame)
        for _ in self._device.poll(seconds, FRAME / 2):
            contrast, stirred = self._compare(sampler)
            if abs(contrast - 1) > _STIRRED or stirred > (0.5 if is_dim else 0):
                break
        else:
            return False
        before = inf
        for _ in self._device.poll(_LONGEST_FADE, 2 * FRAME):
            contrast = self._compare(sampler)[0]
            if abs(contrast - before) <= _STEADY / 2 * contrast:
                break
            before = contrast
        return True

    def _compare(self, sampler: Sampler) -> tuple[float, float]:
        """The letters' contrast as a multiple of what it was, and the share of them that changed or moved."""
        seen = sampler.sample(self._device.grab(sampler.box))
        stirred = 1.0 if any(seen.shift) else float((seen.likeness < UNTOUCHED).mean())
        return float(np.median(seen.spread / sampler.rest.spread)), stirred
