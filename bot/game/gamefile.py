"""Games as TOML files, checked key by key."""

import os
from pathlib import Path
from typing import Any

from bot import home
from bot.errors import UsageError, WordbotError
from bot.game.inputs import Inputs
from bot.game.languages import TILES, letter_values
from bot.game.rules import CORNERS, EVENTS, Badge, Colour, Look, Rules
from bot.game.tomlfile import BUNDLED, FLAG, Format, list_of, merged, number, text, version_up_to, whole
from dictionaries.wordfile import MAX_WORD_LENGTH

FORMAT_VERSION = 2
_GAMES = BUNDLED / "games"

_COLOUR = text("#[0-9a-fA-F]{6}", 'a colour such as "#7ec9d6"')
_CORNER = text("|".join(CORNERS), 'a corner such as "top left" or "bottom right"')

_SCHEMA: dict[str, Any] = {
    "version": version_up_to(FORMAT_VERSION),
    "extends": (lambda value: value in game_names(), "the name of a bundled game"),
    "name": text(".{1,80}", "a short text"),
    "min_length": whole(1, MAX_WORD_LENGTH),
    "seconds": number(1, 86400),
    "seconds_per_word": number(0, 3600),
    "turns": FLAG,
    "prefix_alone": FLAG,
    "event": text("|".join(EVENTS), " or ".join(EVENTS)),
    "input": text(".+", "a text"),
    "submit": text(".+", "a text"),
    "scoring": {
        "letters": FLAG,
        "printed_values": FLAG,
        "times_by_length": {"[1-9][0-9]?": number(1, 100)},
        "length_power": number(0, 5),
        "by_length": {"[1-9][0-9]?": whole(0, 10**6)},
        "per_extra_letter": whole(0, 10**6),
    },
    "values": {"[a-z]{2,8}": {"[0-9]{1,4}": TILES}},
    "badges": {
        "[2-9][LW]": {
            "labels": list_of(text("[A-Z0-9]{1,3}", 'up to three capitals or digits, as in ["DL"]')),
            "colour": _COLOUR,
        }
    },
    "look": {
        "size": text("[1-9][0-9]?x[1-9][0-9]?", 'rows and columns, such as "4x4"'),
        "values": _CORNER,
        "badges": list_of(_CORNER),
        "gems": {"corner": _CORNER, "colour": _COLOUR},
        "backgrounds": list_of(_COLOUR),
        "tiles": list_of(_COLOUR),
    },
}
_FILE = Format("game file", _SCHEMA, "A word list, language or size goes in a layout: see `wordbot calibrate --help`.")


def game_names() -> list[str]:
    return sorted(path.stem for path in _GAMES.glob("*.toml"))


def games_by_name() -> dict[str, Path]:
    """The user's own never hide the bundled ones."""
    own = sorted((home.config_folder() / "games").glob("*.toml"))
    return {path.stem.lower(): path for path in own} | {name: _GAMES / f"{name}.toml" for name in game_names()}


def recognisable_games() -> list[Rules]:
    """Those whose own file says how they look. A variant that only inherits its look cannot be told by it."""
    return [_rules(name, path) for name, path in games_by_name().items() if "look" in _FILE.read(path)]


def load_rules(name_or_file: str) -> Rules:
    name, named, path = name_or_file.lower(), games_by_name(), Path(os.path.expanduser(name_or_file))
    if name not in game_names() and path.is_file():
        return _rules(name_or_file, path)
    if name not in named:
        raise UsageError(f"No game or file is named {name_or_file!r}. Games: {', '.join(sorted(named))}.")
    return _rules(name, named[name])


def _rules(name: str, path: Path) -> Rules:
    table = _with_base(_FILE.read(path))
    for key in ("min_length", "seconds", "scoring"):
        if key not in table:
            raise WordbotError(f'{path}: the key {key!r} is missing. Add it, or add extends = "wordblitz".')
    look = table.get("look", {})
    if "gems" in look and look["gems"].keys() != {"corner", "colour"}:
        raise WordbotError(f"{path}: 'look.gems' needs both a corner and a colour.")
    if table["scoring"].get("printed_values") and "values" not in look:
        raise WordbotError(f"{path}: 'scoring.printed_values' needs 'look.values', the corner in which they stand.")
    try:
        scoring, inputs = table["scoring"], Inputs.from_json(table)
    except ValueError as error:
        raise WordbotError(f"{path}: {error}") from error
    return Rules(
        key=name,
        name=table.get("name", path.stem),
        min_length=table["min_length"],
        seconds=table["seconds"],
        seconds_per_word=table.get("seconds_per_word", 0),
        letters_count=scoring.get("letters", False),
        length_power=scoring.get("length_power"),
        by_length={int(length): points for length, points in scoring.get("by_length", {}).items()},
        per_extra_letter=scoring.get("per_extra_letter", 0),
        times_by_length={int(length): times for length, times in scoring.get("times_by_length", {}).items()},
        printed_values=scoring.get("printed_values", False),
        has_turns=table.get("turns", False),
        prefix_alone=table.get("prefix_alone", False),
        look=_look(look) if look else None,
        values={code: letter_values(groups, code) for code, groups in table.get("values", {}).items()},
        badges={bonus: _badge(bonus, badge) for bonus, badge in table.get("badges", {}).items()},
        inputs=inputs,
        event=table.get("event"),
    )


def _badge(bonus: str, table: dict[str, Any]) -> Badge:
    return Badge(tuple(table.get("labels", [bonus])), _colour(table["colour"]) if "colour" in table else None)


def _look(table: dict[str, Any]) -> Look:
    rows, _, columns = table.get("size", "").partition("x")
    gems = table.get("gems")
    return Look(
        size=(int(rows), int(columns)) if rows else None,
        value_corner=CORNERS.get(table.get("values", "")),
        badge_corners=tuple(CORNERS[name] for name in table.get("badges", ())),
        gems=(CORNERS[gems["corner"]], _colour(gems["colour"])) if gems else None,
        backgrounds=tuple(map(_colour, table.get("backgrounds", ()))),
        tiles=tuple(map(_colour, table.get("tiles", ()))),
    )


def _colour(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code[1:])
    return red, green, blue


def _with_base(table: dict[str, Any]) -> dict[str, Any]:
    if "extends" not in table:
        return table
    base = _with_base(_FILE.read(_GAMES / f"{table['extends']}.toml"))
    if table.get("version", 1) == 1:  # then a file's own values counted, whatever the tiles printed
        base = base | {"scoring": {key: value for key, value in base["scoring"].items() if key != "printed_values"}}
    return merged(base, table)
