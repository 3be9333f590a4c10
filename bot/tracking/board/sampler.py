"""Small pictures of every tile, cheap enough to take several times a frame, with screen shake undone."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.layout import Layout, Pixels, Point, crop

TILE = 20  # samples across a tile
RIM = 2  # more samples around it, which see the gap
SIDE = TILE + 2 * RIM
LETTER = 12  # samples across the middle, where the letter is
NOTICEABLE = 9  # grey levels
BLANK = 1.7  # grey levels of spread, below which there is no letter
UNTOUCHED = 0.85  # a letter's likeness to itself, with nothing drawn over it

_OFFSETS = np.arange(SIDE) - (SIDE - 1) / 2
SQUARE_RADIUS = np.maximum(abs(_OFFSETS), abs(_OFFSETS[:, None]))  # of each sample, from the tile's centre
IN_DISC = np.hypot(_OFFSETS, _OFFSETS[:, None]) < 0.46 * TILE  # clear of diagonal lines and of grown neighbours

_FINE = 2  # letters are followed at this many pixels a sample
_SHAKE, _WOBBLE = 8, 4  # in those pixels: how far the board may shift, and a tile within it
_SHAKEN = 0.8  # the share of letters that must be out of place for the board to have shifted
_SHARP_STEP = 2.5  # screen pixels; a longer step between samples would skip thin strokes


@dataclass(frozen=True)
class Samples:
    """The arrays have one entry a tile."""

    picture: Pixels
    shift: Point
    tiles: np.ndarray  # SIDE x SIDE x RGB
    likeness: np.ndarray  # of the letter to itself at rest, whatever its colours; negative if inverted
    kinship: np.ndarray  # its greatest likeness to any letter of the board at rest
    spread: np.ndarray  # of the letter's grey levels

    @property
    def faces(self) -> np.ndarray:
        return np.asarray(np.median(self.tiles[:, IN_DISC], axis=1))


class Sampler:
    """Cuts the tiles of one layout out of a grab, and compares their letters with those of a first frame."""

    def __init__(self, layout: Layout, frame: Pixels) -> None:
        margin = SIDE * _FINE // 2 + _SHAKE
        self.box = layout.box((margin / _FINE + 1) / TILE)
        # A whole number of samples a pitch, so that every tile is sampled at the same spots.
        pitch = _FINE * (np.array(layout.pitch) * TILE / layout.tile).round().astype(int)
        self._steps = np.array(layout.pitch) / pitch
        self._origin = np.subtract(layout.first, self.box[:2]) - margin * self._steps
        self._size = (np.array(layout.size[::-1]) - 1) * pitch + 2 * margin
        corners = np.array(layout.cells())[:, ::-1] * pitch
        self._tile_index = _squares(corners // _FINE, SIDE, (self._size[0] - 2 * _SHAKE) // _FINE)
        self._letter_corners = corners + margin - LETTER * _FINE // 2
        self._letter_index = _squares(self._letter_corners, LETTER * _FINE, self._size[0])
        region = crop(frame, self.box)
        self._letters, self._spread = _standardised(_grey(self._shrink(region)).take(self._letter_index))
        self.rest = self.sample(region)

    def sample(self, region: Pixels) -> Samples:
        """From a grab of `box`."""
        picture = self._shrink(region)
        grey, x, y = _grey(picture), 0, 0
        likeness, kinship, spread = self._compare(grey, x, y)
        if (abs(likeness) < UNTOUCHED).mean() > _SHAKEN:
            # The fourth power lets the letters that match well outvote those under text.
            votes = np.sum([self._match(grey, tile, 0, 0, _SHAKE) ** 4 for tile in range(len(spread))], axis=0)
            y, x = (int(index) - _SHAKE for index in np.unravel_index(votes.argmax(), votes.shape))
            likeness, shifted_kinship, spread = self._compare(grey, x, y)
            kinship = np.maximum(kinship, shifted_kinship)  # on a turned board, the best shift is no true one
        for tile in np.flatnonzero((abs(likeness) < UNTOUCHED) & (spread > BLANK)):
            nearby = self._match(grey, int(tile), x, y, _WOBBLE).ravel()
            likeness[tile] = nearby[abs(nearby).argmax()]
        width, height = self._size - 2 * _SHAKE
        steady = picture[_SHAKE + y :, _SHAKE + x :][:height, :width]
        coarse = cv2.resize(steady, (width // _FINE, height // _FINE), interpolation=cv2.INTER_AREA)
        tiles = coarse.reshape(-1, 3).take(self._tile_index, axis=0).astype(np.int16)
        return Samples(picture, (x * self._steps[0], y * self._steps[1]), tiles, likeness, kinship, spread)

    def _compare(self, grey: np.ndarray, x: int, y: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        letters, spread = _standardised(grey.take(self._letter_index + y * self._size[0] + x))
        pairs = np.tensordot(letters, self._letters, ((1, 2), (1, 2))) / letters[0].size * (spread > BLANK)[:, None]
        # A blank tile has no letter to lose.
        return np.where(self._spread > BLANK, pairs.diagonal(), 1), abs(pairs).max(axis=1), spread

    def _match(self, grey: np.ndarray, tile: int, x: int, y: int, reach: int) -> np.ndarray:
        left, top = self._letter_corners[tile] + (x - reach, y - reach)
        side = LETTER * _FINE + 2 * reach
        return cv2.matchTemplate(grey[top : top + side, left : left + side], self._letters[tile], cv2.TM_CCOEFF_NORMED)

    def _shrink(self, region: Pixels) -> Pixels:
        (across, down), (left, top) = self._steps, self._origin
        while across > _SHARP_STEP:
            region = np.asarray(cv2.resize(region, None, fx=0.5, fy=0.5), np.uint8)
            across, down, left, top = across / 2, down / 2, left / 2, top / 2
        warp = np.array([[across, 0, left + (across - 1) / 2], [0, down, top + (down - 1) / 2]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpAffine(region, warp, self._size.tolist(), flags=flags), np.uint8)


def _squares(corners: np.ndarray, side: int, width: int) -> np.ndarray:
    """Flat indexes of a square at each corner of a picture that is `width` wide."""
    xs, ys = (corners[:, axis, None] + np.arange(side) for axis in (0, 1))
    return np.asarray(ys[:, :, None] * width + xs[:, None, :])


def _grey(picture: Pixels) -> np.ndarray:
    """Blurred, so that a letter that grows or tilts a little is still like itself."""
    return np.asarray(cv2.blur(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), (3, 3)), np.float32)


def _standardised(letters: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    letters = letters - letters.mean(axis=(1, 2), keepdims=True)
    spread = np.sqrt(np.einsum("ijk,ijk->i", letters, letters) / letters[0].size).clip(BLANK)
    return letters / spread[:, None, None], spread
