"""What one place on a lattice looks like, and how large its tiles are."""

from dataclasses import dataclass

import numpy as np

from calibration.layout import Cell, Layout, Pixels, cut_square

_SAMPLES = 48  # across 1.2 tiles, so the tile itself spans 4 to 44


@dataclass(frozen=True)
class Probe:
    face: np.ndarray  # the commonest colour
    contrast: float  # of the mark in the middle, or of the grain where there is none
    mark_height: int  # 0 unless something stands on an otherwise even face
    outline: np.ndarray  # the colour step across each of the four sides, weakest first


def probe(frame: Pixels, layout: Layout, cell: Cell) -> Probe | None:
    """None if the place lies outside the frame."""
    x, y = layout.centre(cell)
    reach = 0.3 * layout.tile
    if not (reach <= x <= frame.shape[1] - reach and reach <= y <= frame.shape[0] - reach):
        return None
    patch = cut_square(frame, (x, y), 1.2 * layout.tile, _SAMPLES).astype(np.int16)
    inner = patch[8:40, 8:40]
    face = np.median(inner.reshape(-1, 3), axis=0)
    difference = abs(inner - face).max(axis=2)
    peak = np.percentile(difference[7:25, 7:25], 98)
    has_mark = peak >= 14 and np.median(difference) < 0.35 * peak
    across, down = patch[21:27].mean(axis=0), patch[:, 21:27].mean(axis=1)
    sides = [np.ptp(line[part], axis=0).max() for line in (across, down) for part in (slice(9), slice(39, None))]
    inked_rows = (difference[:, 6:26] > 0.4 * peak).any(axis=1)
    height = max(map(len, "".join("#" if inked else " " for inked in inked_rows).split()), default=0)
    return Probe(face, float(peak), height if has_mark else 0, np.sort(sides))


def measure_tile(frame: Pixels, layout: Layout) -> float | None:
    """The tiles' side, from their median picture, in which letters wash out. None if no edge shows."""
    pitch = min(layout.pitch)
    return _side_within(frame, layout, pitch) or _side_within(frame, layout, 0.6 * pitch)


def _side_within(frame: Pixels, layout: Layout, pitch: float) -> float | None:
    """Finds a side of between half and all of `pitch`."""
    size = 96
    squares = [cut_square(frame, layout.centre(cell), 1.1 * pitch, size) for cell in layout.cells()]
    typical = np.median(squares, axis=0)
    middle, band = size // 2, slice(size // 2 - 8, size // 2 + 8)
    lines = typical[band].mean(axis=0), typical[:, band].mean(axis=1)
    rays = np.array([ray for line in lines for ray in (line[middle:], line[middle - 1 :: -1])])
    # Walk outwards from the calmest spot, which lies between the letter and the edge.
    steps = np.median(abs(rays[:, 2:] - rays[:, :-2]).max(axis=2), axis=0)
    outer = steps[middle // 2 :]
    calm = int(np.argmax(outer < 0.3 * outer.max()))
    outer = outer[calm:]
    if outer.max() < 2.5:
        return None
    radius = middle // 2 + calm + int(np.argmax(outer > 0.6 * outer.max())) + 2
    return float(min(2 * radius / size * 1.1 * pitch, pitch))
