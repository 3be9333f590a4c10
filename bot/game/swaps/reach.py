"""On which tiles the beginnings of many words could end, with so many swaps and blanks.

A path may cross itself here, which keeps the state to one bitmap. So a word that passes has still to be placed.
"""

import numpy as np

from bot.game.swaps.tiles import Tile, Tiles

_MOST_COUNTED_BLANKS = 12  # more than these rule out next to no word


class Reach:
    """The last axes of its arrays are swaps, blanks, rows and words. An entry has a bit for each column."""

    def __init__(self, tiles: Tiles, alphabet: str, swaps: int) -> None:
        self._rows, self._type = tiles.size[0], np.min_scalar_type((1 << tiles.size[1]) - 1)
        blanks = [tile for tile in tiles.tiles if tile.is_blank]
        counted = len(blanks) * (len(blanks) <= _MOST_COUNTED_BLANKS)
        showing = ([one for one in tiles.tiles if letter in "".join(one.texts)] for letter in alphabet)
        self._showing = np.hstack([self.bitmap(some + blanks[counted:]) for some in showing])
        self._all, self._blanks = self.bitmap(tiles.tiles), self.bitmap(blanks)
        self._wide = self.bitmap([tile for tile in tiles.tiles if tile.width > 1])
        self.anywhere = np.broadcast_to(self._all, (swaps + 1, counted + 1, *self._all.shape))

    def bitmap(self, tiles: list[Tile]) -> np.ndarray:
        rows = [0] * self._rows
        for row, column in (tile.cell for tile in tiles):
            rows[row] |= 1 << column
        return np.array(rows, self._type)[:, None]

    def onward(self, ends: np.ndarray) -> np.ndarray:
        """Where the next letter may lie: on a neighbour, or on the same tile if that has several."""
        beside = ends << 1 | ends >> 1
        in_line = beside | ends
        beside[..., 1:, :] |= in_line[..., :-1, :]
        beside[..., :-1, :] |= in_line[..., 1:, :]
        return np.asarray(beside | ends & self._wide if self._wide.any() else beside)

    def taking(self, symbols: np.ndarray, near: np.ndarray) -> np.ndarray:
        ends = near & self._showing.take(symbols, axis=1)
        ends[..., 1:, :, :, :] |= near[..., :-1, :, :, :] & self._all
        ends[..., 1:, :, :] |= near[..., :-1, :, :] & self._blanks
        return np.asarray(ends)
