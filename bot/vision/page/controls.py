"""Find the boxes drawn near a board, such as buttons and text fields."""

from dataclasses import dataclass

import cv2
import numpy as np

from bot.vision.letters.glyphs import Ink
from calibration.layout import Box, Pixels, Point, distance

_FLAT, _LEAST_CONTRAST = 5, 25  # grey levels: between neighbouring pixels of a face, and of a label
_LOWEST, _NARROWEST = 4, 14  # pixels
_BARE, _ROUND = 0.3, 0.72  # shares of its bounding box that a face must cover, without and with its label
_CONVEX = 0.8  # of its outline; the bays of a bold cross are no label
_INK = 0.4
_FIELD_SHAPE, _NARROWEST_FIELD = 2.5, 60  # times its height, and in pixels
_SAME_LABEL, _SAME_FACE, _SAME_SIZE = 0.85, 24, 2  # a likeness, grey levels and pixels


@dataclass(frozen=True, eq=False)
class Control:
    box: Box
    face: np.ndarray
    label: Ink | None
    label_box: Box

    @property
    def point(self) -> Point:
        return self.label_box.centre

    @property
    def may_be_field(self) -> bool:
        return self.box.width >= max(_FIELD_SHAPE * self.box.height, _NARROWEST_FIELD)

    @property
    def starts_at_left(self) -> bool:
        """Buttons centre their labels."""
        before = self.label_box.left - self.box.left
        return before < self.box.height and self.box.width - self.label_box.width > 4 * before

    def has_label_of(self, other: "Control") -> bool:
        if self.label is None or other.label is None:
            return False
        if abs(np.subtract(self.label.shape, other.label.shape)).max() > _SAME_SIZE:
            return False
        padded = np.pad(self.label, 2 * _SAME_SIZE)
        return bool(cv2.matchTemplate(padded, other.label, cv2.TM_CCOEFF_NORMED).max() > _SAME_LABEL)

    def has_colour_of(self, other: "Control") -> bool:
        return bool(distance(self.face, other.face) < _SAME_FACE)

    def has_face_of(self, other: "Control") -> bool:
        is_level = abs(self.box.top - other.box.top) + abs(self.box.height - other.box.height) <= 2 * _SAME_SIZE
        return is_level and self.box.meets(other.label_box) and self.has_colour_of(other)


def find_controls(pixels: Pixels, area: Box, tallest: float) -> list[Control]:
    """`pixels` show `area`. A control may be cut off at the bottom."""
    steps = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    is_flat = cv2.inRange(steps, np.zeros(3, np.uint8), np.full(3, _FLAT, np.uint8))
    _, parts, stats, _ = cv2.connectedComponentsWithStats(is_flat, connectivity=4)
    controls = []
    for number, (x, y, width, height, size) in enumerate(stats.tolist()):
        is_inside = number and x and y and x + width < area.width
        fits = _LOWEST <= height <= tallest and width >= _NARROWEST
        if is_inside and fits and size > _BARE * width * height:
            place, box = np.s_[y : y + height, x : x + width], Box(area.left + x, area.top + y, width, height)
            controls.append(_control(pixels[place], parts[place] == number, box))
    return list(filter(None, controls))


def _control(pixels: Pixels, is_face: np.ndarray, box: Box) -> Control | None:
    whole = np.zeros(is_face.shape, np.uint8)
    cv2.fillConvexPoly(whole, cv2.convexHull(cv2.findNonZero(is_face.astype(np.uint8))), (1,))
    inner = cv2.erode(whole, np.ones((3, 3), np.uint8), borderValue=(0,))
    if whole.mean() < _ROUND or is_face[whole > inner].mean() < _CONVEX:
        return None
    face = np.median(pixels[is_face], axis=0)
    ink = distance(pixels, face) * inner
    if ink.max() < _LEAST_CONTRAST:
        return Control(box, face, None, box)
    ink = (ink / ink.max()).astype(np.float32)
    x, y, width, height = cv2.boundingRect((ink > _INK).astype(np.uint8))
    return Control(box, face, ink[y : y + height, x : x + width], Box(box.left + x, box.top + y, width, height))
