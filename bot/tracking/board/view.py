"""What tracking tells the rest of a round."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from bot.desktop.device import FRAME
from bot.game.board import Cell, Path
from bot.vision.reader import Reading
from calibration.layout import Pixels, Point

GLIMPSE = 0.1  # seconds; a board out of place for less than this is only fading or shaking
STILL = 2.2 * FRAME


@dataclass(frozen=True, eq=False)
class Sighting:
    """A board as it was read. A move, a rotation, new tiles or a surer read makes a new one."""

    frame: Pixels
    reading: Reading


class State(Enum):
    """Whether the board may be pressed."""

    READY = auto()
    COVERED = auto()
    OVER = auto()


@dataclass(frozen=True, eq=False)
class View:
    """The board as one grab shows it."""

    at: float
    still_for: float  # seconds since the board's pixels last changed
    sighting: Sighting
    picture: Pixels  # of the board, small
    state: State
    hindrance: str  # why the state is not READY
    spots: Mapping[Cell, Point]  # where each tile shows plainly enough to be pressed
    # Which tiles may be pressed: first all that differ from the board at rest, then those in each learnt look.
    lit: tuple[frozenset[Cell], ...]
    marks_tip: bool  # whether the game gives the last tile of a path a colour of its own
    region: Pixels  # the board as it was grabbed, with an even margin
    altered: frozenset[Cell]  # where the letter is not quite the one that was read, in any colours
    altered_at: float  # when a letter last moved, faded or changed
    is_nudged: bool  # most letters are a little off their places

    @property
    def changed(self) -> frozenset[Cell]:
        return self.lit[0]

    @property
    def is_still(self) -> bool:
        return self.still_for > STILL

    def shows(self, path: Path) -> bool:
        """Whether exactly these tiles are lit. One that was skipped may still be fading from the word before."""
        parts = (pressed for pressed in self.lit[1:] if {path[0]} <= pressed < set(path))
        has_gap = any(part != set(path[: len(part)]) for part in parts)
        return (self.changed == set(path) and not has_gap) or self.shows_pressed(path)

    def shows_pressed(self, path: Path) -> bool:
        """The same, in a learnt look."""
        body = path[:-1] if self.marks_tip and path[-1] in self.changed else path
        return frozenset(path) in self.lit[1:] or frozenset(body) in self.lit[1:]
