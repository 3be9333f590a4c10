"""Find a disc with a short text over a corner of a tile, and compare that text with labels.

The text is often five pixels high, too small for Tesseract, so it is compared whole.
"""

import itertools
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from bot.game.rules import Corner
from bot.vision.letters.glyphs import Ink, TileText
from bot.vision.letters.shapes import badge_letters, unit_vector
from calibration.layout import Cell, Layout, Pixels, cut_square, distance

_PATCH, _SPAN = 96, 0.8  # pixels, for this share of a tile around its corner
_PER_TILE = _PATCH / _SPAN
# In tiles.
_SHIFT = 0.1  # the patch's centre lies this far inside the corner
_CORE_SIDE, _CORE_SHIFT = 0.18, 0.145  # a square that any disc mostly covers
_SMALLEST, _LARGEST, _MOST_ASTRAY = 0.12, 0.24, 0.1  # radii, and how far a centre may be from the patch's
_CORE_PIXELS = 12
_LEAST_CONTRAST, _FAINTEST = 10, 0.16  # from the face: in grey levels, and as a share of the letter's contrast
_MOSTLY = 0.75  # of that contrast, for the core's median
_SAME_COLOUR, _TOLERANCE = 14, (8, 45)  # grey levels
_LEAST_ROUNDNESS, _LEAST_FILL = 0.42, 0.35
_WITHIN_RIM = 0.88  # of the radius
_FAINTEST_TEXT = 6  # grey levels
_TEXT_HEIGHTS, _TEXT_ASTRAY = (0.3, 1.4), 0.35  # in radii
_TEXT_SIZE = 40, 22

_Text = tuple[np.ndarray, float]  # a unit vector and an aspect


@dataclass(frozen=True, eq=False)
class Disc:
    corner: Corner
    colour: np.ndarray
    roundness: float
    text: _Text
    text_height: float  # in the frame's pixels

    @lru_cache(maxsize=4096)  # noqa: B019 (several games ask for the same labels)
    def text_fit(self, label: str) -> float:
        seen, aspect = self.text
        vectors, aspects = label_templates(label)
        return float((np.einsum("ij,j->i", vectors, seen) - np.log(aspect / aspects) ** 2).max())


def find_disc(frame: Pixels, layout: Layout, cell: Cell, tile: TileText, corner: Corner) -> Disc | None:
    def square(shift: float, side: float, size: int) -> np.ndarray:
        return cut_square(frame, layout.towards(cell, corner, 0.5 - shift), side * layout.tile, size).astype(np.float32)

    face, core = tile.face, square(_CORE_SHIFT, _CORE_SIDE, _CORE_PIXELS).reshape(-1, 3)
    from_face, least_contrast = (
        distance(core, face),
        max(_LEAST_CONTRAST, _FAINTEST * abs(tile.ink_colour - face).max()),
    )
    if (from_face >= _MOSTLY * least_contrast).mean() < 0.5:
        return None
    patch = square(_SHIFT, _SPAN, _PATCH)
    # The disc's colour is the commonest there, once the face is set aside. Dark text may be farther from that still.
    for least in (np.median(from_face), _MOSTLY * least_contrast):
        others = core[from_face >= least]
        colour = others[np.argmax((distance(others[:, None], others) < _SAME_COLOUR).sum(axis=1))]
        similar = distance(patch, colour) < np.clip(0.4 * abs(colour - face).max(), *_TOLERANCE)
        roundness, centre_x, centre_y, radius = _best_circle(similar.astype(np.float32))
        if roundness > _LEAST_ROUNDNESS:
            break
    else:
        return None
    ys, xs = np.ogrid[:_PATCH, :_PATCH]
    within = np.hypot(xs - centre_x, ys - centre_y) < _WITHIN_RIM * radius
    if similar[within].mean() < _LEAST_FILL:
        return None
    colour, text = np.median(patch[within & similar], axis=0), _text_on(patch, within, similar)
    if text is None or abs(colour - face).max() < least_contrast:
        return None
    _, text_y, _, spread_y = _moments(text)
    height = 3.3 * spread_y  # of a capital, whose ink is spread almost evenly
    if not _TEXT_HEIGHTS[0] < height / radius < _TEXT_HEIGHTS[1] or abs(text_y - centre_y) > _TEXT_ASTRAY * radius:
        return None
    return Disc(corner, colour, roundness, _normalised(text), height / _PER_TILE * layout.tile)


