"""The latest pictures, in memory only. Whoever has a picture's key may see it, and only its sender is told the key."""

import io
import secrets
import threading
from dataclasses import dataclass

from PIL import Image

from bot.errors import PictureError
from bot.vision.pictures import open_picture
from calibration.layout import Box, Layout, Pixels, crop

MOST_BYTES, _MOST_PICTURES = 100_000_000, 200
_LARGEST_SHOWN = 2000  # pixels a side
MARGIN = 0.15  # of the pitch, around a board's places


@dataclass
class Picture:
    data: bytes  # as it was sent, which is far smaller than its pixels
    layout: Layout | None = None

    def pixels(self) -> Pixels:
        return open_picture(io.BytesIO(self.data))

    def for_page(self, is_whole: bool) -> bytes:
        """As a JPEG, which every browser shows, and turned as it was read."""
        pixels = self.pixels()
        image = Image.fromarray(pixels if is_whole or not self.layout else crop(pixels, board_box(self.layout)))
        image.thumbnail((_LARGEST_SHOWN, _LARGEST_SHOWN))
        image.save(file := io.BytesIO(), "JPEG", quality=92, subsampling=0)
        return file.getvalue()


class Album:
    def __init__(self) -> None:
        self._pictures: dict[str, Picture] = {}
        self._lock = threading.Lock()

    def add(self, picture: Picture) -> str:
        key = secrets.token_urlsafe(16)
        with self._lock:
            pictures = self._pictures
            pictures[key] = picture
            while len(pictures) > _MOST_PICTURES or sum(len(one.data) for one in pictures.values()) > MOST_BYTES:
                del pictures[next(iter(pictures))]
        return key

    def __getitem__(self, key: str) -> Picture:
        if picture := self._pictures.get(key):
            return picture
        raise PictureError("The coach no longer holds this picture. Give it again.")


def board_box(layout: Layout) -> Box:
    reach = 0.5 + MARGIN
    left, top = layout.centre((-reach, -reach))
    right, bottom = layout.centre((layout.rows - 1 + reach, layout.columns - 1 + reach))
    return Box(round(left), round(top), round(right - left), round(bottom - top))
