"""`wordbot pack` beside the contest's strategies, on seeded samples of ENABLE2K, with the same time each."""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.pack_baselines import BASELINES, Contest
from bot.game.languages import load_language
from bot.pack.bag import SCRABBLE, parse_bag
from bot.pack.puzzle import Puzzle
from tests.oracles import score_packed_grid
from tests.reference import SHARED

SAMPLES = [(1500, 0), *((5000, seed) for seed in range(8)), (15000, 0)]


def sample_words(count, seed):
    words = (SHARED / "wordlists" / "enable2k.txt").read_text().split()
    return random.Random(seed).sample([word for word in words if 3 <= len(word) <= 6], count)


def compete(sample, seconds):
    words = sample_words(*sample)
    puzzle = Puzzle.of(words, parse_bag(SCRABBLE, load_language("en").values), (6, 6))
    scores = {name: score_packed_grid(run(Contest(puzzle, seconds, 0)), words) for name, run in BASELINES.items()}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "words.txt")
        path.write_text("\n".join(words))
        command = [sys.executable, "-m", "bot", "pack", str(path), "--json", "--seed", "0", "--seconds", str(seconds)]
        start = time.monotonic()
        result = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        took = time.monotonic() - start
    assert result["score"] == score_packed_grid(result["rows"], words)
    return scores | {"pack": result["score"]}, took


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--jobs", type=int, default=1, help="samples at a time; each takes one core")
    options = parser.parse_args()
    gains = []
    with ProcessPoolExecutor(options.jobs) as pool:
        results = pool.map(partial(compete, seconds=options.seconds), SAMPLES)
        for (count, seed), (scores, took) in zip(SAMPLES, results, strict=True):
            gain = scores["pack"] / scores["best rows"] - 1
            gains += [gain] * (count == 5000)
            print(f"{count} words, seed {seed}: {scores}, {gain:+.1%} on best rows, took {took:.1f} s", flush=True)
    print(f"mean gain on 5,000 words: {statistics.mean(gains):+.1%}")
