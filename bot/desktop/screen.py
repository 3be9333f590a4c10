"""Grabbing the screen. The only module that touches mss."""

from contextlib import suppress

import cv2
import mss
import mss.exception
import numpy as np

from bot.desktop import system
from bot.errors import WordbotError
from calibration.layout import Box, Pixels, Point, crop


class Screen:
    """All monitors as one frame. Callers work in its pixels; the mouse works in desktop points."""

    def __init__(self) -> None:
        system.prepare()
        system.require_capture_permission()
        try:
            self._mss = mss.MSS()
            union = self._mss.monitors[0]
        except (mss.exception.ScreenShotError, OSError) as error:
            raise _cannot_capture(error) from error
        self._desktop = Box(union["left"], union["top"], union["width"], union["height"])
        self._scale = self.grab().shape[1] / self._desktop.width

    def close(self) -> None:
        with suppress(mss.exception.ScreenShotError):  # the display may be gone
            self._mss.close()

    def grab(self) -> Pixels:
        return self._grab(self._desktop)

    def grab_box(self, box: Box) -> Pixels:
        """Part of the frame; what lies off the screen is black."""
        scale, desktop = self._scale, self._desktop
        left, top = max(int(box.left / scale), 0), max(int(box.top / scale), 0)
        right = min(int(np.ceil((box.left + box.width) / scale)), desktop.width)
        bottom = min(int(np.ceil((box.top + box.height) / scale)), desktop.height)
        pixels = self._grab(Box(desktop.left + left, desktop.top + top, right - left, bottom - top))
        size = round((right - left) * scale), round((bottom - top) * scale)
        if pixels.shape[1::-1] != size:  # a monitor whose scale differs from the whole frame's
            pixels = np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)
        return crop(pixels, box._replace(left=box.left - round(left * scale), top=box.top - round(top * scale)))

    def to_desktop(self, point: Point) -> tuple[int, int]:
        x, y = point
        return round(self._desktop.left + x / self._scale), round(self._desktop.top + y / self._scale)

    def _grab(self, box: Box) -> Pixels:
        try:
            shot = self._mss.grab(box._asdict())
        except (mss.exception.ScreenShotError, OSError) as error:
            raise _cannot_capture(error) from error
        return np.asarray(cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2RGB), np.uint8)  # its alpha is noise


def _cannot_capture(error: Exception) -> WordbotError:
    cause = str(error).partition("\n")[0]
    return WordbotError(f"Cannot capture the screen ({cause}). {system.capture_advice()}")
