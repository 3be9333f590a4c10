"""How many rendered screens are read wholly right, beside a strip of raw crops; and the time a frame."""

import argparse
import random
import statistics
import string
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import cv2
import numpy as np

from bot.game.setup import load_setup
from bot.vision.letters import tesseract
from bot.vision.scanner import Scanner
from calibration.layout import cut_square
from tests.rendering import Look, draw_board, random_board, random_case
from tests.screens import desktop, varied_case

# Debian: fonts-dejavu fonts-liberation fonts-open-sans fonts-roboto-unhinted fonts-freefont-ttf
# fonts-urw-base35 fonts-cabin fonts-cantarell fonts-karla fonts-clear-sans fonts-crosextra-carlito
TUNING_FONTS = [
    *("DejaVuSans-Bold.ttf", "LiberationSerif-Bold.ttf", "OpenSans-Regular.ttf", "Roboto-Bold.ttf"),
    *("URWGothic-Demi.otf", "FreeSans.ttf", "NimbusMonoPS-Bold.otf", "Cabin-SemiBold.otf"),
]
# Not in the shape atlas, and left out (--tuning) whenever the reader is adjusted.
HELD_OUT_FONTS = ["ClearSans-Medium.ttf", "Cantarell-Bold.otf", "Karla-Medium.otf", "Carlito-Bold.ttf", "P052-Bold.otf"]
COUNTS = {"boards": 300, "desktops": 360, "no game": 200}


def new_reader():
    return Scanner.for_setup(load_setup(None))


def read_raw_crops(frame, layout):
    """The baseline. It is handed the true tile centres."""
    crops = [cut_square(frame, layout.centre(cell), 0.7 * layout.tile, 56) for cell in layout.cells()]
    characters = tesseract.read_line(np.hstack(crops), "eng", string.ascii_uppercase)
    return "".join(character.text for character in characters).lower()


def judge(part, fonts, seed):
    """The names of the tallies that the seed's picture counts in."""
    cv2.setNumThreads(1)
    if part == "no game":
        return [(part, "taken for a board" if new_reader().find(np.asarray(desktop(seed))) else "passed over")]
    board, *kind, look, image, layout = (varied_case if part == "desktops" else random_case)(seed, fonts)
    reading = new_reader().find(frame := np.asarray(image))
    if (
        reading
        and (reading.board.rows, reading.board.bonuses) == (board.rows, board.bonuses)
        and reading.layout.overlays(layout)
    ):
        verdict = "right, with a doubt" if reading.doubts else "right"
    else:
        verdict = "not found" if not reading else "wrong, flagged" if is_flagged(reading, board, layout) else "SILENT"
        print(f"{part} {seed} {kind}: {verdict}, {reading and reading.board.size} for {board.size}, {look}", flush=True)
    groups = part, f"{part}, {'held-out' if look.font in HELD_OUT_FONTS else 'tuning'} fonts"
    is_raw_right = part == "boards" and read_raw_crops(frame, layout) == "".join(text for _, text in board.tiles())
    return [(group, name) for group in groups for name in [verdict] + ["raw crops right"] * is_raw_right]


def is_flagged(reading, board, layout):
    """Whether no tile is left out, and each that is wrong or no part of the board is doubtful."""
    steps = np.subtract(reading.layout.first, layout.first) / layout.pitch
    left, top = steps.round().astype(int).tolist()
    seen = {(row + top, column + left): text for (row, column), text in reading.board.tiles()}
    doubtful = {(row + top, column + left) for row, column in reading.doubtful}
    return {cell for cell, _ in set(seen.items()) ^ set(board.tiles())} <= doubtful != set()


def accuracy(part, seeds, fonts):
    with ProcessPoolExecutor() as pool:
        tally = Counter(name for names in pool.map(partial(judge, part, fonts), seeds) for name in names)
    for group in sorted({group for group, _ in tally}):
        print(f"{group}: { ({name: count for (own, name), count in tally.items() if own == group}) }", flush=True)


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
    parser.add_argument("parts", nargs="*", default=[*COUNTS, "speed"], help=f"of {[*COUNTS, 'speed']}")
    parser.add_argument("--count", type=int, help="pictures in each part")
    parser.add_argument("--tuning", type=int, metavar="SEED", help="other seeds, and no held-out fonts")
    options = parser.parse_args()
    first, fonts = (
        (700_000, TUNING_FONTS + HELD_OUT_FONTS) if options.tuning is None else (options.tuning, TUNING_FONTS)
    )
    for part in options.parts:
        speed() if part == "speed" else accuracy(part, range(first, first + (options.count or COUNTS[part])), fonts)
