"""Simulated annealing by whole lines, written so that it runs both compiled and as plain Python.

A refill weighs every pattern for one line against what it would do to all the crossing lines, and
draws one by heat bath. A crossing forces a word over several lines and refills each through it.
Columns are handled as the rows of the transposed grid.
"""

import math
from typing import cast

import numpy as np

from bot.pack.tables import Patterns, Scorer

_NEGLIGIBLE = 7.0  # temperatures below the best; such a pattern is never drawn
# Typed, or numba would compile every function that takes them once more for the literal.
_NO_PIN = _WHOLE = cast(int, np.int64(-1))
_REFILL, _RUIN, _CROSS = 0.25, 0.35, 0.65  # cumulative shares of the moves; the rest jostle


def compile_with_numba() -> None:
    """Replace this module's functions by machine code, which numba caches on disk."""
    from numba import njit

    for function in (_line_score, _score, _put, _pick, _refill, _rebuild, _ruin, _cross, _jostle, anneal):
        globals()[function.__name__] = njit(cache=True)(function)


def anneal(
    grid: np.ndarray,
    best: np.ndarray,
    counts: np.ndarray,
    scorer: Scorer,
    across: Patterns,
    down: Patterns,
    temperature: float,
    steps: int,
    seed: int,
) -> int:
    """Change `grid` in place, keep the best grid so far in `best`, and return that one's score."""
    np.random.seed(seed)
    score, best_score = _score(grid, scorer), _score(best, scorer)
    for _ in range(steps):
        turned = np.random.random() < 0.5
        trial = grid.T.copy() if turned else grid.copy()
        along, other = (down, across) if turned else (across, down)
        left = counts.copy()
        for letter in trial.ravel():
            left[letter] -= 1
        kind = np.random.random()
        if kind < _REFILL:
            row = np.random.randint(0, trial.shape[0])
            _refill(trial, left, scorer, along, row, _NO_PIN, temperature)
        elif kind < _RUIN:
            _ruin(trial, left, scorer, along, temperature)
        elif kind < _CROSS:
            _cross(trial, left, scorer, along, other, temperature)
        else:
            _jostle(trial, left)
        new_score = _score(trial, scorer)
        # A refill of a whole line has drawn by temperature already.
        is_drawn = kind < _REFILL and trial.shape[1] == along.cells.shape[1]
        if is_drawn or new_score - score >= temperature * math.log(np.random.random() + 1e-300):
            score = new_score
            for row in range(grid.shape[0]):
                for column in range(grid.shape[1]):
                    grid[row, column] = trial[column, row] if turned else trial[row, column]
                    if score > best_score:
                        best[row, column] = grid[row, column]
            best_score = max(best_score, score)
    return best_score


def _line_score(grid: np.ndarray, scorer: Scorer, row: int, column: int) -> int:
    """Of row `row`, or of column `column`; the other one is _WHOLE."""
    state, total = 0, 0
    for index in range(grid.shape[1] if column < 0 else grid.shape[0]):
        state = scorer.moves[state, grid[row, index] if column < 0 else grid[index, column]]
        total += int(scorer.gains[state])
    return total


def _score(grid: np.ndarray, scorer: Scorer) -> int:
    total = 0
    for row in range(grid.shape[0]):
        total += _line_score(grid, scorer, row, _WHOLE)
    for column in range(grid.shape[1]):
        total += _line_score(grid, scorer, _WHOLE, column)
    return total


def _put(grid: np.ndarray, left: np.ndarray, row: int, column: int, letter: int) -> None:
    left[grid[row, column]] += 1
    left[letter] -= 1
    grid[row, column] = letter


def _pick(patterns: Patterns, key: int, gains: np.ndarray, left: np.ndarray, temperature: float) -> int:
    """A pattern from list `key` that the bag allows, drawn by score plus crossing gains; -1 if none."""
    cells, width = patterns.cells, patterns.cells.shape[1]
    used_up, most_gain = 0, 0
    for letter in range(len(left)):
        if left[letter] <= 0:
            used_up |= 1 << letter
    for position in range(width):
        most_gain += gains[position].max()
    chosen, chosen_draw, floor = -1, -np.inf, -np.inf
    for index in patterns.members[patterns.starts[key] : patterns.starts[key + 1]]:
        if patterns.letter_sets[index] & used_up:
            continue
        value = patterns.scores[index]
        if value + most_gain < floor:
            break
        for position in range(width):
            value += gains[position, cells[index, position]]
        if value < floor:
            continue
        draw = value - temperature * math.log(-math.log(np.random.random() + 1e-300))  # Gumbel noise
        if draw > chosen_draw:
            fits = True
            for position in range(width):
                left[cells[index, position]] -= 1
                fits = fits and left[cells[index, position]] >= 0
            for position in range(width):
                left[cells[index, position]] += 1
            if fits:
                chosen, chosen_draw, floor = index, draw, draw - _NEGLIGIBLE * temperature
    return chosen


