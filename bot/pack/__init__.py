"""The inverse puzzle: fill a grid from a bag of tiles so that its words score the most."""
