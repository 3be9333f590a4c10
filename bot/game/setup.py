"""The rules, language and word list that a command works with."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from bot import home
from bot.errors import WordbotError
from bot.game.board import Board, Word
from bot.game.gamefile import load_rules
from bot.game.languages import Language, all_languages, load_language, system_language
from bot.game.rules import Rules
from bot.game.solver import solve
from dictionaries.dictionary import Dictionary
from dictionaries.errors import DictionaryError
from dictionaries.folding import Folding
from dictionaries.library import Library


@dataclass(frozen=True)
class Setup:
    rules: Rules
    language: Language
    dictionary: Dictionary
    list_for: Callable[[Language], Dictionary] | None = None  # where the board may choose the language

    @property
    def given_language(self) -> Language | None:
        return None if self.list_for else self.language

    def in_language(self, language: Language) -> "Setup":
        return Setup(self.rules, language, self.list_for(language)) if self.list_for else self

    def solve(self, board: Board) -> list[Word]:
        return solve(board, self.dictionary, self.rules, self.language)

    def common_words(self, level: str) -> Dictionary | None:
        """Those of the bundled English list that a player of that level knows, as a game with a small list may."""
        return user_library().open(level, self.language.folding) if self.dictionary.name == "en" else None

    def describe(self) -> str:
        words = f"{self.dictionary.name} ({len(self.dictionary):,} words)"
        return f"{self.rules.name}, {self.language.name}, word list {words}"


def user_library() -> Library:
    system_lists = {code: lang.system_list for code, lang in all_languages().items() if lang.system_list}
    return Library(home.config_folder() / "dictionaries", home.cache_folder(), system_lists)


def load_setup(
    game: str = "wordblitz",
    lang: str | None = None,
    dictionary: str | None = None,
    min_length: int | None = None,
    exact: bool = False,
    encoding: str | None = None,
) -> Setup:
    rules, language = load_rules(game), load_language(lang)
    if min_length is not None:
        rules = replace(rules, min_length=min_length)

    @cache
    def list_for(language: Language) -> Dictionary:
        name = dictionary or language.code
        require_language_list(name)
        return user_library().open(name, Folding(exact=True) if exact else language.folding, encoding)

    return Setup(rules, language, list_for(language), None if lang else list_for)


def prepare_lists(setup: Setup, dictionary: str | None) -> None:
    """Compile now what a board might call for. A list's fault matters only once it does."""
    sources = user_library().sources()
    uncompiled = [one for code, one in all_languages().items() if code in sources and not sources[code].is_bundled]
    for language in filter(None, [system_language()] if dictionary else uncompiled):
        with suppress(DictionaryError):
            setup.in_language(language)


def require_language_list(name: str) -> None:
    """Say how to get the list, if `name` is a language that has none."""
    language = all_languages().get(name.lower())
    if language and language.code not in user_library().sources():
        raise WordbotError(f"There is no {language.name} word list. {language.where_to_get}")
