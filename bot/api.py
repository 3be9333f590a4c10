"""Solve a typed board, or read and solve a picture, from Python."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path

from bot.errors import PictureError, WordbotError
from bot.game.board import Cell, Word
from bot.game.setup import load_setup
from bot.game.typed import parse_board, with_bonuses
from dictionaries.errors import DictionaryError

_NameOrFile = str | PathLike[str]


@dataclass(frozen=True)
class Solution:
    """The fields mean what they do in the JSON. A typed board has no `centres` and no `doubtful`."""

    rows: tuple[tuple[str, ...], ...]
    bonuses: Mapping[Cell, str]
    words: tuple[Word, ...]
    centres: tuple[tuple[tuple[int, int], ...], ...] = ()
    doubtful: tuple[Cell, ...] = ()
    lang: str = "en"

    @property
    def total(self) -> int:
        return sum(word.score for word in self.words)


def solve_board(
    board: str,
    *,
    bonuses: Mapping[Cell, str] | None = None,
    game: _NameOrFile = "wordblitz",
    lang: str = "en",
    dictionary: _NameOrFile | None = None,
    min_length: int | None = None,
    exact: bool = False,
) -> Solution:
    """Solve a board written as for `wordbot solve`. Raises WordbotError."""
    with _one_error_type():
        setup = load_setup(fspath(game), lang, fspath(dictionary or ""), min_length, exact)
        texts = [f"{row},{column}={bonus}" for (row, column), bonus in (bonuses or {}).items()]
        parsed = with_bonuses(parse_board(board, exact), texts, setup.rules.badges)
        return Solution(parsed.rows, parsed.bonuses, tuple(setup.solve(parsed)), lang=setup.language.code)


def read_image(
    path: _NameOrFile,
    *,
    size: tuple[int, int] | None = None,
    game: _NameOrFile = "wordblitz",
    lang: str | None = None,
    dictionary: _NameOrFile | None = None,
    min_length: int | None = None,
) -> Solution:
    """Find, read and solve the board in a picture file. Raises WordbotError, also where there is none."""
    # OpenCV loads slowly, and solving a typed board does without it.
    from bot.vision.pictures import open_picture
    from bot.vision.scanner import Scanner

    with _one_error_type():
        setup = load_setup(fspath(game), lang, fspath(dictionary or ""), min_length)
        scanner = Scanner(setup.rules, setup.given_language, setup.dictionary, size)
        reading = scanner.find(open_picture(Path(path)))
        if reading is None:
            raise PictureError(scanner.no_board_message())
        board, doubtful = reading.board, tuple(sorted(reading.doubtful))
        words = tuple(setup.in_language(reading.language).solve(board))
        return Solution(board.rows, board.bonuses, words, reading.centres, doubtful, reading.language.code)


@contextmanager
def _one_error_type() -> Iterator[None]:
    try:
        yield
    except DictionaryError as error:
        raise WordbotError(str(error)) from error
