"""The compiled trie and solver beside a textbook nested-dict trie and marisa-trie."""

import gc
import random
import statistics
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import marisa_trie

from bot.game.board import Board, neighbours
from bot.game.gamefile import load_rules
from bot.game.languages import load_language
from bot.game.rules import factors
from bot.game.solver import solve
from dictionaries.dictionary import Dictionary
from dictionaries.library import Library
from dictionaries.trie import compile_trie
from dictionaries.wordfile import ListFile
from tests.reference import SHARED, daily_boards

RULES, ENGLISH = load_rules("wordblitz"), load_language("en")


def textbook_trie(path: Path) -> dict[str, Any]:
    root: dict[str, Any] = {}
    for word in path.read_text().split():
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node["$"] = word
    return root


def baseline_solve(board: Board, root: Any) -> list[tuple[str, int]]:
    """Depth-first search with running scores, over nested dicts or a marisa trie."""
    near, tiles, length_points = neighbours(board.size), dict(board.tiles()), RULES.length_points
    worth = {}
    for cell, letter in tiles.items():
        letter_factor, word_factor = factors(board.bonuses.get(cell))
        worth[cell] = ENGLISH.values[letter] * letter_factor, word_factor
    best: dict[str, Any] = {}

    def walk_dicts(cell: Any, node: Any, path: Any, points: int, times: int) -> None:
        value, factor = worth[cell]
        points, times = points + value, times * factor
        if "$" in node:
            word = node["$"]
            score = points * times + length_points[len(word)]
            if word not in best or score > best[word][0]:
                best[word] = score, path
        for other in near[cell]:
            child = node.get(tiles[other])
            if child is not None and other not in path:
                walk_dicts(other, child, (*path, other), points, times)

    def walk_marisa(cell: Any, word: str, path: Any, points: int, times: int) -> None:
        value, factor = worth[cell]
        points, times = points + value, times * factor
        if word in root:
            score = points * times + length_points[len(word)]
            if word not in best or score > best[word][0]:
                best[word] = score, path
        for other in near[cell]:
            if other not in path and next(root.iterkeys(word + tiles[other]), None):
                walk_marisa(other, word + tiles[other], (*path, other), points, times)

    for cell, letter in tiles.items():
        if isinstance(root, dict):
            walk_dicts(cell, root[letter], (cell,), 0, 1)
        else:
            walk_marisa(cell, letter, (cell,), 0, 1)
    return sorted(((word, found[0]) for word, found in best.items()), key=lambda w: (-w[1], w[0]))


def seconds(job: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def peak_megabytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def compare(folder: Path) -> list[str]:
    library = Library(folder, folder, {})
    open_default = partial(library.open, "en", ENGLISH.folding)
    words = sorted(word for word in library.words("en", ENGLISH.folding) if len(word) >= RULES.min_length)
    print(f"compile the default list: {seconds(partial(compile_trie, words), 1):.1f} s")
    print(f"compiled size: {library.sources()['en'].path.stat().st_size / 1e6:.2f} MB")
    enable = ListFile.read(SHARED / "wordlists" / "enable2k.txt").parse().words
    print(f"compiled size of ENABLE2K: {len(compile_trie(enable)) / 1e6:.2f} MB")
    plain, saved = folder / "words.list", str(folder / "words.marisa")
    plain.write_text("\n".join(words))
    marisa_trie.Trie(words).save(saved)
    boards = [board for board, _ in daily_boards()]

    openers = {
        "wordbot": lambda: partial(solve, dictionary=open_default(), rules=RULES, language=ENGLISH),
        "textbook": lambda: partial(baseline_solve, root=textbook_trie(plain)),
        "marisa-trie": lambda: partial(baseline_solve, root=marisa_trie.Trie().mmap(saved)),
    }
    cold = {name: seconds(lambda o=opener: o()(boards[0]), 3) for name, opener in openers.items()}
    solvers = {name: opener() for name, opener in openers.items()}
    gc.freeze()  # or every solver would pay for collections over the textbook's dicts
    warm: dict[str, list[float]] = {name: [] for name in solvers}
    for board in boards:
        assert [word[:2] for word in solvers["wordbot"](board)] == solvers["textbook"](board)
        for name, solver in solvers.items():
            warm[name].append(seconds(partial(solver, board)))
    for name, times in warm.items():
        print(
            f"{name:12} open and solve {cold[name] * 1e3:7.1f} ms ({cold['textbook'] / cold[name]:5.1f}x)   "
            f"warm {statistics.mean(times) * 1e3:5.2f} ms ({sum(warm['textbook']) / sum(times):.2f}x)"
        )
    return words


def growth(words: list[str]) -> None:
    rng = random.Random(0)
    tenth, whole = rng.sample(words, len(words) // 10), Dictionary.of_words(words)
    letters = "".join(tenth)

    def solving(rows: int, columns: int) -> Callable[[], object]:
        boards = [Board(tuple(tuple(rng.choices(letters, k=columns)) for _ in range(rows))) for _ in range(3)]
        return lambda: [len(solve(board, whole, RULES, ENGLISH)) for board in boards]

    cases = {
        "words": (partial(compile_trie, tenth), partial(compile_trie, words)),
        "tiles": (solving(10, 25), solving(50, 50)),
    }
    for name, (small, large) in cases.items():
        print(
            f"ten times the {name}: time x{seconds(large, 2) / seconds(small, 2):.1f}, "
            f"memory x{peak_megabytes(large) / peak_megabytes(small):.1f}"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        growth(compare(Path(scratch)))
