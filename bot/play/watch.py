"""Compare the board on screen with the board at rest: is it in place, and which tiles are pressed?"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bot.desktop.screen import Screen, crop
from bot.game.board import Cell, Path
from bot.play.pressed import NOTICEABLE, PressedLook, Pressure, changed_tiles
from bot.play.sampler import RIM, SIDE, TILE, Sampler, distance
from calibration.layout import Layout, Pixels, Point

_MIDDLE = slice(SIDE // 2 - 6, SIDE // 2 + 6)  # where the letter is
_SAME = 24  # grey levels
_BLANK = 20
_LEGIBLE, _UNTOUCHED = 0.6, 0.85  # correlation of a letter with itself at rest
_SPOTS = [(0, -6), (0, 6), (-6, 0), (6, 0), (-4, -4), (4, 4), (4, -4), (-4, 4)]  # samples from the centre
_OFFSETS = np.arange(SIDE) - (SIDE - 1) / 2
_IN_DISC = np.hypot(_OFFSETS, _OFFSETS[:, None]) < 0.46 * TILE
_IN_MIDDLE = np.maximum(abs(_OFFSETS), abs(_OFFSETS[:, None])) < 6
_NEAR_EDGE = np.maximum(abs(_OFFSETS), abs(_OFFSETS[:, None])) > TILE / 2 - RIM


class _Rest:
    """The tiles at rest, with the samples that show their faces and the gaps around them."""

    def __init__(self, tiles: np.ndarray) -> None:
        self.tiles = tiles
        self.faces = _faces(tiles)
        is_face = distance(tiles, self.faces[:, None, None]) < _SAME
        self.face_points = is_face & ~_IN_MIDDLE
        self.gap_points = ~is_face & _NEAR_EDGE
        self.letters, self.contrasts = _letters(tiles)


@dataclass(frozen=True)
class Sight:
    """One look at the board."""

    cells: list[Cell]
    rest: _Rest
    tiles: np.ndarray
    shift: Point
    pressed_look: PressedLook | None
    recent: np.ndarray  # the tiles that the bot holds or just held

    @cached_property
    def pressure(self) -> Pressure:
        if self.pressed_look:
            return self.pressed_look.measure(self.rest.tiles, self.tiles)
        nothing = np.zeros(len(self.cells), bool)
        return Pressure(nothing.astype(float), nothing, nothing, nothing)

    @cached_property
    def on(self) -> set[Cell]:
        return self.where(self.pressure.on)

    @cached_property
    def odd(self) -> set[Cell]:
        return self.where(self.pressure.odd)

    @cached_property
    def change(self) -> np.ndarray:
        return distance(self.tiles, self.rest.tiles)

    @cached_property
    def _letter_fit(self) -> tuple[np.ndarray, np.ndarray]:
        """Each letter's correlation with itself at rest (negative if inverted), and its contrast."""
        letters, contrasts = _letters(self.tiles)
        blank = self.rest.contrasts < _BLANK  # nothing to compare
        likeness = np.einsum("ij,ij->i", letters, self.rest.letters)
        return np.where(blank, 1, likeness), np.where(blank, 1, contrasts / self.rest.contrasts)

    @property
    def likeness(self) -> np.ndarray:
        return self._letter_fit[0]

    @property
    def contrast(self) -> float:
        """Of the letters, as a multiple of that at rest."""
        return float(np.median(self._letter_fit[1][self._idle]))

    @cached_property
    def in_place(self) -> bool:
        """Whether every tile is there, even if pressed, recoloured or under a line of text."""
        legible = abs(self.likeness) > _LEGIBLE
        same = self.change < _SAME
        face, gap = _share(same, self.rest.face_points), _share(same, self.rest.gap_points)
        # Text over a tile crosses its face and gaps too. Another letter, after a rotation, does not.
        replaced = (face > 0.93) & (gap > 0.93) & (self.likeness < _UNTOUCHED) & ~self.pressure.on
        under_text = (face > 0.25) & (gap > 0.35) & ((face < 0.93) | (gap < 0.93))
        shown = (legible & ~replaced) | under_text | (self.recent & self.pressure.familiar)
        # A review screen shows the same board with a word on it that the bot is not holding.
        shows_word = ((self.likeness < -_LEGIBLE) & self.pressure.on & ~self.recent).sum() >= 2
        mostly_legible = (legible | self.recent).mean() > 0.4
        return bool(shown.all() and mostly_legible and not shows_word and not self.is_veiled(0.7))

    @property
    def is_clear(self) -> bool:
        """Whether every letter shows as it did at rest, but for those that the bot pressed."""
        expected = (self.likeness > _UNTOUCHED) | (self.recent & self.pressure.on & self.pressure.familiar)
        return bool(expected.all()) and not self.is_veiled(0.87)

    def is_veiled(self, least_contrast: float) -> bool:
        """Fainter all over, as under a backdrop, and not because the tiles took on a new hue."""
        if self.contrast >= least_contrast:
            return False
        hue, old_hue = (faces - faces.mean(axis=1, keepdims=True) for faces in (_faces(self.tiles), self.rest.faces))
        return bool(np.median(np.linalg.norm(hue - self.contrast * old_hue, axis=1)[self._idle]) < 35)

    def where(self, flags: np.ndarray) -> set[Cell]:
        return {self.cells[index] for index in np.flatnonzero(flags)}

    @property
    def _idle(self) -> np.ndarray:
        return self.recent if self.recent.all() else ~self.recent


