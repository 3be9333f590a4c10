"""The ten best SpellCast words with up to three swaps, beside another solver if its program is given."""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import time
from statistics import mean

from tests.reference import SHARED, screenshots

WORD_LIST = SHARED / "wordlists" / "enable2k.txt"
POSTFIXES = {"2W": "$", "2L": "+", "3L": "*"}  # as Woidly/spellcast-solver takes a board
LETTERS = "eeeeaaaiiioootttnnrrssldcugpmhbyfvkw"


def boards():
    """The real ones, and then seeded ones with their badges in far corners, which is the hardest."""
    real = [
        (label["rows"], label["bonuses"]) for label in screenshots() if label["game"] == "spellcast" and label["rows"]
    ]
    rng = random.Random(0)
    made = [([rng.choices(LETTERS, k=5) for _ in range(5)], {"0,4": "2W", "4,0": "3L"}) for _ in range(10 - len(real))]
    return real + made


def timed(*command):
    began = time.perf_counter()
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    )
    return time.perf_counter() - began, json.loads(done.stdout) if done.stdout else done.stderr


def ours(rows, bonuses, swaps, *flags):
    marks = [f"--bonus={cell}={bonus}" for cell, bonus in bonuses.items()]
    board = " ".join(map("".join, rows))
    return timed(sys.executable, "-m", "bot", "solve", board, *marks, "--swaps", swaps, "--top", 10, "--json", *flags)


def theirs(program, rows, bonuses, swaps):
    tiles = (
        tile + POSTFIXES.get(bonuses.get(f"{r},{c}"), "") for r, row in enumerate(rows) for c, tile in enumerate(row)
    )
    return timed(program, "-d", WORD_LIST.name, "-b", "".join(tiles), "-s", swaps, "-c", 10, "-f", "json")


def scores(result):
    return sorted(word["score"] for word in result["words"])


def compare(program):
    flags = "--game", "spellcast", "--dictionary", WORD_LIST
    ours(*boards()[0], 1, *flags)  # each compiles its word list on the first run
    if program:
        theirs(program, *boards()[0], 0)
    for swaps in (1, 2, 3):
        own = [ours(*board, swaps, *flags) for board in boards()]
        line = f"{swaps} swaps: {mean(one[0] for one in own):.2f} s (at most {max(one[0] for one in own):.2f})"
        if program:
            other = [theirs(program, *board, swaps) for board in boards()]
            ratios = [one[0] / rival[0] for one, rival in zip(own, other, strict=True)]
            same = sum(scores(one[1]) == scores(rival[1]) for one, rival in zip(own, other, strict=True))
            line += f", the other {mean(one[0] for one in other):.2f} s; {same} of 10 agree"
            line += f"; ratio {mean(ratios):.2f} (at most {max(ratios):.2f})"
        print(line, flush=True)


def extremes():
    rng = random.Random(1)
    large, badges = (
        [rng.choices(LETTERS, k=10) for _ in range(10)],
        {"0,3": "2W", "3,0": "3L", "1,1": "3W", "2,2": "2L"},
    )
    scattered = [[tile if rng.random() > 0.16 else "?" for tile in row] for row in large]
    for name, rows, swaps in (
        ("10x10, 3 swaps", large, 3),
        ("16 blanks", ["????"] * 4, 0),
        ("10x10, some blanks", scattered, 0),
    ):
        seconds, result = ours(rows, badges, swaps)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
        verdict = "refused" if isinstance(result, str) else "answered"
        print(f"{name}: {verdict} in {seconds:.1f} s, {peak} MB at most so far")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--other", help=f"the program of Woidly/spellcast-solver, with {WORD_LIST.name} in the current folder"
    )
    other = parser.parse_args().other
    extremes()
    compare(other)
