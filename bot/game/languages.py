"""Letter values, alphabets and folding rules by language."""

import locale
import re
import string
import tomllib
import warnings
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from bot.errors import UsageError
from dictionaries.folding import Folding


@dataclass(frozen=True, eq=False)  # there is one of each
class Language:
    code: str
    name: str
    values: Mapping[str, int]
    folding: Folding
    accents: str  # accented letters that its words have and its tiles usually lack
    tesseract: str
    word_badge: str
    submit_labels: tuple[str, ...]
    system_list: Path | None
    where_to_get: str  # a word list, where none is bundled

    @cached_property
    def alphabet(self) -> str:
        """The lower-case letters that a tile may show."""
        return "".join(sorted({*self.values, *(string.ascii_lowercase if "a" in self.values else "")}))

    def badge_label(self, label: str) -> str:
        """A W beside a digit is translated. Ruzzle's DW and TW stay as they are."""
        return re.sub(r"(?<=\d)W|W(?=\d)", self.word_badge, label)


def letter_values(groups: Mapping[str, str]) -> dict[str, int]:
    """From {"1": "AE", ...} to {"a": 1, "e": 1, ...}."""
    return {letter.lower(): int(value) for value, letters in groups.items() for letter in letters}


@cache
def all_languages() -> dict[str, Language]:
    tables = tomllib.loads((Path(__file__).parent / "data" / "languages.toml").read_text("utf-8"))
    languages = {}
    for code, table in tables.items():
        values = letter_values(table["values"])
        languages[code] = Language(
            code=code,
            name=table["name"],
            values=values,
            folding=Folding("".join(values), tuple(table.get("replace", {}).items())),
            accents=table.get("accents", ""),
            tesseract=table.get("tesseract", "eng"),
            word_badge=table.get("word_badge", "W"),
            submit_labels=tuple(table["submit"]),
            system_list=Path(table["system_list"]) if "system_list" in table else None,
            where_to_get=table.get("where_to_get", ""),
        )
    return languages


def load_language(code: str | None = None) -> Language:
    try:
        return all_languages()[(code or "en").lower()]
    except KeyError:
        raise UsageError(f"Unknown language {code!r}. Choose from: {', '.join(all_languages())}.") from None


def system_language() -> Language | None:
    # No other call gives ISO codes on Windows too, and Python 3.15 withdraws the deprecation.
    with suppress(ValueError), warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        name = locale.getdefaultlocale(("LC_ALL", "LC_MESSAGES", "LANG"))[0] or ""
        return all_languages().get(name.partition("_")[0])
    return None
