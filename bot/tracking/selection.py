"""Which tiles a game marks as chosen once the button is up, be it only by a thin border."""

import numpy as np

from bot.game.board import Cell
from bot.tracking.sampler import IN_DISC, NOTICEABLE, RIM, SIDE, TILE
from bot.tracking.view import View
from calibration.layout import distance

_CHANGED_SAMPLES = 5
_EDGE, _ALONG = slice(RIM + 2), slice(SIDE // 2 - TILE // 4, SIDE // 2 + TILE // 4)
_MOST = 0.7  # of an edge


class Selection:
    """A marked tile differs both from the board at first, which no flash tinted, and from the board of late."""

    def __init__(self) -> None:
        self._empty: list[View] = []

    def is_empty_in(self, view: View) -> None:
        self._empty = [*self._of(view)[:1], view]

    def cells(self, view: View) -> frozenset[Cell]:
        """None on a board with other letters."""
        differences = [differing(view, empty) for empty in self._of(view)]
        return frozenset.intersection(*differences) if differences else frozenset()

    def _of(self, view: View) -> list[View]:
        return [one for one in self._empty if one.sighting.reading.board.rows == view.sighting.reading.board.rows]


def differing(view: View, other: View) -> frozenset[Cell]:
    """In the middle, or on all four edges: a neighbour's border or shadow reaches only one."""
    changed = distance(view.tiles, other.tiles) > NOTICEABLE
    edges = [np.rot90(changed, turns, (1, 2))[:, _EDGE, _ALONG].any(axis=1).mean(axis=1) for turns in range(4)]
    flags = (changed[:, IN_DISC].sum(axis=1) >= _CHANGED_SAMPLES) | (np.min(edges, axis=0) > _MOST)
    return frozenset(cell for cell, flag in zip(view.sighting.reading.layout.cells(), flags, strict=True) if flag)
