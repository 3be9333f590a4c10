"""Baseline bots that drag without looking. They are handed the words, the tile centres and the start."""

import json
import sys
import time

from bot.desktop import system
from bot.desktop.mouse import import_pyautogui

if __name__ == "__main__":
    job = json.loads(sys.argv[1])
    system.prepare()
    gui = import_pyautogui()
    gui.PAUSE = job["pause"]  # pyautogui sleeps this long after every call
    time.sleep(max(job["start"] - time.time(), 0))
    for points in job["paths"]:
        if time.time() > job["start"] + job["seconds"] - 1.5:
            break
        gui.moveTo(*points[0])
        gui.mouseDown(button="left")
        for point in points[1:]:
            gui.moveTo(*point)
        gui.mouseUp(button="left")
