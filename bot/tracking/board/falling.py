"""Tell tiles that fall off the screen, which ends a round, from a board that scrolls or is covered."""

import cv2
import numpy as np

from bot.tracking.board.view import Sighting
from calibration.layout import Box, Pixels, crop

_TILE = 16  # pixels; a fall is followed at this scale
_ABOVE, _BELOW = 2.5, 5  # how many tiles' height of page are watched around the board
_SAME_COLOUR = 14
_BARE = 0.6  # of the board's place, in the colour of the page around it
_THINNED, _TRACE = 0.7, 0.15  # of the tiles' colour at rest
_FAR_BETTER, _NOISE = 0.3, 5  # for the errors of two matches


class FallDetector:
    """Follows the tiles' colour, which survives their tumbling."""

    def __init__(self, sighting: Sighting) -> None:
        layout = sighting.reading.layout
        left, top, width, height = layout.box(1)
        above, below = round((_ABOVE - 0.5) * layout.tile), round((_BELOW - 0.5) * layout.tile)
        self.box, self._scale = Box(left, top - above, width, above + height + below), _TILE / layout.tile
        self._face = np.median([text.face for text in sighting.reading.texts.values()], axis=0)
        self._before = self._small(crop(sighting.frame, self.box))
        self._top, self._bottom = round(_ABOVE * _TILE), len(self._before) - _BELOW * _TILE
        self._at_rest = self._tile_colour(self._before)
        self._page = np.median(np.concatenate([self._before[: self._top], self._before[self._bottom :]]), axis=(0, 1))
        self.sank = self.vanished = self.is_bare = False

    def see(self, region: Pixels, may_fall: bool) -> None:
        picture = self._small(region)
        seen, rest = self._tile_colour(picture), self._at_rest
        first_row, board = slice(self._top, self._top + _TILE), slice(self._top, self._bottom)
        left_the_top = seen[first_row].sum() < _THINNED * rest[first_row].sum()
        came_below = seen[self._bottom :].sum() - rest[self._bottom :].sum() > _TRACE * rest[first_row].sum()
        self.sank = self.sank or bool(may_fall and left_the_top and came_below and not self._page_moved(picture))
        self.vanished = bool(seen[board].sum() < _TRACE * rest[board].sum())
        # A pop-up would have a colour of its own, or dim the page.
        self.is_bare = bool((abs(picture[board] - self._page).max(axis=2) < _SAME_COLOUR).mean() > _BARE)

    def _page_moved(self, picture: cv2.typing.MatLike) -> bool:
        """Whether what stood above the board has come down with it, as in a scroll."""
        header = self._before[: self._top - _TILE // 4]
        errors = cv2.matchTemplate(picture, header, cv2.TM_SQDIFF)[:, 0] / header.size
        return bool(errors[_TILE // 4 :].min() + _NOISE < _FAR_BETTER * errors[0])

    def _tile_colour(self, picture: cv2.typing.MatLike) -> np.ndarray:
        """How many pixels of each row have it."""
        return np.asarray((abs(picture - self._face).max(axis=2) < _SAME_COLOUR).sum(axis=1))

    def _small(self, pixels: Pixels) -> cv2.typing.MatLike:
        return cv2.resize(pixels, None, fx=self._scale, fy=self._scale, interpolation=cv2.INTER_AREA)
