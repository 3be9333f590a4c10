"""The place where a game shows the word so far, as text."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from bot.desktop.device import Device
from calibration.layout import Box, Pixels, distance

_INK = 48  # grey levels from the face
_CARET, _CARET_SHARE = 2, 1 / 50  # a caret's greatest width: in pixels, and of the place's height
_LINE = np.ones((3, 81), np.uint8)  # pixels within which the next letter stands
_ROOM = 8  # for a word on either side of its first letter, in heights


class TextBox:
    """Compares ink alone, so that a face which changes with the focus or with a verdict is no letter."""

    def __init__(self, device: Device, box: Box) -> None:
        self._device, self._box = device, box

    def look(self) -> np.ndarray:
        pixels = self._device.grab(self._box)
        return distance(pixels, np.median(pixels[:, ::4], axis=(0, 1))) > _INK

    def differs_from(self, ink: np.ndarray, even_by_a_caret: bool = False) -> bool:
        columns = np.flatnonzero((self.look() != ink).any(axis=0))
        width = int(np.ptp(columns)) + 1 if len(columns) else 0
        return width > (0 if even_by_a_caret else _CARET + _CARET_SHARE * self._box.height)


def find_growing_line(pictures: Sequence[Pixels], area: Box, board: Box) -> Box | None:
    """From two pictures of `area` before some clicks and one after each: the line that changed with every click."""
    first, *changes = (_changes(before, after) for before, after in pairwise(pictures))
    rest, *lines = (cv2.dilate(change.astype(np.uint8), _LINE) > 0 for change in (first, *changes))
    return _line_of(changes[-1] & np.logical_and.reduce(lines) & ~rest, area, board)


def find_echo(before: Pixels, typed: Pixels, erased: Pixels, area: Box, board: Box) -> Box | None:
    """From three pictures of `area`: the line on which a letter came and went. A clock would not go back."""
    return _line_of(_changes(before, typed) & ~_changes(before, erased), area, board)


def _changes(before: Pixels, after: Pixels) -> np.ndarray:
    return distance(before.astype(np.int16), after) > _INK


def _line_of(changes: np.ndarray, area: Box, board: Box) -> Box | None:
    marks = changes.astype(np.uint8)
    left, top = board.left - area.left, board.top - area.top
    marks[max(top, 0) : top + board.height, max(left, 0) : left + board.width] = 0
    count, _, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(marks, np.ones((5, 5), np.uint8)))
    if count < 2:
        return None
    x, y, width, height, _ = max(stats[1:].tolist(), key=lambda part: part[-1])
    line = Box(x - _ROOM * height, y, width + 2 * _ROOM * height, height).within(marks)
    return line._replace(left=area.left + line.left, top=area.top + line.top)
