"""The contest's strategies for `wordbot pack`, in plain Python. Each returns its best grid in the time given."""

import heapq
import random
import time
from collections import Counter
from functools import lru_cache
from itertools import permutations

SIDE = 6
BLANK = "." * SIDE


class Contest:
    def __init__(self, puzzle, seconds, seed):
        self.bag, self.rng, self.end = puzzle.bag, random.Random(seed), time.monotonic() + seconds
        spans = [slice(start, end) for start in range(SIDE) for end in range(start + 3, SIDE + 1)]
        self.line = lru_cache(2**21)(lambda line: sum(puzzle.scores.get(line[span], 0) for span in spans))
        lines = (("." * start + word).ljust(SIDE, ".") for word in puzzle.scores for start in range(7 - len(word)))
        self.rows = sorted(lines, key=self.line, reverse=True)  # valued with their inner words
        self.needs = {row: tuple(Counter(row.replace(".", "")).items()) for row in self.rows}

    def running(self):
        return time.monotonic() < self.end

    def score(self, grid):
        return sum(map(self.line, grid)) + sum(map(self.line, transposed(grid)))

    def left(self, grid):
        return self.bag.counts - Counter("".join(grid))

    def fitting(self, rows, left):
        return (row for row in rows if all(left[letter] >= count for letter, count in self.needs[row]))

    def greedy_rows(self, grid=(), skip=0.0):
        grid = list(grid)
        while len(grid) < SIDE:
            options = self.fitting(self.rows, self.left(grid))
            grid.append(next((row for row in options if self.rng.random() >= skip), BLANK))
        return grid

    def best_order(self, grid):
        return list(max(permutations(grid), key=self.score))


def transposed(grid):
    return list(map("".join, zip(*grid, strict=True)))


def best_rows(contest):
    return contest.best_order(contest.greedy_rows())


def column_first(contest):
    """Each strong word in each column, then the best rows through it."""
    through = {}
    for row in contest.rows:
        for position, letter in enumerate(row):
            through.setdefault((position, letter), []).append(row)
    best = [BLANK] * SIDE
    while contest.running():
        word = contest.rows[int(len(contest.rows) * contest.rng.random() ** 4)]
        column = contest.rng.randrange(SIDE)
        grid = [("." * column + letter).ljust(SIDE, ".") for letter in word]
        for index in contest.rng.sample(range(SIDE), SIDE):
            options = contest.rows if word[index] == "." else through.get((column, word[index]), [])
            grid[index] = next(contest.fitting(options, contest.left(grid[:index] + grid[index + 1 :])), grid[index])
        best = max(best, grid, key=contest.score)
    return best


def greedy_restarts(contest):
    """Words from the best down, each where it adds the most, skipping some at random."""
    best = [BLANK] * SIDE
    while contest.running():
        grid, skip = [BLANK] * SIDE, contest.rng.uniform(0.1, 0.7)
        for row in contest.rows[:1500]:
            if "." not in "".join(grid) or not contest.running():
                break
            if contest.rng.random() > skip:
                grid = max([grid, *_placements(contest, grid, row)], key=contest.score)
        best = max(best, grid, key=contest.score)
    return best


def _placements(contest, grid, row):
    for lines in (grid, transposed(grid)):
        for index, line in enumerate(lines):
            if all("." in (old, new) or old == new for old, new in zip(line, row, strict=True)):
                merged = "".join(old if new == "." else new for old, new in zip(line, row, strict=True))
                placed = [*lines[:index], merged, *lines[index + 1 :]]
                if contest.bag.holds("".join(placed).replace(".", "")):
                    yield placed


def beam(contest):
    """Row by row, with a beam that doubles while there is time."""
    best, width = [BLANK] * SIDE, 8
    while True:
        grids = [()]
        for depth in range(SIDE):
            grown = []
            for grid in grids:
                if not contest.running():
                    return best
                options = zip(contest.fitting(contest.rows, contest.left(grid)), range(150), strict=False)
                grown += [(*grid, row) for row, _ in options] or [(*grid, BLANK)]
            padding = (BLANK,) * (SIDE - depth - 1)
            grids = heapq.nlargest(width, grown, key=lambda grid, padding=padding: contest.score(grid + padding))
        best, width = max(best, list(grids[0]), key=contest.score), 2 * width


def genetic(contest):
    """Children take rows from two parents; mutation drops rows, which are refilled, and swaps two."""
    rng = contest.rng
    population = [contest.greedy_rows(skip=0.7) for _ in range(60)]
    while contest.running():
        children = []
        for _ in range(60):
            child = []
            for pair in zip(*rng.sample(population, 2), strict=True):
                row = rng.choice(pair)
                if rng.random() > 0.15 and contest.bag.holds("".join([*child, row]).replace(".", "")):
                    child.append(row)
            child = contest.greedy_rows(child, skip=rng.uniform(0.3, 0.95))
            one, other = rng.randrange(SIDE), rng.randrange(SIDE)
            child[one], child[other] = child[other], child[one]
            children.append(child)
        population = heapq.nlargest(60, sorted(set(map(tuple, population + children))), key=contest.score)
    return contest.best_order(population[0])


BASELINES = {
    "best rows": best_rows,
    "column first": column_first,
    "greedy": greedy_restarts,
    "beam": beam,
    "genetic": genetic,
}
