"""What the user asked of a round."""

from dataclasses import dataclass, field

from bot.errors import WordbotError
from bot.game.inputs import DRAG, Inputs, Submit
from bot.tracking.board.view import Sighting
from calibration.layout import Layout


@dataclass(frozen=True)
class Options:
    """The limits and choices that flags give a round."""

    seconds: float | None = None
    pace: float | None = None  # seconds a tile
    max_words: int | None = None
    dry_run: bool = False
    inputs: Inputs = field(default_factory=Inputs)
    anchor: Layout | None = None  # the saved board beside which a point in `inputs` was chosen

    @property
    def way(self) -> str | None:
        """None is to be found out. A fixed pace asks for no answer from the game, so it cannot be."""
        return self.inputs.way or (None if self.pace is None else DRAG)

    def submit_beside(self, found: Sighting) -> Submit | None:
        """A point becomes a place on the board's grid, so that it moves with the board."""
        if not isinstance(submit := self.inputs.submit, tuple):
            return submit
        place, (height, width) = (self.anchor or found.reading.layout).place_of(submit), found.frame.shape[:2]
        x, y = found.reading.layout.centre(place)
        if not (0 <= x < width and 0 <= y < height):
            raise WordbotError(f"The button or text box would be at {x:.0f},{y:.0f}, off the screen. Check --submit.")
        return place
