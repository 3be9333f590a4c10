"""What becomes of a board after a word that uses its tiles up."""

from bot.game.board import Board

_LETTERS = "eeeeaaaiiooutttnnrrssllcdmpbghfwyk"


class Refill:
    def __init__(self, traits, board, path, at, rng):
        self.traits, self.began, (rows, columns) = traits, at, board.size
        emptied = [
            ["" if (row, column) in path else board[row, column] for row in range(rows)] for column in range(columns)
        ]
        lines, self.drops = [], {}
        for column, line in enumerate(emptied):
            if traits.changes == "replace":
                lines.append([text or rng.choice(_LETTERS) for text in line])
                continue
            left = [(row, text) for row, text in enumerate(line) if text]
            new = [
                (-n, rng.choice(_LETTERS) if traits.changes == "fall" else "") for n in range(rows - len(left), 0, -1)
            ]
            lines.append([text for _, text in new + left])
            self.drops |= {(row, column): row - origin for row, (origin, _) in enumerate(new + left)}
        if traits.changes == "drain":
            lines.sort(key=lambda line: not any(line))  # emptied columns close up
        self.emptied, self.board = (Board(tuple(zip(*one, strict=True))) for one in (emptied, lines))

    def at(self, time):
        """The board, the drops, and whether it has settled."""
        falling = time - self.began - self.traits.falls_after
        if falling < 0:
            return self.emptied, (), False
        if falling >= self.traits.falls_for or not self.drops:
            return self.board, (), True
        to_go = 1 - (falling / self.traits.falls_for) ** 2
        return self.board, tuple((cell, rows * to_go) for cell, rows in self.drops.items()), False
