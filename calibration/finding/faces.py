"""Where the tiles are around a lattice of letters, if the game draws any."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.layout import LETTER_ROOM, Box, Layout, Pixels, crop

_MOST_TILES, _MOST_SAMPLES = 30, 100  # that are measured, and along a pitch
_REACH = 0.62  # of the pitch: the far edge of a tile whose letter is off its middle
_LETTER_REACH = 0.55  # of its height, from its middle
_BAND = 0.25  # of that height, on each side of the line along which edges are sought
_FAINTEST_EDGE, _ABOVE_GRAIN = 2.5, 3  # grey levels, and times the usual step
_CALM, _STEEP = 0.25, 0.4  # of the strongest step
_OFF_MIDDLE = 0.5  # of a letter's height; further than that, it is better read and pressed where it is


def with_faces(frame: Pixels, layout: Layout) -> Layout:
    """`layout`, which goes through the letters, moved to the middles of their tiles and given their shorter side."""
    sides, shift = [], [0.0, 0.0]
    for axis, pitch in enumerate(layout.pitch):
        if edges := _edges(frame, layout, axis):
            before, after = edges
            shift[axis] = float(np.clip((after - before) / 2, *np.multiply((-1, 1), _OFF_MIDDLE * layout.letter)))
            sides.append(min(2 * min(before + shift[axis], after - shift[axis]), pitch))
    first, last = ((x + shift[0], y + shift[1]) for x, y in (layout.first, layout.last))
    return replace(layout, first=first, last=last, tile=min(*sides or [LETTER_ROOM * layout.letter], *layout.pitch))


def _edges(frame: Pixels, layout: Layout, axis: int) -> tuple[float, float] | None:
    """How far before and after its letter the usual tile ends. Steps are compared, so colours may be mixed."""
    pitch, cells = layout.pitch[axis], layout.cells()
    reach, band = round(min(_REACH * pitch, pitch - _LETTER_REACH * layout.letter)), round(_BAND * layout.letter)
    half = min(reach, round(_REACH * _MOST_SAMPLES))
    if half < 1:
        return None
    lines = []
    for x, y in map(layout.centre, cells[:: len(cells) // _MOST_TILES + 1]):
        across, down = (band, reach) if axis else (reach, band)
        strip = crop(frame, Box(round(x) - across, round(y) - down, 2 * across, 2 * down)).mean(axis=axis)
        lines.append(cv2.resize(strip[None], (2 * half, 1), interpolation=cv2.INTER_AREA)[0])
    colours = np.array(lines)
    steps = np.median(abs(colours[:, 2:] - colours[:, :-2]).max(axis=2), axis=0)
    scale = reach / half
    start = int(_LETTER_REACH * layout.letter / scale) + 1
    before, after = (_first_edge(ray[start:]) for ray in (steps[half - 2 :: -1], steps[half - 1 :]))
    return None if before is None or after is None else ((start + before) * scale, (start + after) * scale)


def _first_edge(steps: np.ndarray) -> int | None:
    """Walks outwards from the first calm spot, which lies between the letter and the edge."""
    calm = int(np.argmax(steps <= _CALM * steps.max())) if steps.size else 0
    outer = steps[calm:]
    if not outer.size or outer.max() < max(_FAINTEST_EDGE, _ABOVE_GRAIN * np.percentile(outer, 25)):
        return None
    return calm + int(np.argmax(outer > _STEEP * outer.max())) + 1
