"""Seeing which tiles are selected where only a thin border shows it."""

from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from bot.tracking.feedback.selection import differing
from calibration.layout import Layout

LAYOUT, PITCH = Layout(4, 4, (51, 51), (237, 237), 60), 62
SIGHTING = SimpleNamespace(reading=SimpleNamespace(layout=LAYOUT))


def view(selected=(), page=(0, 0), letters=0):
    """`page` shifts everything, and `letters` the letters alone."""
    image = Image.new("RGB", (288, 288), "cornflowerblue")
    draw, font = ImageDraw.Draw(image), ImageFont.truetype("DejaVuSans-Bold.ttf", 32)
    for cell, letter in zip(LAYOUT.cells(), "ranroinreeonwomo", strict=True):
        x, y = np.add(LAYOUT.centre(cell), page) - PITCH // 2
        draw.rectangle((x, y, x + PITCH - 1, y + PITCH - 1), "greenyellow", "orange" if cell in selected else "black")
        draw.text((x + PITCH // 2 + letters, y + PITCH // 2), letter, "black", font, anchor="mm")
    return SimpleNamespace(region=np.asarray(image), sighting=SIGHTING, is_nudged=any(page) or bool(letters))


@pytest.mark.parametrize(("page", "letters"), [((0, 0), 0), ((0, -13), 0), ((7, 0), 0), ((1, -13), -1)])
def test_a_border_marks_its_own_tile_however_the_page_was_nudged(page, letters):
    path = {(0, 1), (1, 0), (1, 2), (3, 3)}
    assert differing(view(path, page, letters), view()) == path
    assert not differing(view((), page, letters), view())
