"""Letter values, alphabets and folding rules by language."""

import string
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bot.errors import UsageError
from dictionaries.folding import Folding


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    values: Mapping[str, int]
    folding: Folding
    tesseract: str
    word_badge: str
    system_list: Path | None
    debian_package: str | None

    @property
    def alphabet(self) -> str:
        """The lower-case letters that a tile may show."""
        return "".join(sorted({*self.values, *(string.ascii_lowercase if "a" in self.values else "")}))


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
            tesseract=table.get("tesseract", "eng"),
            word_badge=table.get("word_badge", "W"),
            system_list=Path(table["system_list"]) if "system_list" in table else None,
            debian_package=table.get("debian_package"),
        )
    return languages


def load_language(code: str) -> Language:
    try:
        return all_languages()[code.lower()]
    except KeyError:
        raise UsageError(f"Unknown language {code!r}. Choose from: {', '.join(all_languages())}.") from None
