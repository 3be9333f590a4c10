"""From pixels to a board: tile crops, glyphs, the strip, letters and badges."""
