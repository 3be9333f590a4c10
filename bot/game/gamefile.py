"""Games as TOML files, checked key by key."""

import os
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bot.errors import UsageError, WordbotError
from bot.game.inputs import Inputs
from bot.game.languages import all_languages, letter_values
from bot.game.rules import EVENTS, Badge, Rules
from dictionaries.errors import DictionaryError
from dictionaries.text import decode_text
from dictionaries.wordfile import MAX_WORD_LENGTH

FORMAT_VERSION = 1
_GAMES = Path(__file__).parent / "data" / "games"
_MAX_BYTES = 100_000


def _whole(low: int, high: int) -> tuple[Callable[[Any], bool], str]:
    return lambda value: type(value) is int and low <= value <= high, f"a whole number from {low} to {high}"


def _number(low: float, high: float) -> tuple[Callable[[Any], bool], str]:
    return lambda value: type(value) in (int, float) and low <= value <= high, f"a number from {low} to {high}"


def _text(pattern: str, meaning: str) -> tuple[Callable[[Any], bool], str]:
    return lambda value: isinstance(value, str) and bool(re.fullmatch(pattern, value)), meaning


def _are_labels(value: Any) -> bool:
    is_label, _ = _text("[A-Z0-9]{1,3}", "")
    return isinstance(value, list) and bool(value) and all(map(is_label, value))


# Keys are patterns; a value is a nested table, or a test and its meaning.
_SCHEMA: dict[str, Any] = {
    "version": (lambda value: value == FORMAT_VERSION, f"{FORMAT_VERSION} (or upgrade wordbot)"),
    "extends": (lambda value: value in game_names(), "the name of a bundled game"),
    "name": _text(".{1,80}", "a short text"),
    "min_length": _whole(1, MAX_WORD_LENGTH),
    "seconds": _number(1, 86400),
    "seconds_per_word": _number(0, 3600),
    "event": _text("|".join(EVENTS), " or ".join(EVENTS)),
    "input": _text(".+", "a text"),
    "submit": _text(".+", "a text"),
    "scoring": {
        "letters": (lambda value: isinstance(value, bool), "true or false"),
        "length_power": _number(0, 5),
        "by_length": {"[1-9][0-9]?": _whole(0, 10**6)},
        "per_extra_letter": _whole(0, 10**6),
    },
    "values": {"[a-z]{2}": {"[0-9]{1,4}": _text(r"[^\W\d_]+", "a run of letters")}},
    "badges": {
        "[2-9][LW]": {
            "labels": (_are_labels, 'a list of up to three capitals or digits each, such as ["DL"]'),
            "colour": _text("#[0-9a-fA-F]{6}", 'a colour such as "#7ec9d6"'),
        }
    },
}


def game_names() -> list[str]:
    return sorted(path.stem for path in _GAMES.glob("*.toml"))


def load_rules(name_or_file: str) -> Rules:
    if name_or_file.lower() in game_names():
        path = _GAMES / f"{name_or_file.lower()}.toml"
    else:
        path = Path(os.path.expanduser(name_or_file))
        if not path.is_file():
            raise UsageError(f"No game or file is named {name_or_file!r}. Games: {', '.join(game_names())}.")
    table = _read(path)
    for key in ("min_length", "seconds", "scoring"):
        if key not in table:
            raise WordbotError(f'{path}: the key {key!r} is missing. Add it, or add extends = "wordblitz".')
    for code in table.get("values", {}).keys() - all_languages().keys():
        raise WordbotError(f"{path}: 'values.{code}' is no language. Use one of {', '.join(all_languages())}.")
    try:
        scoring, inputs = table["scoring"], Inputs.from_json(table)
    except ValueError as error:
        raise WordbotError(f"{path}: {error}") from error
    return Rules(
        name=table.get("name", path.stem),
        min_length=table["min_length"],
        seconds=table["seconds"],
        seconds_per_word=table.get("seconds_per_word", 0),
        letters_count=scoring.get("letters", False),
        length_power=scoring.get("length_power"),
        by_length={int(length): points for length, points in scoring.get("by_length", {}).items()},
        per_extra_letter=scoring.get("per_extra_letter", 0),
        values={code: letter_values(groups) for code, groups in table.get("values", {}).items()},
        badges={bonus: _badge(bonus, badge) for bonus, badge in table.get("badges", {}).items()},
        inputs=inputs,
        event=table.get("event"),
    )


def _badge(bonus: str, table: dict[str, Any]) -> Badge:
    colour = None
    if "colour" in table:
        red, green, blue = bytes.fromhex(table["colour"][1:])
        colour = red, green, blue
    return Badge(tuple(table.get("labels", [bonus])), colour)


def _read(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise WordbotError(f"{path} is over {_MAX_BYTES // 1000} kB, too large for a game file.")
        table = tomllib.loads("\n".join(decode_text(path.read_bytes(), str(path)).splitlines()))
    except (OSError, DictionaryError, tomllib.TOMLDecodeError) as error:
        raise WordbotError(f"Cannot read the game file {path}: {error}") from error
    _check(table, _SCHEMA, path, "")
    return _merged(_read(_GAMES / f"{table['extends']}.toml"), table) if "extends" in table else table


def _check(table: dict[str, Any], schema: dict[str, Any], path: Path, prefix: str) -> None:
    for key, value in table.items():
        name = prefix + key
        rule = next((rule for pattern, rule in schema.items() if re.fullmatch(pattern, key)), None)
        if rule is None:
            raise WordbotError(f"{path}: unknown key {name!r}. Expected: {', '.join(schema)}.")
        if isinstance(rule, dict):
            if not isinstance(value, dict):
                raise WordbotError(f"{path}: {name!r} must be a table, as in [{name}].")
            _check(value, rule, path, name + ".")
        elif not rule[0](value):
            raise WordbotError(f"{path}: {name!r} must be {rule[1]}, not {value!r}.")


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    nested = {key for key, value in changes.items() if isinstance(value, dict) and key in base}
    return base | changes | {key: _merged(base[key], changes[key]) for key in nested}
