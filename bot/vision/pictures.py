"""Open screenshots as people save them."""

import re
import warnings
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from bot.errors import PictureError
from calibration.layout import Pixels

MAX_PIXELS = 50_000_000  # 8K is 33 million
SUFFIXES = {".bmp", ".gif", ".jfif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "PPM")
_HEIC = re.compile(b".{4}ftyp(hei[cxms]|hev[cx]|mif1)", re.DOTALL)
_HEIC_ADVICE = (
    "This is a HEIC picture, which wordbot cannot open. Convert it to JPEG: on an iPhone, with Quick Actions > "
    "Convert Image in Files; on a computer, by exporting it from a photo viewer."
)


def open_picture(file: Path | BytesIO) -> Pixels:
    too_large = PictureError(f"The picture has over {MAX_PIXELS // 10**6} megapixels. Crop it or scale it down.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            return _to_rgb(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        if _is_heic(file):
            raise PictureError(_HEIC_ADVICE) from error
        raise PictureError("The file is not an image. Give a PNG, JPEG, WebP, BMP, GIF or TIFF.") from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        if isinstance(error, OSError) and error.errno:
            raise PictureError(f"Cannot open the file: {error.strerror}. Check the path.") from error
        raise PictureError("The image is truncated or damaged. Save or copy it again.") from error


def _is_heic(file: Path | BytesIO) -> bool:
    if isinstance(file, BytesIO):
        return bool(_HEIC.match(file.getvalue()))
    if not file.is_file():  # a pipe cannot be read twice
        return False
    with file.open("rb") as opened:
        return bool(_HEIC.match(opened.read(16)))


def _to_rgb(image: Image.Image) -> Pixels:
    if image.mode.startswith(("I", "F")):  # Pillow would clip deep grey to white
        values = np.asarray(image, np.float32)
        image = Image.fromarray((values * (255 / max(float(values.max()), 1e-6))).clip(0, 255).astype(np.uint8))
    elif image.has_transparency_data:
        image = image.convert("RGBA")
        # Some capture tools write a zero alpha everywhere, and mean nothing by it.
        if image.getchannel("A").getbbox():
            image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return np.asarray(image.convert("RGB"))