def _refill(
    grid: np.ndarray, left: np.ndarray, scorer: Scorer, patterns: Patterns, row: int, pin: int, temperature: float
) -> None:
    """Fill up to six cells of a row afresh, keeping the letter in column `pin`."""
    empty, width = len(left) - 1, patterns.cells.shape[1]
    start = np.random.randint(0, grid.shape[1] - width + 1)
    key = len(patterns.starts) - 2
    pinned = empty
    if pin != _NO_PIN:
        start, pinned = min(max(start, pin - width + 1), pin), int(grid[row, pin])
        key = (pin - start) * len(left) + pinned
    for column in range(start, start + width):
        _put(grid, left, row, column, empty)
    gains = np.zeros((width, len(left)), np.int64)
    fillers = np.full(width, empty, np.int64)
    for position in range(width):
        for letter in range(empty, -1, -1):
            if left[letter] > 0:
                grid[row, start + position] = letter
                gains[position, letter] = _line_score(grid, scorer, _WHOLE, start + position)
                if gains[position, letter] > gains[position, fillers[position]]:
                    fillers[position] = letter
        grid[row, start + position] = empty
        gains[position, empty] = gains[position, fillers[position]]  # a free cell takes its best letter

    chosen = _pick(patterns, key, gains, left, temperature)
    if chosen >= 0:
        for position in range(width):
            _put(grid, left, row, start + position, int(patterns.cells[chosen, position]))
    elif pin != _NO_PIN:
        _put(grid, left, row, pin, pinned)
    for position in range(width):
        if grid[row, start + position] == empty and left[fillers[position]] > 0:
            _put(grid, left, row, start + position, fillers[position])


def _cross(
    grid: np.ndarray, left: np.ndarray, scorer: Scorer, along: Patterns, other: Patterns, temperature: float
) -> None:
    """Force a word down a column, through a valuable cell, and refill the rows that it breaks."""
    empty, height = len(left) - 1, other.cells.shape[1]
    top, column = np.random.randint(0, grid.shape[0] - height + 1), np.random.randint(0, grid.shape[1])
    anchor = np.random.randint(0, height)
    key = anchor * len(left) + int(grid[top + anchor, column])
    count = other.starts[key + 1] - other.starts[key]
    if count == 0:
        return
    word = other.cells[other.members[other.starts[key] + int(count * np.random.random() ** 3)]]
    pins = np.full(grid.shape[0], _NO_PIN)
    broken = np.zeros(grid.shape[0], np.bool_)
    for position in range(height):
        if word[position] != empty:
            pins[top + position] = column
            broken[top + position] = word[position] != grid[top + position, column]
    for row in range(grid.shape[0]):
        for cleared in range(grid.shape[1] if broken[row] else 0):
            _put(grid, left, row, cleared, empty)
    for position in range(height):
        if word[position] != empty:
            _put(grid, left, top + position, column, int(word[position]))
    # Rows that hold a tile which the word needs must give it up.
    for row in range(grid.shape[0]):
        for held in range(grid.shape[1]):
            if held != pins[row] and left[grid[row, held]] < 0:
                _put(grid, left, row, held, empty)
                broken[row] = True
    _rebuild(grid, left, scorer, along, broken, pins, temperature)


def _rebuild(
    grid: np.ndarray,
    left: np.ndarray,
    scorer: Scorer,
    patterns: Patterns,
    broken: np.ndarray,
    pins: np.ndarray,
    temperature: float,
) -> None:
    """Clear the broken rows but for their pins, and refill them in random order."""
    rows = np.arange(grid.shape[0])
    for row in range(grid.shape[0]):
        other = np.random.randint(0, row + 1)
        rows[row], rows[other] = rows[other], rows[row]
        for column in range(grid.shape[1] if broken[row] else 0):
            if column != pins[row]:
                _put(grid, left, row, column, len(left) - 1)
    for turn in range(grid.shape[0]):
        row = int(rows[turn])
        if broken[row]:
            _refill(grid, left, scorer, patterns, row, pins[row], temperature / 2)


def _ruin(grid: np.ndarray, left: np.ndarray, scorer: Scorer, patterns: Patterns, temperature: float) -> None:
    """Refill two or three rows together, so that they can trade rare tiles; often around one column."""
    broken = np.zeros(grid.shape[0], np.bool_)
    for _ in range(3):
        broken[np.random.randint(0, grid.shape[0])] = True
    pins = np.full(grid.shape[0], _NO_PIN)
    column = np.random.randint(0, grid.shape[1])
    if _line_score(grid, scorer, _WHOLE, column) > 3 * temperature:
        for row in range(grid.shape[0]):
            if grid[row, column] != len(left) - 1:
                pins[row] = column
    _rebuild(grid, left, scorer, patterns, broken, pins, 2 * temperature)


def _jostle(grid: np.ndarray, left: np.ndarray) -> None:
    """Change one cell, or move one row to another place."""
    row, column = np.random.randint(0, grid.shape[0]), np.random.randint(0, grid.shape[1])
    if np.random.random() < 0.4:
        letter = np.random.randint(0, len(left))
        if left[letter] > 0:
            _put(grid, left, row, column, letter)
        return
    goal = np.random.randint(0, grid.shape[0])
    swap_only = np.random.random() < 0.5
    while row != goal:
        other = goal if swap_only else row + (1 if goal > row else -1)
        for column in range(grid.shape[1]):
            grid[row, column], grid[other, column] = grid[other, column], grid[row, column]
        row = other
