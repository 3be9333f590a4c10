"""Things in a picture that may be letters, found by contrast alone."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.layout import Box, Pixels, crop

Blobs = NDArray[np.float64]  # one row each: centre x, centre y, height

# The gradients that count as an edge: for dimmed letters, through grain, and through dither.
_EDGE_LEVELS = 20, 56, 120
_DITHERED = 0.3  # the share of pixels that are edges at the second
_KERNEL = np.ones((3, 3), np.uint8)
_HALO = 2  # pixels by which a mark's edges are taller than the mark
_SHORTEST, _TALLEST = 7, 240  # pixels
_WIDEST = 1.7  # times the height, as in a bold W
_CLEARANCE = 1 / 4  # of the height; letters in a word stand closer


def lone_marks(frame: Pixels, box: Box) -> Iterator[Blobs]:
    """Letter-sized marks wholly within `box`, with clear space on either side. One batch for each edge level."""
    red, green, blue = cv2.split(cv2.morphologyEx(crop(frame, box), cv2.MORPH_GRADIENT, _KERNEL))
    gradient = cv2.max(cv2.max(red, green), blue)
    is_dithered = np.count_nonzero(gradient > _EDGE_LEVELS[1]) > _DITHERED * gradient.size
    for level in _EDGE_LEVELS if is_dithered else _EDGE_LEVELS[:2]:
        edges = (gradient > level).view(np.uint8)
        left, top, width, height, _ = cv2.connectedComponentsWithStats(edges)[2][1:].T
        keep = (height >= _SHORTEST + _HALO) & (height <= _TALLEST) & (width < _WIDEST * height)
        keep &= (left > 0) & (top > 0) & (left + width < box.width) & (top + height < box.height)
        sums, margin = cv2.integral(edges), (_CLEARANCE * height).astype(int) + 1
        xs = np.clip([left - margin, left, left + width, left + width + margin], 0, box.width)
        so_far = sums[top + height, xs] - sums[top, xs]
        keep &= so_far[1] - so_far[0] + so_far[3] - so_far[2] < height / 2
        yield np.column_stack([box.left + left + width / 2, box.top + top + height / 2, height - _HALO])[keep]
