"""Expected failures. Each message names the cause and the fix."""


class WordbotError(Exception):
    """The job cannot be done."""

    exit_code = 1


class UsageError(WordbotError):
    """The request itself is wrong."""

    exit_code = 2


class PictureError(WordbotError):
    """One picture cannot be opened, or shows no board. Others may still be read."""


class NoBoardError(WordbotError):
    """No board to play showed in time."""


class NoDesktopError(WordbotError):
    """There is no desktop that wordbot could play on."""


class StoppedByUser(KeyboardInterrupt):
    """A key, the mouse or a signal asked the bot to stop. The message says which."""

    exit_code = 130
