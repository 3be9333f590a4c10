"""Things in a picture that may be tiles or letters, found by contrast alone."""

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.layout import Pixels

Blobs = NDArray[np.float64]  # one row each: centre x, centre y, size

SMALLEST_TILE, LARGEST_TILE = 18, 400

# By shrink factor, the gradients that count as an edge. Low ones see pale tiles on pale pages,
# high ones see through grain, and shrinking does the same for noise and blur.
_EDGE_LEVELS = {1: (8, 36), 2: (4, 14, 44), 4: (8, 28)}
_KERNEL = np.ones((3, 3), np.uint8)


def flat_faces(frame: Pixels) -> Blobs:
    """Roughly square or round patches of even colour that edges close in."""
    found = [np.empty((0, 3))]
    for shrink, levels in _EDGE_LEVELS.items():
        if shrink > 1:
            if min(frame.shape[:2]) < 4 * SMALLEST_TILE:
                break
            frame = _halved(frame)
        gradient = _gradient(frame)
        for level in levels:
            left, top, width, height, area = _components((gradient <= level).view(np.uint8), 4)
            size = ((width + height) / 2 + 2) * shrink  # edges eat a pixel of each side
            keep = (np.minimum(width, height) >= 14) & (size >= SMALLEST_TILE) & (size <= LARGEST_TILE)
            keep &= (width < 1.3 * height) & (height < 1.3 * width) & (area > 0.3 * width * height)
            found.append(np.column_stack([(left + width / 2) * shrink, (top + height / 2) * shrink, size])[keep])
    return _without_repeats(np.concatenate(found))


def lone_marks(frame: Pixels) -> Blobs:
    """Letter-sized marks with clear space around them; the size is their height."""
    edges = (_gradient(frame) > 48).view(np.uint8)
    left, top, width, height, _ = _components(edges, 8)
    sums = cv2.integral(edges)

    def edge_pixels(margin: NDArray[np.int64] | int) -> NDArray[np.int64]:
        x0, x1 = (left - margin).clip(0), (left + width + margin).clip(max=frame.shape[1])
        y0, y1 = top, top + height
        return np.asarray(sums[y1, x1] - sums[y0, x1] - sums[y1, x0] + sums[y0, x0], np.int64)

    keep = (height >= 9) & (height <= LARGEST_TILE / 2) & (width < 1.7 * height)
    keep &= edge_pixels(height // 4 + 1) - edge_pixels(0) < height / 2
    return np.asarray(np.column_stack([left + width / 2, top + height / 2, height])[keep])


def _halved(frame: Pixels) -> Pixels:
    even = frame[: frame.shape[0] // 2 * 2, : frame.shape[1] // 2 * 2]
    return np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)


def _gradient(frame: Pixels) -> Pixels:
    red, green, blue = cv2.split(cv2.morphologyEx(frame, cv2.MORPH_GRADIENT, _KERNEL))
    return np.asarray(cv2.max(cv2.max(red, green), blue), np.uint8)


def _components(mask: cv2.typing.MatLike, connectivity: int) -> NDArray[np.int64]:
    stats = cv2.connectedComponentsWithStats(mask, connectivity=connectivity)[2]
    return np.asarray(stats[1:], np.int64).T


def _without_repeats(blobs: Blobs) -> Blobs:
    """One blob, the largest, for a face that was seen at several levels."""
    blobs = blobs[np.argsort(-blobs[:, 2], kind="stable")]
    keep = np.ones(len(blobs), bool)
    for index, (x, y, size) in enumerate(blobs):
        if keep[index]:
            rest = blobs[index + 1 :]
            offset = np.maximum(abs(rest[:, 0] - x), abs(rest[:, 1] - y))
            keep[index + 1 :] &= (offset > 0.12 * size) | (rest[:, 2] < 0.8 * size)
    return np.asarray(blobs[keep])
