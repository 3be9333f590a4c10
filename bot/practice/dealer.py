"""Boards from a seed, picked to be worth playing."""

import random
from dataclasses import replace

from bot.game.board import Board
from bot.game.setup import Setup

_USUAL_WORDS = 190  # on a real 4x4 board
_SPREAD = 1.45
_MOST_TRIES = 300
_VOWEL_WEIGHTS = {"e": 1.6, "a": 1.2, "u": 0.5}


def deal(setup: Setup, seed: int, size: tuple[int, int]) -> Board:
    rng = random.Random(seed)
    rows, columns = size
    letters = list(setup.language.values)
    weights = [_VOWEL_WEIGHTS.get(letter, 1) / value**1.2 for letter, value in setup.language.values.items()]
    # Without the user's edits, so that adding a word does not change what a seed deals.
    judge = replace(setup, dictionary=replace(setup.dictionary, tries=setup.dictionary.tries[:1], removed=frozenset()))
    target = _USUAL_WORDS * (rows * columns / 16) ** 1.6
    tried = []
    for _ in range(_MOST_TRIES):
        board = Board(tuple(tuple(rng.choices(letters, weights, k=columns)) for _ in range(rows)))
        ratio = max(len(judge.solve(board)), 1) / target
        tried.append((max(ratio, 1 / ratio), board))
        if tried[-1][0] < _SPREAD:
            break
    board = min(tried, key=lambda entry: entry[0])[1]
    badges = [bonus for bonus, badge in setup.rules.badges.items() if badge.colour]
    cells = rng.sample([cell for cell, _ in board.tiles()], rng.randint(3, 7) if badges else 0)
    return Board(board.rows, {cell: rng.choice(badges) for cell in cells})
