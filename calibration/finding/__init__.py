"""From a picture to the grids in it: marks, lattices, faces, and the outline of a board."""
