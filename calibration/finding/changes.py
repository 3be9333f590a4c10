"""Which parts of a picture differ from the one before."""

import cv2
import numpy as np

from calibration.layout import Box, Pixels

_BLOCK = 32  # pixels
_JOIN = np.ones((3, 5), np.uint8)  # changes within so many blocks are searched together


def changed_boxes(before: Pixels | None, after: Pixels) -> list[Box]:
    height, width = after.shape[:2]
    if before is None or before.shape != after.shape:
        return [Box(0, 0, width, height)]
    starts = np.arange(0, width, _BLOCK) * after.shape[2]
    blocks = np.zeros((-(-height // _BLOCK), len(starts)), np.uint8)
    for row in range(len(blocks)):
        old, new = (frame[row * _BLOCK : (row + 1) * _BLOCK] for frame in (before, after))
        if cv2.norm(old, new, cv2.NORM_INF):
            blocks[row] = np.maximum.reduceat(cv2.absdiff(old, new).max(axis=0).ravel(), starts) > 0
    count, groups = cv2.connectedComponents(cv2.dilate(blocks, _JOIN))
    boxes = (cv2.boundingRect(blocks * (groups == group)) for group in range(1, count))
    return [Box(*(_BLOCK * value for value in box)) for box in boxes]