class BoardWatch:
    def __init__(self, screen: Screen, layout: Layout, frame: Pixels, pressed_look: PressedLook | None = None):
        self.layout, self.frame, self.pressed_look = layout, frame, pressed_look
        self._screen, self._cells = screen, layout.cells()
        self._indexes = {cell: index for index, cell in enumerate(self._cells)}
        self._sampler = Sampler(layout, frame)
        self._region = crop(frame, self._sampler.box)
        self._sampled = self._sampler.sample(self._region)
        self._rest = _Rest(self._sampled[0])
        self._paths: tuple[Path, ...] = ()
        self._sight: Sight | None = None

    def note_path(self, path: Path) -> None:
        """Expect these tiles to look pressed, and the last word's to be fading."""
        self._paths, self._sight = (path, *self._paths[:1]), None

    def look(self) -> Sight:
        """Grab the board. While its pixels stay the same, so does the object returned."""
        region = self._screen.grab_box(self._sampler.box)
        if not np.array_equal(region, self._region):
            self._region, self._sampled, self._sight = region, self._sampler.sample(region), None
        if self._sight is None:
            recent = self._flags([cell for path in self._paths for cell in path])
            self._sight = Sight(self._cells, self._rest, *self._sampled, self.pressed_look, recent)
        return self._sight

    def learn_press(self, sight: Sight, path: Path) -> bool:
        held = self._flags(path)
        # If the other tiles changed as much, it was not the press that did it.
        change = sight.change[:, RIM:-RIM, RIM:-RIM].mean(axis=(1, 2))
        if held.all() or np.median(change[~held]) < 0.5 * np.median(change[held]):
            self.pressed_look, self._sight = PressedLook.learn(self._rest.tiles[held], sight.tiles[held]), None
        return self.pressed_look is not None

    def changed(self, sight: Sight) -> set[Cell]:
        return sight.where(changed_tiles(sight.change[:, RIM:-RIM, RIM:-RIM]))

    def spot(self, sight: Sight, cell: Cell) -> Point | None:
        """A point to press where the frame shows this very tile, or None if it is covered."""
        index = self._indexes[cell]
        x, y = np.add(self.layout.centre(cell), sight.shift)
        if abs(sight.likeness[index]) > _LEGIBLE or (sight.recent[index] and sight.pressure.familiar[index]):
            return x, y
        for across, down in _SPOTS:
            column, row = SIDE // 2 + across, SIDE // 2 + down
            if sight.change[index, row - 1 : row + 1, column - 1 : column + 1].max() < _SAME:
                return x + across * self._sampler.step, y + down * self._sampler.step
        return None

    def follow_colours(self, sight: Sight, even_if_on: Collection[Cell] = ()) -> None:
        """Take the new look of tiles that changed colour, whole, as their look at rest."""
        idle = ~(sight.recent | sight.pressure.on) | self._flags(even_if_on)
        moved = _share(sight.change > NOTICEABLE, self._rest.face_points) > 0.6
        candidates = idle & moved & (abs(sight.likeness) > _UNTOUCHED)
        if candidates.any():
            even = distance(sight.tiles, _faces(sight.tiles)[:, None, None]) < _SAME
            recoloured = candidates & (_share(even, self._rest.face_points) > 0.8)
            self._rest = _Rest(np.where(recoloured[:, None, None, None], sight.tiles, self._rest.tiles))
            self._sight = None

    def _flags(self, cells: Collection[Cell]) -> np.ndarray:
        flags = np.zeros(len(self._cells), bool)
        flags[[self._indexes[cell] for cell in cells]] = True
        return flags


def _faces(tiles: np.ndarray) -> np.ndarray:
    return np.asarray(np.median(tiles[:, _IN_DISC], axis=1))


def _letters(tiles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    grey = (tiles[:, _MIDDLE, _MIDDLE] @ np.array([0.3, 0.5, 0.2], np.float32)).reshape(len(tiles), -1)
    grey -= grey.mean(axis=1, keepdims=True)
    contrasts = np.linalg.norm(grey, axis=1).clip(1e-3)
    return grey / contrasts[:, None], contrasts


def _share(flags: np.ndarray, among: np.ndarray) -> np.ndarray:
    """For each tile; 1 where there are no such points."""
    return np.asarray(((flags & among).sum(axis=(1, 2)) + 1e-3) / (among.sum(axis=(1, 2)) + 1e-3))
