"""The board is not where it was. Wait for it, and tell a pause from the end of the round."""

import cv2
import numpy as np

from bot.desktop.screen import Box, Screen, crop
from bot.play.desk import now
from bot.play.waiting import Lookout, Sighting, is_same_board, shows_a_word
from bot.play.watch import BoardWatch
from bot.vision.reader import Reading
from calibration.layout import Pixels

PATIENCE = 10.0
_FALL_WATCH = 0.7  # the first moments, in which a fall would show
_SEARCH_EVERY = 0.25
_TILE_PIXELS = 32  # a fall is looked for at this scale


class BoardGone(Exception):
    """The round is over. The message says how that showed."""


def await_return(lookout: Lookout, watch: BoardWatch, reading: Reading, deadline: float) -> Sighting | None:
    """None when the board is back as it was, or a new sighting if it moved or turned."""
    desk, start = lookout.desk, now()
    sank, next_search = False, start + _FALL_WATCH
    while now() < deadline:
        if watch.look().is_clear:
            return None
        if now() - start < _FALL_WATCH:
            sank = sank or _tiles_sank(desk.screen, watch)
        elif now() > next_search:
            found = lookout.find()
            next_search = now() + _SEARCH_EVERY
            if found and _is_back(found.reading, reading) and lookout.is_steady(lookout.watch(found)):
                return found
            if found and _is_next_round(found.reading, reading):
                raise BoardGone("another board took its place")
            if sank:
                raise BoardGone("the tiles fell away")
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
        and not _is_greyed(seen, known)
    )


def _is_greyed(seen: Reading, known: Reading) -> bool:
    """Dimmed behind a pop-up or greyed on a review screen, as opposed to recoloured."""
    face, old_face = (np.median([text.face for text in r.texts.values()], axis=0) for r in (seen, known))
    ink, old_ink = (np.median([text.ink_colour for text in r.texts.values()], axis=0) for r in (seen, known))
    return bool(abs(face - ink).max() < 0.87 * abs(old_face - old_ink).max() and np.ptp(face) < np.ptp(old_face) + 45)


def _is_next_round(seen: Reading, known: Reading) -> bool:
    return seen.layout.overlays(known.layout) and not seen.doubtful and not is_same_board(seen.board, known.board, 0.5)


def _tiles_sank(screen: Screen, watch: BoardWatch) -> bool:
    """Whether tiles show below their places while the page above them stays put, as it does not in a scroll."""
    layout = watch.layout
    side, scale = layout.tile, _TILE_PIXELS / layout.tile
    above = 2.5 * side
    left, top = layout.first[0] - side, layout.first[1] - side / 2 - above
    box = Box(*map(round, (left, top, layout.last[0] + side - left, layout.last[1] + 5 * side - top)))
    before, after = (_small_grey(pixels, scale) for pixels in (crop(watch.frame, box), screen.grab_box(box)))
    half, drops = _TILE_PIXELS // 2, []
    for cell in layout.cells():
        x, y = (round(value * scale) for value in np.subtract(layout.centre(cell), box[:2]))
        letter = before[y - half + 5 : y + half - 5, x - half + 5 : x + half - 5]
        column = after[y - half + 5 :, x - half : x + half]
        fits = cv2.matchTemplate(column, letter, cv2.TM_CCOEFF_NORMED).max(axis=1)
        if fits[:3].max() < 0.8 < fits.max():
            drops.append(int(fits.argmax()))
    if len(drops) < 0.35 * len(layout.cells()):
        return False
    drop, height = int(np.median(drops)), round((above - side / 2) * scale)
    if drop < _TILE_PIXELS // 4:
        return False
    stayed, moved = (cv2.absdiff(before[:height], after[shift : shift + height]).mean() for shift in (0, drop))
    return bool(stayed <= 2 * moved + 0.5)


def _small_grey(pixels: Pixels, scale: float) -> cv2.typing.MatLike:
    return cv2.resize(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
