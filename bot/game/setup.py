"""The rules, language and word list that a command works with."""

from dataclasses import dataclass, replace

from bot import home
from bot.errors import WordbotError
from bot.game.board import Board, Word
from bot.game.gamefile import load_rules
from bot.game.languages import Language, all_languages, load_language
from bot.game.rules import Rules
from bot.game.solver import solve
from dictionaries.dictionary import Dictionary
from dictionaries.folding import Folding
from dictionaries.library import Library


@dataclass(frozen=True)
class Setup:
    rules: Rules
    language: Language
    dictionary: Dictionary

    def solve(self, board: Board) -> list[Word]:
        return solve(board, self.dictionary, self.rules, self.language)

    def describe(self) -> str:
        words = f"{self.dictionary.name} ({len(self.dictionary):,} words)"
        return f"{self.rules.name}, {self.language.name}, word list {words}"


def user_library() -> Library:
    system_lists = {code: lang.system_list for code, lang in all_languages().items() if lang.system_list}
    return Library(home.config_folder() / "dictionaries", home.cache_folder(), system_lists)


def load_setup(
    game: str = "wordblitz",
    lang: str = "en",
    dictionary: str | None = None,
    min_length: int | None = None,
    exact: bool = False,
    encoding: str | None = None,
) -> Setup:
    rules, language = load_rules(game), load_language(lang)
    if min_length is not None:
        rules = replace(rules, min_length=min_length)
    name = dictionary or language.code
    require_language_list(name)
    folding = Folding(exact=True) if exact else language.folding
    return Setup(rules, language, user_library().open(name, folding, encoding))


def require_language_list(name: str) -> None:
    """Say how to get the list, if `name` is a language that has none."""
    language = all_languages().get(name.lower())
    if language and language.code not in user_library().sources():
        raise WordbotError(
            f"There is no {language.name} word list. Import one with `wordbot dict import {language.code} "
            f"FILE`, or on Debian run `sudo apt-get install {language.debian_package}`."
        )
