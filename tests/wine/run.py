"""What scripts/test-wine runs on Linux: pytest and a whole round, both with Windows Python on a private display."""

import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager

import bot
from bot.practice.stage import private_display, running

BOARD = "rsop eaom hmnn tlie"


@contextmanager
def windows_python(program, *arguments):
    """Yields the process, and a list that gathers its output.

    Python under Wine needs pipes, and Wine's helpers hold those open, so nothing may wait for their end.
    """
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE) | {"stderr": subprocess.STDOUT}
    process, lines = subprocess.Popen(["wine", program, *arguments], **pipes), []

    def gather():
        for line in (raw.decode(errors="replace") for raw in process.stdout):
            lines.append(line.rstrip())
            if not line.startswith(("word ", "{")):
                print(line, end="", flush=True)

    reader = threading.Thread(target=gather, daemon=True)
    reader.start()
    try:
        yield process, lines
    finally:
        process.kill()
        reader.join(2)


def play_a_round(program):
    with (
        windows_python(program, "-m", "tests.wine.game", *BOARD.split()) as (_, received),
        windows_python(program, "-m", "bot", "play", "--json") as (player, said),
    ):
        code = player.wait(240)
    solution = bot.solve_board(BOARD)
    score = sum(word.score for word in solution.words if f"word {word.word}" in received)
    print(f"The game received {score} of {solution.total} points, and {received.count('stray')} stray presses.")
    assert code == 0 and score >= 0.99 * solution.total and "stray" not in received
    assert json.loads(next(line for line in said if line.startswith("{")))["stopped"] == "done"
    assert sum("shape alone" in line for line in said) == 1, "Windows was to have no Tesseract"


def main(program, *pytest_arguments):
    with private_display() as display:
        os.environ.update(display)
        try:
            with running(["openbox"]):
                play_a_round(program)
                with windows_python(program, "-m", "pytest", "--ignore=tests/live", *pytest_arguments) as (tests, _):
                    return tests.wait()
        finally:
            subprocess.run(["wineserver", "-k"])  # this prefix's alone


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
