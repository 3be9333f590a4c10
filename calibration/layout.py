"""A grid of tiles in a picture."""

from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]
Point = tuple[float, float]
Pixels = NDArray[np.uint8]  # height x width x RGB

LETTER_ROOM = 3.5  # times a letter's height: enough for a tile of several letters


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def grown(self, margin: int) -> "Box":
        return Box(self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin)

    def within(self, frame: Pixels) -> "Box":
        """The part of it that lies in the frame."""
        left, top = max(self.left, 0), max(self.top, 0)
        right, bottom = min(self.left + self.width, frame.shape[1]), min(self.top + self.height, frame.shape[0])
        return Box(left, top, right - left, bottom - top)

    def meets(self, other: "Box") -> bool:
        return -other.width < other.left - self.left < self.width and -other.height < other.top - self.top < self.height


@dataclass(frozen=True)
class Layout:
    """`first` and `last` are the centres of the top-left and bottom-right places, as (x, y)."""

    rows: int
    columns: int
    first: Point
    last: Point
    tile: float  # the shorter side
    holes: frozenset[Cell] = frozenset()
    letter: float = field(default=0, compare=False)  # the usual letter's height, once measured
    picture: tuple[int, int] | None = None  # the width and height of the one that it was saved from

    @property
    def size(self) -> tuple[int, int]:
        return self.rows, self.columns

    @property
    def pitch(self) -> Point:
        across = (self.last[0] - self.first[0]) / max(self.columns - 1, 1)
        down = (self.last[1] - self.first[1]) / max(self.rows - 1, 1)
        return across or down, down or across

    @property
    def letter_room(self) -> float:
        """The side of the square that is read: less than a tile, where letters are small."""
        return min(self.tile, LETTER_ROOM * self.letter or self.tile)

    def centre(self, cell: tuple[float, float]) -> Point:
        across, down = self.pitch
        return self.first[0] + cell[1] * across, self.first[1] + cell[0] * down

    def towards(self, cell: Cell, direction: Point, tiles: float) -> Point:
        """From a tile's centre, so many sides across and down."""
        x, y = self.centre(cell)
        return x + direction[0] * tiles * self.tile, y + direction[1] * tiles * self.tile

    def place_of(self, point: Point) -> tuple[float, float]:
        """The row and column, in fractions, that `centre` turns into `point`."""
        across, down = self.pitch
        return (point[1] - self.first[1]) / down, (point[0] - self.first[0]) / across

    def box(self, margin: float) -> Box:
        """Around the centres, with `margin` tiles to spare on each side."""
        reach = margin * self.tile
        left, top = round(self.first[0] - reach), round(self.first[1] - reach)
        return Box(left, top, round(self.last[0] + reach) - left, round(self.last[1] + reach) - top)

    def places(self) -> list[Cell]:
        return [(row, column) for row in range(self.rows) for column in range(self.columns)]

    def cells(self) -> list[Cell]:
        return [cell for cell in self.places() if cell not in self.holes]

    def around(self, cells: set[Cell]) -> "Layout":
        """The smallest layout on the same lattice whose tiles are `cells`, which may lie outside this one."""
        top, bottom = min(row for row, _ in cells), max(row for row, _ in cells)
        left, right = min(column for _, column in cells), max(column for _, column in cells)
        rows, columns = bottom - top + 1, right - left + 1
        holes = {(r, c) for r in range(rows) for c in range(columns) if (r + top, c + left) not in cells}
        first, last = self.centre((top, left)), self.centre((bottom, right))
        return replace(self, rows=rows, columns=columns, first=first, last=last, holes=frozenset(holes))

    def only(self, cells: set[Cell]) -> "Layout":
        return replace(self, holes=frozenset(self.places()) - cells)

    def fits(self, frame: Pixels) -> bool:
        return min(self.first) >= 0 and self.last[0] < frame.shape[1] and self.last[1] < frame.shape[0]

    def scaled(self, factor: float) -> "Layout":
        first, last = ((x * factor, y * factor) for x, y in (self.first, self.last))
        return replace(self, first=first, last=last, tile=self.tile * factor, letter=self.letter * factor)

    def overlays(self, other: "Layout") -> bool:
        """Whether both put the same tiles in the same places, near enough to press them."""
        drift = np.subtract(self.first + self.last, other.first + other.last)
        return (self.size, self.holes) == (other.size, other.holes) and abs(drift).max() < 0.2 * self.tile


def span(cells: set[Cell], margin: int = 0) -> set[Cell]:
    """The rectangle around the cells."""
    rows, columns = (range(min(line) - margin, max(line) + margin + 1) for line in zip(*cells, strict=True))
    return set(product(rows, columns))


def distance(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The largest difference in any colour channel."""
    difference = abs(one - other)
    return np.asarray(np.maximum(np.maximum(difference[..., 0], difference[..., 1]), difference[..., 2]))


def crop(frame: Pixels, box: Box) -> Pixels:
    """Part of a frame; what lies outside it is black."""
    left, top = max(box.left, 0), max(box.top, 0)
    part = frame[top : max(box.top + box.height, 0), left : max(box.left + box.width, 0)]
    if part.shape[:2] == (box.height, box.width):
        return part
    padded = np.zeros((box.height, box.width, frame.shape[2]), np.uint8)
    padded[top - box.top :, left - box.left :][: part.shape[0], : part.shape[1]] = part
    return padded


def cut_square(frame: Pixels, centre: Point, side: float, size: int) -> Pixels:
    """A square of the frame, resampled to `size` pixels. Beyond the frame, its edge repeats."""
    span = max(round(side), 1)
    left, top = round(centre[0] - span / 2), round(centre[1] - span / 2)
    height, width = frame.shape[:2]
    if left >= 0 and top >= 0 and left + span <= width and top + span <= height:
        square = frame[top : top + span, left : left + span]
    else:
        ys, xs = np.arange(top, top + span).clip(0, height - 1), np.arange(left, left + span).clip(0, width - 1)
        square = frame[np.ix_(ys, xs)]
    method = cv2.INTER_AREA if span > size else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(square, (size, size), interpolation=method), np.uint8)
