"""A board as the pages draw it."""

from bot.game.board import Board
from bot.game.setup import Setup
from bot.web.site import Json


def tiles_json(board: Board, setup: Setup) -> list[Json]:
    values = setup.rules.tile_values(board, setup.language)
    return [
        {
            "cell": cell,
            "text": text,
            "value": values[cell[0]][cell[1]],
            "badges": [badge_json(bonus, setup) for bonus in board.bonuses.get(cell, "").split("+") if bonus],
            "gem": cell in board.gems,
        }
        for cell, text in board.tiles()
    ]


def badge_json(bonus: str, setup: Setup) -> Json:
    badge = setup.rules.badges[bonus]
    return {"bonus": bonus, "label": setup.language.badge_label(badge.labels[0]), "colour": badge.colour}
