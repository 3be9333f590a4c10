"""Whether a board on the screen should take the place of the one that the page shows."""

from bot.tracking.board.playable import contrast_of
from bot.vision.reader import Reading

_CLEARER = 1.25  # times the contrast, as when a countdown ends


def is_news(shown: Reading | None, seen: Reading) -> bool:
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
