"""A user's TOML file, checked key by key against a schema."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from bot.errors import WordbotError
from dictionaries.errors import DictionaryError
from dictionaries.text import decode_text

BUNDLED = Path(__file__).parent / "data"
_MAX_BYTES = 100_000

Rule = tuple[Callable[[Any], bool], str]  # a test, and its meaning
Table = dict[str, Any]

FLAG: Rule = lambda value: isinstance(value, bool), "true or false"


def whole(low: int, high: int) -> Rule:
    return lambda value: type(value) is int and low <= value <= high, f"a whole number from {low} to {high}"


def number(low: float, high: float) -> Rule:
    return lambda value: type(value) in (int, float) and low <= value <= high, f"a number from {low} to {high}"


def text(pattern: str, meaning: str) -> Rule:
    return lambda value: isinstance(value, str) and bool(re.fullmatch(pattern, value)), meaning


def list_of(rule: Rule) -> Rule:
    is_item, meaning = rule
    return lambda value: isinstance(value, list) and bool(value) and all(map(is_item, value)), f"a list, each {meaning}"


def version_up_to(latest: int) -> Rule:
    return whole(1, latest)[0], f"a number up to {latest} (or upgrade wordbot)"


@dataclass(frozen=True, eq=False)
class Format:
    """The schema's keys are patterns, and each of its values is a nested table or a rule."""

    name: str
    schema: Table
    advice: str = ""  # for a key that it does not have

    def read(self, path: Path) -> Table:
        try:
            if path.stat().st_size > _MAX_BYTES:
                raise WordbotError(f"{path} is over {_MAX_BYTES // 1000} kB, too large for a {self.name}.")
            return _checked(path.read_bytes(), path, self)
        except RecursionError as error:
            raise WordbotError(f"Cannot read the {self.name} {path}: it has too many brackets. Mend it.") from error
        except (OSError, DictionaryError, tomllib.TOMLDecodeError) as error:
            raise WordbotError(f"Cannot read the {self.name} {path}: {error}") from error


def merged(base: Table, changes: Table) -> Table:
    nested = {key for key, value in changes.items() if isinstance(value, dict) and key in base}
    return base | changes | {key: merged(base[key], changes[key]) for key in nested}


@lru_cache(maxsize=32)  # the coach sets up afresh for each request
def _checked(data: bytes, path: Path, kind: Format) -> Table:
    # The decoder that users' files need takes a tenth of a short command's time to load.
    source = data.decode() if path.is_relative_to(BUNDLED) else decode_text(data, str(path))
    table = tomllib.loads("\n".join(source.splitlines()))
    _check(table, kind.schema, path, "", kind.advice)
    return table


def _check(table: Table, schema: Table, path: Path, prefix: str, advice: str = "") -> None:
    for key, value in table.items():
        name = prefix + key
        rule = next((rule for pattern, rule in schema.items() if re.fullmatch(pattern, key)), None)
        if rule is None:
            raise WordbotError(f"{path}: unknown key {name!r}. Expected: {', '.join(schema)}. {advice}".strip())
        if isinstance(rule, dict):
            if not isinstance(value, dict):
                raise WordbotError(f"{path}: {name!r} must be a table, as in [{name}].")
            _check(value, rule, path, name + ".")
        elif not rule[0](value):
            raise WordbotError(f"{path}: {name!r} must be {rule[1]}, not {value!r}.")
