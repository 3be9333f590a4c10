"""The board is not where it was. Wait for it, and tell a pause from the end of the round."""

from dataclasses import replace

import numpy as np

from bot.game.board import Board
from bot.play.desk import now
from bot.play.falling import FallWatch
from bot.play.waiting import Lookout, Sighting, is_overlaid, is_same_board, shows_a_word, turned_like
from bot.play.watch import BoardWatch
from bot.vision.reader import Reading

PATIENCE = 10.0
_FALL_SECONDS = 1.5
_SEARCH_EVERY = 0.35


class BoardGone(Exception):
    """The round is over. The message says how that showed."""


def await_return(lookout: Lookout, watch: BoardWatch, reading: Reading, deadline: float) -> Sighting | None:
    """None when the board is back as it was, or a new sighting if it moved or turned."""
    desk, start = lookout.desk, now()
    fall, next_search = FallWatch(desk.screen, watch.frame, reading), start + _SEARCH_EVERY
    while now() < deadline:
        if watch.look().is_clear:
            return None
        falling = now() - start < _FALL_SECONDS
        if falling:
            fall.look()
        if now() > next_search and (not falling or not fall.sank or fall.vanished):
            found = lookout.find()
            next_search = now() + _SEARCH_EVERY
            if found is None and fall.sank and fall.vanished:
                raise BoardGone("the tiles fell away")
            if found and _is_back(found.reading, reading) and lookout.is_steady(lookout.watch(found)):
                # Badges never change in a round, and praise text may hide one just now.
                seen = found.reading.board
                board = Board(seen.rows, turned_like(reading.board, seen).bonuses)
                return Sighting(found.frame, replace(found.reading, board=board))
            if found and _is_next_round(found.reading, reading):
                raise BoardGone("another board took its place")
        if now() - start > PATIENCE:
            raise BoardGone(f"the board was out of sight for {PATIENCE:g} s")
        desk.sleep(0.02)
    return None


def _is_back(seen: Reading, known: Reading) -> bool:
    tiles = len(known.texts)
    return (
        is_same_board(seen.board, known.board, 1 - (len(known.doubtful) + 0.5) / tiles)
        and len(seen.doubtful) <= len(known.doubtful) + 1
        and not shows_a_word(seen)
        and (is_overlaid(known) or not is_overlaid(seen))
        and not _is_greyed(seen, known)
    )


def _is_greyed(seen: Reading, known: Reading) -> bool:
    """Dimmed behind a pop-up or greyed on a review screen, as opposed to recoloured."""
    face, old_face = (np.median([text.face for text in r.texts.values()], axis=0) for r in (seen, known))
    ink, old_ink = (np.median([text.ink_colour for text in r.texts.values()], axis=0) for r in (seen, known))
    return bool(abs(face - ink).max() < 0.87 * abs(old_face - old_ink).max() and np.ptp(face) < np.ptp(old_face) + 45)


def _is_next_round(seen: Reading, known: Reading) -> bool:
    return seen.layout.overlays(known.layout) and not seen.doubtful and not is_same_board(seen.board, known.board, 0.5)
