"""The one error that this package raises."""


class LayoutError(Exception):
    """A layout cannot be made, saved or opened. The message names the cause and the fix."""
