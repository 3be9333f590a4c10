"""Languages by name: Word Blitz's, others that wordbot knows of, any other code, and the user's files."""

import locale
import os
import re
import string
import tomllib
import warnings
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from bot import home
from bot.errors import UsageError
from bot.game import tomlfile
from bot.game.language import Language
from bot.game.tomlfile import BUNDLED, Rule, Table
from dictionaries.folding import Folding, is_letters

FORMAT_VERSION = 1
_BLITZ, _OTHERS = "languages.toml", "other_languages.toml"
_CODE = re.compile(r"([a-z]{2,8})(_[a-z0-9]{1,8}){0,3}")  # with its region, as in pt_br
_UNDETERMINED = "und"  # in ISO 639
_TURKIC = ("tr", "az", "crh", "gag")
_TILE = re.compile(r"\[([^\[\]]*)\]|(\S)")
_LONGEST_TILE = 8
_MOST_NAMED = 6  # languages; more are given by their codes alone


def _is_tiles(value: object) -> bool:
    tiles = tiles_in(value) if isinstance(value, str) else []
    return bool(tiles) and all(is_letters(tile) and len(tile) <= _LONGEST_TILE for tile in tiles)


TILES: Rule = _is_tiles, 'a run of letters, with tiles of several in brackets, as in "AE[LL]"'
_SCHEMA: Table = {
    "version": tomlfile.version_up_to(FORMAT_VERSION),
    "extends": tomlfile.text(f"(?i){_CODE.pattern}", 'a language\'s code, such as "nl"'),
    "name": tomlfile.text(".{1,80}", "a short text"),
    "dictionary": tomlfile.text(".+", "the name or file of a word list"),
    "tiles": TILES,
    "values": {"[0-9]{1,4}": TILES},
    "replace": {"(?s).": (lambda value: value == "" or _is_tiles(value), "letters, or empty")},
    "drop_accents": tomlfile.FLAG,
    "accents": TILES,
    "tesseract": tomlfile.text(r"[A-Za-z_]{3,20}", 'the name of Tesseract\'s data, such as "rus"'),
    "submit": tomlfile.list_of(tomlfile.text(".{1,40}", "a button's label")),
}
_FILE = tomlfile.Format("language file", _SCHEMA)


@cache
def blitz_languages() -> dict[str, Language]:
    """Their values are known, so a board can show which of them it is in."""
    return {code: _blitz_language(code) for code in blitz_codes()}


def blitz_codes() -> Collection[str]:
    return _tables(_BLITZ).keys()


@cache
def _blitz_language(code: str) -> Language:
    return _language(code, code, _built_in(code))


@cache
def known_languages() -> dict[str, Language]:
    return blitz_languages() | {code: _language(code, code, table) for code, table in _tables(_OTHERS).items()}


def own_languages() -> dict[str, Path]:
    """They never hide Word Blitz's."""
    files = sorted((home.config_folder() / "languages").glob("*.toml"))
    return {path.stem.lower(): path for path in files if path.stem.lower() not in blitz_codes()}


def load_language(name_or_file: str | None = None) -> Language:
    name, path = (name_or_file or "en").lower(), Path(os.path.expanduser(name_or_file or ""))
    if name in blitz_codes():
        return _blitz_language(name)
    if name in own_languages():
        return _from_file(name, own_languages()[name])
    if is_code(name):
        return _language(name, _code_of(name), _built_in(name))
    if not os.path.isfile(path):
        raise UsageError(f"No language or file is named {name_or_file!r}. Give a code such as ru, or a language file.")
    return _from_file(str(name_or_file), path)


def is_code(name: str) -> bool:
    return bool(_CODE.fullmatch(_code_of(name)))


def system_language() -> Language | None:
    # No other call gives ISO codes on Windows too, and Python 3.15 withdraws the deprecation.
    with suppress(ValueError), warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        name = locale.getdefaultlocale(("LC_ALL", "LC_MESSAGES", "LANG"))[0] or ""
        return blitz_languages().get(name.partition("_")[0])
    return None


def advice_on_language(tiles: Collection[Collection[str]], present: Language) -> str:
    """Names the languages that suit a board best. Each tile comes as all the letters that it may show."""

    def misfits(language: Language) -> int:
        return sum({*language.alphabet, *language.accents}.isdisjoint(letters) for letters in tiles)

    def folded(language: Language) -> int:
        return sum(set(language.alphabet).isdisjoint(letters) for letters in tiles)

    fewest = min(map(misfits, known_languages().values()))
    best = [one for one in known_languages().values() if misfits(one) == fewest < misfits(present)]
    if not best:
        return "Check --lang. A language file can name other tiles."
    best.sort(key=folded)
    if len(best) > _MOST_NAMED:
        return f"Give one of {' '.join(f'--lang {one.code}' for one in best)} for the board's language."
    return f"Give {' or '.join(f'--lang {one.code} for {one.name}' for one in best)}."


