"""Notice a list of found words that grows, which shows that words arrive in a game with no counter."""

from typing import NamedTuple

import cv2
import numpy as np

from calibration.layout import Box, Pixels, crop

_NEAR = np.ones((7, 25), np.uint8)  # pixels around a change that count as the same place
_EDGE = 24  # grey levels
_FEWEST_LETTERS, _LOWEST_LETTER = 2, 5  # the latter in pixels
_FIRST_MESSAGES, _FEWEST_ENTRIES = 1, 2
_SOME_INK = 0.25  # of an entry's; other words may have been pushed into its place


class _Entry(NamedTuple):
    """Text that appeared where nothing had changed before."""

    letters: int
    box: Box
    background: Pixels
    is_new: np.ndarray  # for each pixel of the box
    ink: int

    def is_still_in(self, frame: Pixels) -> bool:
        return bool((_edges(self.background, crop(frame, self.box)) & self.is_new).sum() >= _SOME_INK * self.ink)


class WordList:
    """A clock or a message changes the same place again and again. A list puts text in new ones, and keeps it."""

    def __init__(self) -> None:
        self._touched: np.ndarray = np.zeros((0, 0), np.uint8)
        self._entries: list[_Entry] = []

    @property
    def grows(self) -> bool:
        return len(self._entries) >= _FIRST_MESSAGES + _FEWEST_ENTRIES

    def count_afresh(self) -> None:
        del self._entries[_FIRST_MESSAGES:]

    def see(self, before: Pixels, after: Pixels, changes: list[Box]) -> None:
        if self._touched.shape != after.shape[:2]:
            self._touched, self._entries = np.zeros(after.shape[:2], np.uint8), []
        self._entries = [entry for entry in self._entries if entry.is_still_in(after)]
        found = [self._entry_in(box, before, after) for box in changes]
        if sum(entry.letters for entry in found) >= _FEWEST_LETTERS:
            self._entries.append(max(found, key=lambda entry: entry.letters))

    def _entry_in(self, box: Box, before: Pixels, after: Pixels) -> _Entry:
        touched = self._touched[box.top : box.top + box.height, box.left : box.left + box.width]
        edges, is_new = _edges(crop(before, box), crop(after, box)), ~touched
        heights = cv2.connectedComponentsWithStats(edges & is_new)[2][1:, cv2.CC_STAT_HEIGHT]
        touched |= np.asarray(cv2.dilate(edges, _NEAR), np.uint8)
        letters = int((heights >= _LOWEST_LETTER).sum())
        return _Entry(letters, box, crop(before, box).copy(), is_new, int((edges & is_new).sum()))


def _edges(before: Pixels, after: Pixels) -> np.ndarray:
    change = cv2.cvtColor(cv2.absdiff(before, after), cv2.COLOR_RGB2GRAY)
    return (cv2.morphologyEx(change, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > _EDGE).astype(np.uint8)
