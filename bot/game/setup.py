"""The rules, language and word list that a command works with."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from bot import home
from bot.errors import UsageError, WordbotError
from bot.game.board import BLANK, USUAL_TOP, Board, Word
from bot.game.gamefile import load_rules, recognisable_games
from bot.game.languages import Language, all_languages, load_language, system_language
from bot.game.rules import Rules
from bot.game.solver import solve
from dictionaries.dictionary import Dictionary
from dictionaries.errors import DictionaryError
from dictionaries.folding import Folding
from dictionaries.library import Library

DEFAULT_GAME = "wordblitz"


@dataclass(frozen=True)
class Setup:
    rules: Rules
    language: Language
    dictionary: Dictionary
    list_for: Callable[[Language], Dictionary] | None = None  # where the board may choose the language
    games: tuple[Rules, ...] = ()  # where it may choose the game

    @property
    def given_language(self) -> Language | None:
        return None if self.list_for else self.language

    def as_shown(self, rules: Rules, language: Language) -> "Setup":
        """With the game and language of a board, unless they were given."""
        setup = replace(self, rules=rules, games=()) if self.games else self
        return (
            replace(setup, language=language, dictionary=self.list_for(language), list_for=None)
            if self.list_for
            else setup
        )

    def solve(self, board: Board) -> list[Word]:
        return solve(board, self.dictionary, self.rules, self.language)

    def best(self, board: Board, swaps: int, top: int | None) -> list[Word]:
        """Swaps and blanks make most of the list playable, so then only a few words are given unless `top` is."""
        if not self.is_open_ended(board, swaps):
            return self.solve(board)[:top]
        from bot.game.swaps.search import best_words  # numpy loads slowly, and a plain board does without it

        return best_words(board, self.dictionary, self.rules, self.language, swaps, top or USUAL_TOP)

    def find(self, text: str, board: Board, swaps: int) -> Word:
        """By its best path. Says why, if it cannot be played."""
        wanted = self.dictionary.folding(text)
        if wanted not in self.dictionary:
            raise WordbotError(
                f"{text!r} is not in the word list {self.dictionary.name}. `wordbot dict add` adds words."
            )
        if len(wanted) < self.rules.min_length:
            raise WordbotError(f"{text!r} is shorter than {self.rules.min_length} letters. Lower --min-length.")
        if self.is_open_ended(board, swaps):
            from bot.game.swaps.search import best_path

            word = best_path(wanted, board, self.dictionary, self.rules, self.language, swaps)
        else:
            word = next((word for word in self.solve(board) if word.word == wanted), None)
        if not word:
            raise WordbotError(f"{text!r} is not on this board. Leave out --show to list the words that are.")
        return word

    def is_open_ended(self, board: Board, swaps: int) -> bool:
        return swaps > 0 or (not self.dictionary.folding.exact and any(BLANK in row for row in board.rows))

    def common_words(self, level: str) -> Dictionary | None:
        """Those of the bundled English list that a player of that level knows, as a game with a small list may."""
        return user_library().open(level, self.language.folding) if self.dictionary.name == "en" else None

    def describe(self) -> str:
        words = f"{self.dictionary.name} ({len(self.dictionary):,} words)"
        return f"{self.rules.name}, {self.language.name}, word list {words}"


def user_library() -> Library:
    system_lists = {code: lang.system_list for code, lang in all_languages().items() if lang.system_list}
    return Library(home.config_folder() / "dictionaries", home.cache_folder(), system_lists)


def named_list(name_or_file: str) -> str:
    """For an edit, which a plain file does not take."""
    if name_or_file.lower() not in user_library().sources():
        file = Path(name_or_file).name
        raise UsageError(f"The words come from the file {file}. Edit it, or store it with `wordbot dict import`.")
    return name_or_file.lower()


def load_setup(
    game: str | None = DEFAULT_GAME,
    lang: str | None = None,
    dictionary: str | None = None,
    min_length: int | None = None,
    exact: bool = False,
    encoding: str | None = None,
) -> Setup:
    """With no `game` or `lang`, a board that is read may choose its own."""
    games, language = [load_rules(game or DEFAULT_GAME), *([] if game else recognisable_games())], load_language(lang)
    rules, *choices = (one if min_length is None else replace(one, min_length=min_length) for one in games)

    @cache
    def list_for(language: Language) -> Dictionary:
        name = dictionary or language.code
        require_language_list(name)
        return user_library().open(name, Folding(exact=True) if exact else language.folding, encoding)

    return Setup(rules, language, list_for(language), None if lang else list_for, tuple(choices))


def prepare_lists(setup: Setup, dictionary: str | None) -> None:
    """Compile now what a board might call for. A list's fault matters only once it does."""
    sources = user_library().sources()
    uncompiled = [one for code, one in all_languages().items() if code in sources and not sources[code].is_bundled]
    for language in filter(None, [system_language()] if dictionary else uncompiled):
        with suppress(DictionaryError):
            setup.as_shown(setup.rules, language)


def require_language_list(name: str) -> None:
    """Say how to get the list, if `name` is a language that has none."""
    language = all_languages().get(name.lower())
    if language and language.code not in user_library().sources():
        raise WordbotError(f"There is no {language.name} word list. {language.where_to_get}")
