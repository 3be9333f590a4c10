"""wordbot play"""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

from rich.console import Console
from rich.live import Live
from rich.text import Text

from bot.cli.choices import saved_layout, settings_of, setup_of
from bot.cli.output import format_board, format_total, format_words, print_json, say, solution_json
from bot.desktop import system
from bot.desktop.device import Device
from bot.desktop.local import open_device
from bot.entry.attempt import Outcome
from bot.errors import StoppedByUser
from bot.game.setup import Setup, prepare_lists
from bot.play import recording
from bot.play.report import Report
from bot.play.round import Listener, Options, play_round
from bot.tracking.lookout import Lookout
from bot.vision.scanner import Scanner

_WORDS_SHOWN = 15
_TERMINAL_EVERY, _LOG_EVERY = 0.25, 2.0  # seconds between lines of progress
_STOPS = "Esc, Ctrl-C, or move the mouse during play."
_WAYLAND_STOPS = (
    "the desktop's stop-sharing button, Ctrl-C, or move the mouse during play. Esc is not heard on Wayland."
)


def run(options: Namespace) -> int:
    setup, saved = setup_of(options), saved_layout(options)
    pace = None if options.pace is None else options.pace / 1000
    limits = Options(options.seconds, pace, options.max_words, options.dry_run)
    if options.record:
        recording.prepare_folder(options.record)
    prepare_lists(setup, options.dictionary)
    with open_device(not options.dry_run, say) as device:
        scanner = Scanner(setup.rules, setup.given_language, setup.dictionary, options.size, saved, device.check)
        scanner.reader.prepare()
        say(setup.describe() + ("" if setup.given_language else ", unless the board shows another language"))
        lookout = Lookout(device, scanner, setup)
        for _ in range(options.rounds):
            report = play_aloud(device, lookout, setup, limits, options.wait)
            try:
                if options.json:
                    say(summary(report, setup))
                    print_json(report_json(report))
                else:
                    text = format_words(report.words, _WORDS_SHOWN) if options.dry_run else summary(report, setup)
                    print(text, flush=True)
            finally:
                if options.record:
                    settings = settings_of(options) | {"lang": report.sighting.reading.language.code}
                    folder = recording.save_round(options.record, report, settings, report_json(report))
                    say(f"Recorded in {folder}")
            if code := exit_code(report):
                return code
    return 0


def play_aloud(
    device: Device,
    lookout: Lookout,
    setup: Setup,
    limits: Options,
    wait: float,
    after_word: Callable[[Report], None] = lambda _: None,
) -> Report:
    say(f"Waiting for a board. To stop: {_WAYLAND_STOPS if device.is_wayland else _STOPS}")
    with Live(console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False) as line:
        line.console.show_cursor()  # or Ctrl-Z would leave the shell without one
        due = 0.0

        def show_progress(report: Report) -> None:
            nonlocal due
            if device.now() >= due:
                due = device.now() + (_TERMINAL_EVERY if line.console.is_terminal else _LOG_EVERY)
                line.update(Text(_progress(report)), refresh=True) if line.console.is_terminal else say(
                    _progress(report)
                )
            after_word(report)

        return play_round(device, lookout, setup, limits, wait, Listener(say, _introduce, show_progress))


def report_json(report: Report) -> dict[str, Any]:
    return solution_json(report.sighting.reading.to_json(), report.words) | {
        "lang": report.sighting.reading.language.code,
        "played": report.played,
        "entered": len(report.entered),
        "points": sum(report.entered.values()),
        "confirmed": len(report.confirmed),
        "confirmed_points": sum(report.confirmed.values()),
        "seconds": round(report.seconds, 2),
        "stopped": report.ending.stopped,
        "reason": report.ending.reason,
    }


def summary(report: Report, setup: Setup) -> str:
    setup = setup.in_language(report.sighting.reading.language)
    return (
        f"Entered {len(report.entered)} of {len(report.words)} words in {report.seconds:.1f} s, with "
        f"{len(report.attempts)} drags; the screen confirmed {len(report.confirmed)}.\n"
        f"They are worth {sum(report.entered.values())} of {report.total} points "
        f"({sum(report.confirmed.values())} confirmed) by the rules of {setup.rules.name} and the word list "
        f"{setup.dictionary.name}; the game's own count may differ.\n"
        f"Stopped ({report.ending.stopped}): {report.ending.reason}."
    )


def exit_code(report: Report) -> int:
    if report.ending.stopped == "user":
        return StoppedByUser.exit_code
    if report.ending.is_error:
        say(f"wordbot: {report.ending.reason}. `wordbot doctor` checks this machine.")
    elif report.came_to_nothing:
        say(f"wordbot: Nothing shows that any word arrived. {_advice(report)}")
    return int(report.ending.is_error or report.came_to_nothing)


def _advice(report: Report) -> str:
    if report.ending.stopped == "board gone":
        return "Start a round, and keep its board in view."
    if report.ending.stopped == "time":
        return "The time ran out first: give more --seconds."
    if sum(attempt.outcome is Outcome.UNSEEN for attempt in report.attempts) > len(report.attempts) / 2:
        return (
            "The board did not change: it may be a picture, or its round over. If this game never shows "
            f"a press, --pace 33 plays on unconfirmed. If the pointer did not move: {system.input_advice()}"
        )
    return (
        "The grid changed, but not along the paths dragged. It may be an animation, a table, or a game whose words "
        "are clicked or typed, which wordbot cannot play."
    )


def _introduce(report: Report) -> None:
    reading = report.sighting.reading
    say("\n".join(["", format_board(reading.board, reading.doubtful), "", *reading.hints]))
    say(f"On this board: {format_total(report.words)}")


def _progress(report: Report) -> str:
    points, clock = sum(report.entered.values()), f"{report.seconds_left:.0f} s left"
    return f"{report.played}/{len(report.words)} words, {points}/{report.total} points, {clock}"
