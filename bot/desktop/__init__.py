"""The screen, the mouse and the Esc key, on X11, Wayland, Windows and macOS."""
