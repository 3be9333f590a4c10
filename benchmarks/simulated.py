"""Seeded simulated games with whole boards and the rules' clocks, scored by what each game received."""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from statistics import mean

import cv2

from tests.simulated.machine import play_seed


def measure(seed):
    cv2.setNumThreads(1)
    played = play_seed(seed, words=None)
    return {
        "seed": seed,
        "share": played.share,
        "had_time": played.had_time,
        "strays": len(played.strays),
        "on_their_way": sum(on != "tile" for _, on, _ in played.page.presses) - len(played.strays),
        "confirmed": len(played.report.confirmed),
        "falsely": len(played.falsely_confirmed),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=6000, help="lower seeds were used in tuning")
    parser.add_argument("--games", type=int, default=300)
    options = parser.parse_args()
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        games = list(pool.map(measure, range(options.first, options.first + options.games)))
    fair = [game for game in games if game["had_time"]]
    misses = {game["seed"]: f"{game['share']:.1%}" for game in fair if game["share"] < 0.99}
    print(f"{len(fair)} of {len(games)} had the time: mean {mean(game['share'] for game in fair):.2%}, {misses=}")
    for key in ("strays", "on_their_way", "confirmed", "falsely"):
        seeds = [game["seed"] for game in games if game[key]]
        print(f"{key}: {sum(game[key] for game in games)} in {len(seeds)} games, such as {seeds[:3]}")
