"""From the tiles of a grid to their letters."""