def _text_on(patch: np.ndarray, within: np.ndarray, similar: np.ndarray) -> Ink | None:
    """Light or dark, whichever stands out more."""
    grey = patch @ np.array([0.3, 0.59, 0.11], np.float32)
    lift = np.where(within, grey - np.median(grey[within & similar]), 0)
    darkest, lightest = np.percentile(lift[within], (2, 98))
    peak = lightest if lightest > -darkest else darkest
    return (lift / peak).clip(0, 1).astype(np.float32) if abs(peak) >= _FAINTEST_TEXT else None


def _best_circle(similar: np.ndarray) -> tuple[float, int, int, int]:
    """The circle near the patch's middle whose rim is most like the disc and its surround least."""
    circles, reach = [], round(_MOST_ASTRAY * _PER_TILE)
    for radius in range(round(_SMALLEST * _PER_TILE), round(_LARGEST * _PER_TILE), 2):
        kernel = _rim_kernel(radius)
        low, high = _PATCH // 2 - reach - len(kernel) // 2, _PATCH // 2 + reach + len(kernel) // 2 + 1
        _, score, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(similar[low:high, low:high], kernel, cv2.TM_CCORR))
        circles.append((score, _PATCH // 2 - reach + x, _PATCH // 2 - reach + y, radius))
    return max(circles)


@lru_cache
def _rim_kernel(radius: int) -> np.ndarray:
    ys, xs = np.ogrid[-radius - 5 : radius + 6, -radius - 5 : radius + 6]
    distance = np.hypot(xs, ys) - radius
    rim, surround = (distance > -4) & (distance <= 0), (distance > 1) & (distance <= 5)
    return np.asarray(rim / rim.sum() - surround / surround.sum(), np.float32)


@lru_cache
def label_templates(label: str) -> tuple[np.ndarray, np.ndarray]:
    templates = []
    for letters, spacing, blur in itertools.product(badge_letters(), (1, 3), (0.7, 1.8, 3.0)):
        drawn = np.hstack([np.pad(letters[character], ((0, 0), (0, spacing))) for character in label])
        soft = cv2.GaussianBlur(np.pad(drawn, 8), (0, 0), blur)
        templates.append(_normalised(np.asarray(soft / soft.max(), np.float32)))
    vectors, aspects = zip(*templates, strict=True)
    return np.array(vectors), np.array(aspects)


def _moments(ink: Ink) -> tuple[float, float, float, float]:
    """The ink's centre and spread, in x and y. Unlike a bounding box, they survive blur."""
    moments = cv2.moments(np.maximum(ink - 0.25, 0))
    mass = max(moments["m00"], 1e-6)
    spread_x, spread_y = (max(moments[name] / mass, 0.1) ** 0.5 for name in ("mu20", "mu02"))
    return moments["m10"] / mass, moments["m01"] / mass, spread_x, spread_y


def _normalised(ink: Ink) -> _Text:
    x, y, spread_x, spread_y = _moments(ink)
    width, height = _TEXT_SIZE
    across, down = width / (4.4 * spread_x), height / (4.2 * spread_y)
    warp = np.array([[across, 0, width / 2 - across * x], [0, down, height / 2 - down * y]])
    vector = cv2.GaussianBlur(cv2.warpAffine(ink, warp, _TEXT_SIZE), (0, 0), 0.9).ravel()
    vector -= vector.mean()
    return unit_vector(vector), spread_x / spread_y
