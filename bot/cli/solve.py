"""wordbot solve"""

import sys
from argparse import Namespace
from pathlib import Path

from bot.cli.choices import setup_of
from bot.cli.output import format_board, format_path, format_words, print_json, show, solution_json
from bot.errors import UsageError, WordbotError
from bot.game.board import Word
from bot.game.setup import Setup
from bot.game.typed import MAX_TEXT, parse_board, with_bonuses
from dictionaries.text import decode_text


def run(options: Namespace) -> int:
    if bool(options.board) == (options.file is not None):
        raise UsageError('Give either a board, as in wordbot solve "rsop eaom hmnn ooor", or --file FILE.')
    text = " ".join(options.board) if options.board else _read(options.file)
    board = parse_board(text, options.exact, options.size)
    setup = setup_of(options)
    board = with_bonuses(board, options.bonus, setup.rules.badges)
    words = setup.solve(board)
    shown = None if options.show is None else _find(options.show, words, setup)
    if options.json:
        print_json(solution_json(board.to_json(), words) | ({"shown": shown.to_json()} if shown else {}))
    elif shown:
        show(f"{format_path(board, shown.path, options.exact)}\n\n{shown.word}: {shown.score} points")
    else:
        show(f"{format_board(board, exact=options.exact)}\n\n{setup.describe()}\n\n{format_words(words)}")
    return 0


def _find(text: str, words: list[Word], setup: Setup) -> Word:
    wanted = setup.dictionary.folding(text)
    if word := next((word for word in words if word.word == wanted), None):
        return word
    if wanted not in setup.dictionary:
        raise WordbotError(f"{text!r} is not in the word list {setup.dictionary.name}. `wordbot dict add` adds words.")
    if len(wanted) < setup.rules.min_length:
        raise WordbotError(f"{text!r} is shorter than {setup.rules.min_length} letters. Lower --min-length.")
    raise WordbotError(f"{text!r} is not on this board. Leave out --show to list the words that are.")


def _read(name: str) -> str:
    if name == "-" and sys.stdin is None:
        raise WordbotError("Standard input is closed. Pipe the board in, or name its file.")
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return decode_text(file.read(8 * MAX_TEXT), "The input" if name == "-" else name)
    except OSError as error:
        raise WordbotError(f"Cannot read {name}: {error.strerror}. Check the path.") from error
