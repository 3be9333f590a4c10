"""Bonus badges: a disc with a short text over a tile's top-left corner.

The text is often five pixels high, too small for Tesseract, so it is compared whole with each label
that the game can show. Colour adds to the evidence, and decides only where the text cannot.
"""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from bot.game.gamefile import game_names, load_rules
from bot.game.languages import Language, all_languages
from bot.game.rules import Colour, Rules
from bot.vision.glyphs import Ink, TileText
from bot.vision.shapes import badge_letters
from calibration.layout import Cell, Layout, Pixels, cut_square

_PATCH, _SPAN = 96, 0.8  # pixels, for this share of a tile around its corner
_PER_TILE = _PATCH / _SPAN
_SHIFT = 0.1  # the patch's centre lies this far inside the corner
_TEXT_SIZE = 40, 22

_Text = tuple[np.ndarray, float]  # a unit vector and an aspect


@dataclass(frozen=True)
class SeenBadge:
    bonus: str | None  # None: a badge that the game does not know
    label: str = ""
    language: Language | None = None  # set when the label belongs to another language


@dataclass(frozen=True)
class _Disc:
    colour: np.ndarray
    text: _Text
    text_height: float  # in the frame's pixels


def read_badge(
    frame: Pixels, layout: Layout, cell: Cell, tile: TileText, rules: Rules, language: Language
) -> SeenBadge | None:
    disc = _find_disc(frame, layout, cell, tile) if rules.badges else None
    if disc is None:
        return None
    # Small text blurs into look-alikes, so it needs a greater lead to overrule the colour.
    colour_weight = float(np.interp(disc.text_height, (4, 8), (0.25, 0.08)))
    ranked = []
    for bonus, badge in rules.badges.items():
        colour_fit = _colour_fit(disc.colour, badge.colour)
        for label, other in _translations(badge.labels, language):
            text_fit = _text_fit(disc.text, label)
            score = text_fit + colour_weight * colour_fit - (0.04 if other else 0)
            ranked.append((score, text_fit, colour_fit, SeenBadge(bonus, label, other)))
    _, text_fit, colour_fit, seen = max(ranked, key=lambda entry: entry[0])
    foreign_fit = max(_text_fit(disc.text, label) for label in _labels_of_all_games())
    is_known = text_fit > 0.82 or (colour_fit > 0.6 and text_fit > 0.6)
    if is_known and foreign_fit < text_fit + 0.15:
        return seen
    return SeenBadge(None) if foreign_fit > 0.7 else None


def prepare_labels(rules: Rules, language: Language, check: Callable[[], None]) -> None:
    """Draw all that `read_badge` compares with, which takes longer than reading a board."""
    own = (label for badge in rules.badges.values() for label, _ in _translations(badge.labels, language))
    for label in (*own, *_labels_of_all_games()) if rules.badges else ():
        check()
        _templates(label)


@lru_cache
def _labels_of_all_games() -> set[str]:
    return {label for name in game_names() for badge in load_rules(name).badges.values() for label in badge.labels}


def _translations(labels: tuple[str, ...], language: Language) -> list[tuple[str, Language | None]]:
    found: dict[str, Language | None] = dict.fromkeys(labels)
    for other in (language, *all_languages().values()):
        for label in labels:
            found.setdefault(label.replace("W", other.word_badge), None if other is language else other)
    return list(found.items())


