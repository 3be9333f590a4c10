"""The one error that this package raises."""


class DictionaryError(Exception):
    """A word list cannot be used. The message names the cause and the fix."""
