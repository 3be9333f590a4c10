"""Notice a list of found words that grows, which shows that words arrive in a game with no counter."""

import cv2
import numpy as np

from calibration.layout import Box, Pixels, crop

_NEAR = np.ones((7, 25), np.uint8)  # pixels around a change that count as the same place
_EDGE = 24  # grey levels
_FEWEST_LETTERS, _LOWEST_LETTER = 2, 5  # the latter in pixels
_FIRST_MESSAGES, _FEWEST_ENTRIES = 1, 2


class WordList:
    """A clock or a message changes the same place again and again. A list keeps putting text in new ones."""

    def __init__(self) -> None:
        self._touched: np.ndarray = np.zeros((0, 0), np.uint8)
        self._entries = 0

    @property
    def grows(self) -> bool:
        return self._entries >= _FIRST_MESSAGES + _FEWEST_ENTRIES

    def count_afresh(self) -> None:
        self._entries = min(self._entries, _FIRST_MESSAGES)

    def see(self, before: Pixels, after: Pixels, changes: list[Box]) -> None:
        if self._touched.shape != after.shape[:2]:
            self._touched = np.zeros(after.shape[:2], np.uint8)
        letters = 0
        for box in changes:
            touched = self._touched[box.top : box.top + box.height, box.left : box.left + box.width]
            change = cv2.cvtColor(cv2.absdiff(crop(before, box), crop(after, box)), cv2.COLOR_RGB2GRAY)
            edges = (cv2.morphologyEx(change, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > _EDGE).astype(np.uint8)
            heights = cv2.connectedComponentsWithStats(edges & ~touched)[2][1:, cv2.CC_STAT_HEIGHT]
            letters += int((heights >= _LOWEST_LETTER).sum())
            touched |= np.asarray(cv2.dilate(edges, _NEAR), np.uint8)
        self._entries += letters >= _FEWEST_LETTERS
