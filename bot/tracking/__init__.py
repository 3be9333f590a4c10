"""Frames in, a frozen view out: where the board is, whether it may be pressed, and which tiles look pressed."""
