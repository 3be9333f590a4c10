"""Which game a board is from, by how well it has the look that each game's file gives."""

from collections.abc import Sequence

import numpy as np

from bot.game.rules import Look
from bot.vision.corners.evidence import is_among
from bot.vision.corners.meaning import Meaning

# What each sign adds where the board has it, and where it plainly has another.
_SIZE, _VALUE_CORNER, _TABLE, _BADGES, _COLOURS = (1, -1), (2, -3), (1, -2), (2, -3), (1, 0)
_NO_VALUES = -1  # they may just be too small to see
_LIKELY, _SURE = 3, 5  # points; a game with fewer signs needs all that it has


def tell_game(meanings: Sequence[Meaning], default: Meaning) -> tuple[list[Meaning], bool]:
    """Those that it may be, the likeliest first, and whether that is sure."""
    scored = [(*_points(one, one.rules.look), one) for one in meanings if one.rules.look]
    fitting = [entry for entry in scored if entry[0] >= min(_LIKELY, max(entry[1], _LIKELY - 1))]
    if not fitting:
        return [default, *meanings], False
    best, most, _ = max(fitting, key=lambda entry: entry[0])
    # Among equals the default stands, and otherwise the game whose badges fit best.
    equals = sorted(
        (one for points, _, one in fitting if points == best),
        key=lambda one: (one.rules.key != default.rules.key, -sum(b.fit for own in one.badges.values() for b in own)),
    )
    return equals, len(equals) == 1 and best >= min(_SURE, most)


def _points(meaning: Meaning, look: Look) -> tuple[int, int]:
    """The board's, and the most that the game could get."""
    evidence, rules = meaning.evidence, meaning.rules
    face = np.median([text.face for text in evidence.cut.texts.values()], axis=0)
    colours = [
        is_among(seen, known) for seen, known in ((evidence.background, look.backgrounds), (face, look.tiles)) if known
    ]
    corners = {disc.corner for own in evidence.discs.values() for disc in own}
    has_own_badges = len(meaning.not_understood) < len(meaning.badges) / 2 and corners <= {
        *(look.badge_corners or corners)
    }
    follows_table = any(language.code in rules.values or not rules.values for language in meaning.misfits)
    signs = [  # whether the game has it, whether the board can tell, and whether they agree
        (_SIZE, look.size, look.size, look.size == evidence.cut.layout.size),
        (_VALUE_CORNER, look.value_corner, evidence.value_corner, look.value_corner == evidence.value_corner),
        (_TABLE, look.value_corner, meaning.has_values and (follows_table or not rules.printed_values), follows_table),
        (_BADGES, rules.badges, meaning.badges, has_own_badges),
        (_COLOURS, colours, colours, all(colours)),
    ]
    points = sum(weights[not agrees] for weights, _, can_tell, agrees in signs if can_tell)
    lacks_values = bool(look.value_corner) and not evidence.value_corner
    return points + _NO_VALUES * lacks_values, sum(weights[0] for weights, has_it, _, _ in signs if has_it)
