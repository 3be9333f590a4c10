"""Read only those tiles of a known board that have changed."""

from dataclasses import replace

from bot.game.board import Board, Cell
from bot.vision.finding.decoys import OFF_CENTRE
from bot.vision.reader import BoardReader, Reading
from calibration.layout import Pixels

_STEADY_TILES = 6  # read with them, to give the line of text and its letter case
_ODD = 0.1  # the share of them that may show something other than a letter


def read_changes(reader: BoardReader, frame: Pixels, known: Reading, cells: frozenset[Cell]) -> Reading | None:
    """None if the letters are the same, or if something else is drawn there. An emptied place has the text ""."""
    layout = known.layout
    steady = [cell for cell, _ in known.board.tiles() if cell not in cells][:_STEADY_TILES]
    cut = reader.cut(frame, layout.only({*cells, *steady}))
    empty = {cell for cell in cells if not cut.marks[cell]}
    plain = {cell for cell in cut.lettered if max(map(abs, cut.texts[cell].offset)) < OFF_CENTRE}
    is_same = all("".join(mark.best for mark in cut.marks[cell]) == known.board[cell] for cell in cells)
    if is_same or len(cells - empty - plain) > _ODD * len(cells):
        return None
    seen = reader.read_cut(frame, cut)
    rows = tuple(
        tuple((seen if (row, column) in cells else known).board[row, column] for column in range(layout.columns))
        for row in range(layout.rows)
    )
    kept = known.board.moved(rows, {cell: cell for cell in layout.places() if cell not in cells})
    new = seen.board.moved(rows, {cell: cell for cell in cells - empty})
    return replace(
        known,
        board=Board(rows, {**kept.bonuses, **new.bonuses}, {**kept.values, **new.values}, kept.gems | new.gems),
        doubtful=(known.doubtful - cells) | (seen.doubtful & cells - empty),
        unclear=(known.unclear - cells) | (seen.unclear & cells - empty),
        hints=(),
        texts=known.texts | seen.texts,
    )
