"""What commands print. Results go to standard output, everything else to standard error."""

import json
import sys
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from bot.game.board import Board, Cell, Word


def say(message: str, end: str = "\n") -> None:
    with suppress(OSError):  # a closed terminal must not get in the way of stopping
        print(message, end=end, file=sys.stderr, flush=True)


def print_json(data: dict[str, Any]) -> None:
    print(json.dumps(data), flush=True)


def solution_json(board: dict[str, Any], words: list[Word]) -> dict[str, Any]:
    return {"board": board, "words": [word.to_json() for word in words], "total": sum(w.score for w in words)}


def format_board(board: Board, doubtful: Collection[Cell] = (), exact: bool = False) -> str:
    def show(cell: Cell) -> str:
        text = (board[cell] if exact else board[cell].upper()) or "."
        return text + "?" * (cell in doubtful) + (f"({board.bonuses[cell]})" if cell in board.bonuses else "")

    rows = [[show((row, column)) for column in range(board.size[1])] for row in range(board.size[0])]
    width = max(len(text) for row in rows for text in row)
    return "\n".join("  " + "  ".join(text.ljust(width) for text in row).rstrip() for row in rows)


def format_words(words: list[Word], most: int | None = None) -> str:
    shown = words[:most]
    width = max([4, *(len(word.word) for word in shown)])
    lines = [f"{'word':{width}}  score  path"] if shown else []
    for word, score, path in shown:
        lines.append(f"{word:{width}}  {score:5}  {' '.join(f'{row},{column}' for row, column in path)}")
    if len(shown) < len(words):
        lines.append(f"... and {len(words) - len(shown)} more (--json lists them all)")
    return "\n".join([*lines, format_total(words)])


def format_total(words: list[Word]) -> str:
    return f"{len(words)} words, {sum(word.score for word in words)} points"
