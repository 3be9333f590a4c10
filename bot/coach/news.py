"""Whether a board on the screen should take the place of the one that the page shows."""

from bot.tracking.board.playable import contrast_of
from bot.vision.reader import Reading

_CLEARER = 1.25  # times the contrast, as when a countdown ends


class BoardNews:
    """A board must be read alike in two looks, since a tile that is falling or lighting up can be read as a hole."""

    def __init__(self) -> None:
        self._shown: Reading | None = None
        self.candidate: Reading | None = None  # awaits its second look

    def is_news(self, seen: Reading | None) -> bool:
        """If so, it counts as shown."""
        before = self.candidate
        self.candidate = seen if seen and _replaces(self._shown, seen) else None
        if not (before and self.candidate and before.board == self.candidate.board):
            return False
        self._shown, self.candidate = seen, None
        return True


def _replaces(shown: Reading | None, seen: Reading) -> bool:
    """A player's own swipe draws over letters and hides badges, which must not disturb the page."""
    if shown is None or shown.board.size != seen.board.size:
        return True
    places = seen.layout.places()
    changed = {cell for cell in places if seen.board[cell] != shown.board[cell]}
    if changed - seen.doubtful or len(changed) > len(places) / 2:
        return True
    if _clarity(seen) != _clarity(shown):
        return _clarity(seen) > _clarity(shown)
    return seen.board.bonuses != shown.board.bonuses or contrast_of(seen) > _CLEARER * contrast_of(shown)


def _clarity(reading: Reading) -> tuple[int, int, int]:
    return -len(reading.doubts), -len(reading.unsure), len(reading.board.bonuses)
