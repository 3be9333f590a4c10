"""A word game on a virtual clock, against which the real round is played."""
