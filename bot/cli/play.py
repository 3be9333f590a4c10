"""wordbot play"""

import sys
from argparse import Namespace
from collections.abc import Callable
from typing import Any

from bot.cli.choices import saved_layout, settings_of, setup_of
from bot.cli.main import STOPPED_BY_USER
from bot.cli.output import format_board, format_total, format_words, print_json, say, solution_json
from bot.desktop import system
from bot.game.board import Board
from bot.game.setup import Setup
from bot.play import recording
from bot.play.desk import Desk, open_desk
from bot.play.round import Options, Result, Round
from bot.play.waiting import Lookout, wait_for_board
from bot.vision.reader import BoardReader


def run(options: Namespace) -> int:
    setup = setup_of(options)
    reader = BoardReader(setup.rules, setup.language, options.size, saved_layout(options))
    pace = None if options.pace is None else options.pace / 1000
    limits = Options(options.seconds, pace, options.max_words, options.dry_run)
    if options.record:
        recording.prepare_folder(options.record)
    finished: list[Board] = []
    with open_desk(use_mouse=not options.dry_run) as desk:
        say(setup.describe())
        for _ in range(options.rounds):
            result = play_round(desk, reader, setup, limits, options.wait, finished)
            try:
                if options.json:
                    print_json(result_json(result))
                else:
                    print(format_words(result.words, 15) if options.dry_run else summary(result), flush=True)
            finally:
                if options.record:
                    _record(result, options)
            if code := exit_code(result):
                return code
            finished.append(result.sighting.reading.board)
    return 0


def play_round(
    desk: Desk,
    reader: BoardReader,
    setup: Setup,
    limits: Options,
    wait: float,
    finished: list[Board],
    after_word: Callable[[Result], None] = lambda _: None,
) -> Result:
    say("Waiting for a board. To stop: Esc, Ctrl-C, or move the mouse during play.")
    lookout = Lookout(desk, reader)
    found = wait_for_board(lookout, wait, finished, say)
    game = Round(lookout, setup, limits, found)
    reading = found.reading
    say("\n".join(["", format_board(reading.board, reading.doubtful), "", *reading.hints]))
    say(f"On this board: {format_total(game.result.words)}")
    progress = _Progress()

    def on_word(result: Result) -> None:
        progress.show(result)
        after_word(result)

    try:
        return game.play(on_word)
    finally:
        progress.close()


def result_json(result: Result) -> dict[str, Any]:
    return solution_json(result.sighting.reading.to_json(), result.words) | {
        "played": result.played,
        "points": result.points,
        "seconds": round(result.seconds, 2),
        "stopped": result.stopped,
        "reason": result.reason,
    }


def summary(result: Result) -> str:
    return (
        f"Played {result.played} of {len(result.words)} words for {result.points} of {result.total} points "
        f"in {result.seconds:.1f} s, with {len(result.drags)} drags.\nStopped ({result.stopped}): {result.reason}."
    )


def exit_code(result: Result) -> int:
    if result.stopped == "no response":
        say(
            f"wordbot: {result.reason}. The round may be over, or the board a still picture.\n"
            f"{system.input_advice()} If this game never shows a press, --pace 33 plays on unconfirmed."
        )
        # A board that took words and then fell silent belongs to a round that has ended.
        return 0 if result.points else 1
    return STOPPED_BY_USER if result.stopped == "user" else 0


def _record(result: Result, options: Namespace) -> None:
    found, report = result.sighting, result_json(result) | {"drags": result.drags}
    folder = recording.save_round(options.record, found.frame, found.reading.layout, settings_of(options), report)
    say(f"Recorded in {folder}")


class _Progress:
    """One line that updates in a terminal; a line every two seconds in a log."""

    def __init__(self) -> None:
        self._in_place = sys.stderr.isatty()
        self._due = 0.0

    def show(self, result: Result) -> None:
        if result.seconds < self._due:
            return
        self._due = result.seconds + (0.2 if self._in_place else 2)
        line = (
            f"{result.played}/{len(result.words)} words, {result.points}/{result.total} points, "
            f"{result.seconds_left:.0f} s left"
        )
        say(f"\r{line:60}" if self._in_place else line, end="" if self._in_place else "\n")

    def close(self) -> None:
        if self._in_place:
            say(f"\r{'':60}\r", end="")
