"""wordbot's Python API: `solve_board` and `read_image`. Everything else is internal."""

from bot.api import Solution, read_image, solve_board
from bot.errors import WordbotError
from bot.game.board import Word

__all__ = ["Solution", "Word", "WordbotError", "read_image", "solve_board"]
__version__ = "1.0.0"