def tiles_in(text: str) -> list[str]:
    return [several or one for several, one in _TILE.findall(text)]


def letter_values(groups: Mapping[str, str], code: str = "en") -> dict[str, int]:
    """From {"1": "AE", "5": "[LL]"} to {"a": 1, "e": 1, "ll": 5}."""
    return {tile: int(value) for value, tiles in groups.items() for tile in tiles_in(_casing(code)(tiles))}


def list_names() -> dict[str, str]:
    """What each language's plain word list is called, where a system has one."""
    tables = _tables(_BLITZ) | _tables(_OTHERS)
    return {code: table.get("system_list", table["name"].lower()) for code, table in tables.items()}


@cache
def _tables(file_name: str) -> dict[str, Table]:
    return tomllib.loads((BUNDLED / file_name).read_text("utf-8"))


def _code_of(name: str) -> str:
    return name.replace("-", "_")


def _built_in(name: str) -> Table:
    """Empty for a language that is not known."""
    code = _code_of(name).partition("_")[0]
    if table := _tables(_BLITZ).get(code):
        letters = "".join(table["values"].values())
        tiles = letters + string.ascii_uppercase * ("A" in letters)
        return {"tiles": tiles, "drop_accents": True, "tesseract": "eng"} | table
    return _tables(_OTHERS).get(code, {})


def _from_file(key: str, path: Path) -> Language:
    table = _FILE.read(path)
    stem = path.stem.lower()
    code = table.get("extends", _code_of(stem) if is_code(stem) else _UNDETERMINED).lower()
    language = _language(key, code, {"name": path.stem} | _built_in(code), table)
    if not _built_in(code):
        language = replace(language, where_to_get=f'Name a word list in {path}, as in dictionary = "words.txt".')
    if "dictionary" not in table:
        return replace(language, word_lists=(stem, *language.word_lists))
    beside = path.parent / os.path.expanduser(table["dictionary"])
    return replace(language, word_lists=(str(beside.absolute()) if os.path.isfile(beside) else table["dictionary"],))


def _language(key: str, full_code: str, base: Table, changes: Table | None = None) -> Language:
    """The values and replacements in `changes` are added to those in `base`. Its other keys take their place."""
    code, changes = full_code.partition("_")[0], changes or {}
    table, casing = base | changes, _casing(code)
    name = table.get("name", key)

    def named_in(one: Table) -> list[str]:
        return [*letter_values(one.get("values", {}), code), *tiles_in(casing(one.get("tiles", "")))]

    def replaced_in(one: Table) -> dict[str, str]:
        return {casing(letter): casing(plain) for letter, plain in one.get("replace", {}).items()}

    replaced = {old: new for old, new in replaced_in(base).items() if old not in named_in(changes)}
    replaced |= replaced_in(changes)
    named = named_in(changes) if "tiles" in changes else named_in(base) + named_in(changes)
    tiles = [tile for tile in dict.fromkeys(named) if tile not in replaced]
    values = letter_values(base.get("values", {}), code) | letter_values(changes.get("values", {}), code)
    written = dict.fromkeys("".join([*tiles, *named_in(base), *replaced, casing(table.get("accents", ""))]))
    folding = Folding(
        keep="".join(tiles),
        replace=tuple(replaced.items()),
        drops_accents=table.get("drop_accents", False),
        is_turkic=casing.is_turkic,
        language=name,
        usual="".join(written) if "tiles" in table else "",
    )
    return Language(
        key=key,
        code=code,
        name=name,
        tiles=tuple(casing.lower(casing.written(tile)) for tile in tiles),
        values=values,
        folding=folding,
        accents="".join(letter for letter in written if letter.isalpha() and folding(letter) != letter),
        tesseract=table.get("tesseract", ""),
        word_badge=table.get("word_badge", "W"),
        submit_labels=tuple(table.get("submit", ())),
        word_lists=(full_code, code),
        where_to_get=table.get("where_to_get") or _where_to_get(code, table.get("debian")),
    )


def _casing(code: str) -> Folding:
    return Folding(drops_accents=False, is_turkic=code in _TURKIC)


def _where_to_get(code: str, package: str | None) -> str:
    install = f"On Debian or Ubuntu, run `sudo apt-get install {package}`. Elsewhere, install" if package else "Install"
    return (
        f"{install} its spelling dictionary in LibreOffice (extensions.libreoffice.org), or save a word list or a "
        f"Hunspell .dic and .aff and run `wordbot dict import {code} FILE`."
    )
