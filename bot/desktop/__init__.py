"""The screen, the mouse and the Esc key, on Linux, Windows and macOS."""
