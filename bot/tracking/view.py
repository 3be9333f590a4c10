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
    READY = auto()
    COVERED = auto()
    OVER = auto()


@dataclass(frozen=True, eq=False)
class View:
    at: float
    still_for: float  # seconds since the board's pixels last changed
    sighting: Sighting
    picture: Pixels  # of the board, small
    state: State
    hindrance: str  # why the state is not READY
    spots: Mapping[Cell, Point]  # where each tile shows plainly enough to be pressed
    resting: frozenset[Cell]  # plainly not pressed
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
    def knows_a_look(self) -> bool:
        return len(self.lit) > 1

    @property
    def is_still(self) -> bool:
        return self.still_for > STILL

    def showing(self, path: Path) -> int | None:
        """The last of the lit sets that is `path`."""
        tiles = frozenset(path)
        body = tiles - {path[-1]} if self.marks_tip else tiles
        matches = (n for n, lit in enumerate(self.lit) if lit == tiles or (n and lit == body))
        return max(matches, default=None) if self.resting.isdisjoint(path) else None

    def shows(self, path: Path) -> bool:
        return self.showing(path) is not None
