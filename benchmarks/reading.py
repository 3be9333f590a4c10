"""How many rendered boards are read wholly right, beside a strip of raw crops; and the time a frame."""

import argparse
import random
import statistics
import string
import time
from collections import Counter

import numpy as np

from bot.game.gamefile import load_rules
from bot.game.languages import load_language
from bot.vision import tesseract
from bot.vision.reader import BoardReader
from calibration.layout import cut_square
from tests.rendering import Look, draw_board, random_board, random_case

# Debian: fonts-dejavu fonts-liberation fonts-open-sans fonts-roboto-unhinted fonts-freefont-ttf
# fonts-urw-base35 fonts-cabin fonts-cantarell fonts-karla fonts-clear-sans fonts-crosextra-carlito
TUNING_FONTS = [
    *("DejaVuSans-Bold.ttf", "LiberationSerif-Bold.ttf", "OpenSans-Regular.ttf", "Roboto-Bold.ttf"),
    *("URWGothic-Demi.otf", "FreeSans.ttf", "NimbusMonoPS-Bold.otf", "Cabin-SemiBold.otf"),
]
# Not in the shape atlas, and left out (--tuning) whenever the reader is adjusted.
HELD_OUT_FONTS = ["ClearSans-Medium.ttf", "Cantarell-Bold.otf", "Karla-Medium.otf", "Carlito-Bold.ttf", "P052-Bold.otf"]


def new_reader():
    return BoardReader(load_rules("wordblitz"), load_language("en"))


def read_raw_crops(frame, layout):
    """The baseline. It is handed the true tile centres."""
    crops = [cut_square(frame, layout.centre(cell), 0.7 * layout.tile, 56) for cell in layout.cells()]
    characters = tesseract.read_line(np.hstack(crops), "eng", string.ascii_uppercase)
    return "".join(character.text for character in characters).lower()


def accuracy(seeds, fonts, with_baseline):
    tallies = {"tuning fonts": Counter(), "held-out fonts": Counter()}
    for seed in seeds:
        board, look, image, layout = random_case(seed, fonts)
        frame = np.asarray(image)
        reading = new_reader().find(frame)
        tally = tallies["held-out fonts" if look.font in HELD_OUT_FONTS else "tuning fonts"]
        tally["boards"] += 1
        if with_baseline:
            tally["raw crops right"] += read_raw_crops(frame, layout) == "".join(text for _, text in board.tiles())
        if reading and reading.board == board:
            tally["right"] += 1
            tally["right, with a doubt"] += bool(reading.doubtful)
        elif reading and reading.board.size == board.size:
            wrong = {cell: (board[cell], reading.board[cell]) for cell in layout.places()}
            wrong = {cell: pair for cell, pair in wrong.items() if pair[0] != pair[1]}
            tally["wrong, in silence" if wrong.keys() - reading.doubtful or not wrong else "wrong, flagged"] += 1
            print(f"seed {seed}: {wrong} doubts {set(reading.doubtful)} {reading.board.bonuses} {look}")
        else:
            tally["wrong size" if reading else "not found"] += 1
            print(f"seed {seed}: {reading and reading.board.size} for {board.size} {look}")
    for name, tally in (tallies | {"all": sum(tallies.values(), Counter())}).items():
        print(f"{name}: {dict(tally)}")


def speed():
    for name, screen, tile in (("1080p", (1920, 1080), 85), ("4K", (3840, 2160), 170)):
        ours, raw = [], []
        for seed in range(12):
            look = Look(tile=tile, screen=screen, background="desktop")
            image, layout = draw_board(random_board(random.Random(seed)), look, seed)
            frame, reader = np.asarray(image), new_reader()
            start = time.perf_counter()
            assert reader.find(frame)
            middle = time.perf_counter()
            read_raw_crops(frame, layout)
            ours.append(middle - start)
            raw.append(time.perf_counter() - middle)
        found, baseline = statistics.median(ours), statistics.median(raw)
        print(f"{name}: {found:.2f} s to find and read, {found / baseline:.1f}x one raw-crop call")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=600)
    parser.add_argument("--tuning", type=int, metavar="SEED", help="other seeds, and no held-out fonts")
    options = parser.parse_args()
    if options.tuning is None:
        accuracy(range(200_000, 200_000 + options.boards), TUNING_FONTS + HELD_OUT_FONTS, with_baseline=True)
        speed()
    else:
        accuracy(range(options.tuning, options.tuning + options.boards), TUNING_FONTS, with_baseline=False)
