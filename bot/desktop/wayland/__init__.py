"""Frames and the pointer through the desktop portals, which is the only way on Wayland."""
