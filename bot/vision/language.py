"""Which language a board is in, by its letters, the values printed beside them and its badges' text."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from bot.game.gamefile import game_names, load_rules
from bot.game.languages import Language, all_languages, load_language, system_language
from bot.game.rules import Rules, factors
from bot.vision.badges import SeenBadge
from bot.vision.cut import Cut
from bot.vision.marks import GOOD_FIT
from bot.vision.shapes import likeness
from bot.vision.values import value_fits
from calibration.layout import Cell, Pixels

_Name = TypeVar("_Name")
_SAMPLE = 36  # tiles, at most
_NUMBERED = 0.7  # of the tiles
_AS_LIKELY = 0.035  # in likeness, and more for a mark that is like nothing known


@dataclass(frozen=True)
class _Tile:
    letters: set[str]  # that it may show
    values: set[int]  # that its letter may have

    def fits(self, language: Language, values: Mapping[str, int]) -> bool:
        return any(values.get(letter, 1) in self.values for letter in self.letters.intersection(language.alphabet))


def tell_language(
    frame: Pixels, cut: Cut, badges: Mapping[Cell, SeenBadge], rules: Rules, last_played: Language
) -> tuple[Language, str]:
    """The language, and what to tell the user. It is English unless every tile fits another."""
    english = load_language()
    cells = sorted(cut.singles)[:_SAMPLE] if rules.letters_count else []
    tiles = [tile for cell in cells if (tile := _read_tile(frame, cut, cell, badges.get(cell)))]
    if len(tiles) < _NUMBERED * min(len(cut.marks), _SAMPLE):
        return english, ""
    tables = [(one, rules.values.get(one.code, one.values)) for one in all_languages().values()] + _other_games()
    codes = {language.code for language, values in tables if all(tile.fits(language, values) for tile in tiles)}
    codes = codes & {badge.language.code for badge in badges.values() if badge.language} or codes
    fitting = [language for code, language in all_languages().items() if code in codes]
    if not fitting:
        return english, "Unsure of the language: the tiles' values fit none known. Taking English; --lang sets another."
    chosen = next(one for one in (last_played, english, system_language(), *fitting) if one in fitting)
    if len(fitting) == 1:
        return chosen, "" if chosen is english else f"The tiles show that this board is {chosen.name}."
    others = " or ".join(f"--lang {one.code} for {one.name}" for one in fitting if one is not chosen)
    return chosen, f"Unsure of the language: the tiles fit several. Taking {chosen.name}; give {others}."


def _read_tile(frame: Pixels, cut: Cut, cell: Cell, badge: SeenBadge | None) -> _Tile | None:
    fits = value_fits(frame, cut.layout, cell, cut.texts[cell])
    if not fits:
        return None
    shapes = {name: fit for name, fit in likeness(cut.marks[cell][0].glyph.ink).items() if name.isalpha()}
    printed = _likely(fits)
    # Some versions of the game print a badged letter's value already multiplied.
    factor = factors(badge.bonus if badge else None)[0]
    values = printed | {value // factor for value in printed if not value % factor}
    return _Tile({name.lower() for name in _likely(shapes)}, values)


def _likely(fits: Mapping[_Name, float]) -> set[_Name]:
    best = max(fits.values())
    return {name for name, fit in fits.items() if fit > best - _AS_LIKELY - max(GOOD_FIT - best, 0)}


@cache
def _other_games() -> list[tuple[Language, Mapping[str, int]]]:
    """Their values must not be taken for those of another language."""
    return [(load_language(code), table) for name in game_names() for code, table in load_rules(name).values.items()]