def _find_disc(frame: Pixels, layout: Layout, cell: Cell, tile: TileText) -> _Disc | None:
    face = tile.face
    x, y = layout.centre(cell)
    inset = (0.5 - _SHIFT) * layout.tile
    patch = cut_square(frame, (x - inset, y - inset), _SPAN * layout.tile, _PATCH).astype(np.float32)
    middle, reach = _PATCH // 2, round(0.09 * _PER_TILE)
    inside = patch[middle - reach // 2 : middle + 3 * reach // 2, middle - reach // 2 : middle + 3 * reach // 2]
    pixels = inside.reshape(-1, 3)
    distance = abs(pixels - face).max(axis=1)
    least_contrast = max(10, 0.16 * abs(tile.ink_colour - face).max())
    if np.median(distance) < 0.75 * least_contrast:
        return None
    # The disc's colour is the commonest there, once the face is set aside. Dark text may be farther from that still.
    for least in (np.median(distance), 0.75 * least_contrast):
        others = pixels[distance >= least][::3]
        colour = others[np.argmax((abs(others[:, None] - others).max(axis=2) < 14).sum(axis=1))]
        tolerance = np.clip(0.4 * abs(colour - face).max(), 8, 45)
        similar = (abs(patch - colour).max(axis=2) < tolerance).astype(np.uint8)
        if found := _best_circle(similar):
            break
    else:
        return None
    centre_x, centre_y, radius = found
    ys, xs = np.ogrid[:_PATCH, :_PATCH]
    within = np.hypot(xs - centre_x, ys - centre_y) < 0.88 * radius
    if similar[within].mean() < 0.35:
        return None
    grey = patch @ np.array([0.3, 0.59, 0.11], np.float32)
    lift = np.where(within, grey - np.median(grey[within & (similar > 0)]), 0)
    darkest, lightest = np.percentile(lift[within], (2, 98))
    peak = lightest if lightest > -darkest else darkest
    if abs(peak) < 6:
        return None
    text = (lift / peak).clip(0, 1).astype(np.float32)
    _, text_y, _, spread_y = _moments(text)
    height = 3.3 * spread_y  # of a capital, whose ink is spread almost evenly
    if not 0.3 * radius < height < 1.4 * radius or abs(text_y - centre_y) > 0.35 * radius:
        return None
    colour = np.median(patch[within & (similar > 0)], axis=0)
    if abs(colour - face).max() < least_contrast:
        return None
    return _Disc(colour, _normalised(text), height / _PER_TILE * layout.tile)


def _best_circle(similar: np.ndarray) -> tuple[int, int, int] | None:
    """The circle near the patch's middle whose rim is most like the disc and its surround least."""
    best, best_score = None, 0.42
    reach = round(0.1 * _PER_TILE)
    for radius in range(round(0.12 * _PER_TILE), round(0.24 * _PER_TILE), 2):
        kernel = _rim_kernel(radius)
        low, high = _PATCH // 2 - reach - len(kernel) // 2, _PATCH // 2 + reach + len(kernel) // 2 + 1
        scores = cv2.matchTemplate(similar[low:high, low:high].astype(np.float32), kernel, cv2.TM_CCORR)
        _, score, _, (x, y) = cv2.minMaxLoc(scores)
        if score > best_score:
            best, best_score = (_PATCH // 2 - reach + x, _PATCH // 2 - reach + y, radius), score
    return best


@lru_cache
def _rim_kernel(radius: int) -> np.ndarray:
    ys, xs = np.ogrid[-radius - 5 : radius + 6, -radius - 5 : radius + 6]
    distance = np.hypot(xs, ys) - radius
    rim, surround = (distance > -4) & (distance <= 0), (distance > 1) & (distance <= 5)
    return np.asarray(rim / rim.sum() - surround / surround.sum(), np.float32)


def _colour_fit(seen: np.ndarray, known: Colour | None) -> float:
    """1 for the same hue, 0 for another, and in between where the game's colour is unknown."""
    pair = np.array([[seen, known or (0, 0, 0)]], np.float32) / 255
    (hue, saturation, value), (known_hue, known_saturation, _) = cv2.cvtColor(pair, cv2.COLOR_RGB2HSV)[0]
    if known is None or saturation * value < 0.06 or known_saturation < 0.1:
        return 0.45
    return float(np.interp(abs((hue - known_hue + 180) % 360 - 180), (14, 40), (1, 0)))


def _text_fit(text: _Text, label: str) -> float:
    seen, aspect = text
    vectors, aspects = _templates(label)
    return float((np.einsum("ij,j->i", vectors, seen) - np.log(aspect / aspects) ** 2).max())


@lru_cache
def _templates(label: str) -> tuple[np.ndarray, np.ndarray]:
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
    return vector / max(float(np.linalg.norm(vector)), 1e-6), spread_x / spread_y
