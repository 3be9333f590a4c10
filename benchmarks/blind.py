"""The baseline: it finds and reads the board as wordbot does, then sweeps through the words without looking."""

import json
import sys
import time

from bot.desktop.local import open_device
from bot.desktop.pointer import import_pyautogui
from bot.game.setup import load_setup
from bot.tracking.board.search import BoardSearch
from bot.vision.scanner import Scanner


def sweep(gui, paths, step, dwell):
    for first, *rest in paths:
        gui.mouseDown(*first, button="left")
        time.sleep(dwell)
        for index, point in enumerate(rest):
            time.sleep(step if index else 0)
            gui.moveTo(*point)
        time.sleep(dwell)
        gui.mouseUp(*rest[-1], button="left")
        time.sleep(dwell)


if __name__ == "__main__":
    setup = load_setup()
    with open_device(use_mouse=False, say=print) as device:
        reading = BoardSearch(device, Scanner(setup.rules, setup.language), setup).await_board(60, str).reading
    words = sorted(setup.solve(reading.board), key=lambda word: -word.score / len(word.path))
    paths = [[reading.centres[row][column] for row, column in word.path] for word in words]
    for step, dwell in json.loads(sys.argv[1]):
        sweep(import_pyautogui(), paths, step / 1000, dwell / 1000)
