"""Whole rounds in real Chromium, by wordbot and by two blind baselines, scored by what the page received."""

import argparse
import json
import random
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from statistics import mean

from bot.game.setup import load_setup
from tests.live.arena import open_arena
from tests.reference import make_board, screenshots

PLACE = {"tile": 70, "x": 480, "y": 280}  # tiles as large as the real game's
SCREENSHOTS = ["wordblitz-04.png", "wordblitz-16.png", "wordblitz-18.png"]
PAGES = {
    "hit test on move": {},
    "pointerenter": {"input": "enter"},
    "polled once a frame": {"input": "poll"},
    "real screenshot": {"screenshot": True},
    "freezing": {"freeze": 0},
    "both cores busy": {"busy": True},
}
PAUSES = {"blind, 33 ms": 0.033, "blind, default pauses": 0.1}


@contextmanager
def busy_cores(count):
    with ExitStack() as stack:
        for _ in range(count):
            stack.callback(stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"])).kill)
        yield


def play_blind(arena, pause, page):
    arena.open_page(**page)
    arena.await_page(lambda report: report.get("events"))
    report = arena.host.report()
    if "screenshot" in page:
        label = next(label for label in screenshots() if label["file"] == page["screenshot"])
        first, pitch = label["first_centre"], (label["last_centre"][0] - label["first_centre"][0]) / 3
    else:
        first, pitch = (PLACE["x"] + PLACE["tile"] / 2, PLACE["y"] + PLACE["tile"] / 2), round(PLACE["tile"] * 1.12)
    words = load_setup().solve(make_board(**report["board"]))
    words.sort(key=lambda word: -word.score / len(word.path))
    paths = [[(round(first[0] + c * pitch), round(first[1] + r * pitch)) for r, c in word.path] for word in words]
    job = {"pause": pause, "paths": paths, "start": report["events"][0]["at"] + 4.3, "seconds": 80}
    return arena.finish(arena.start(sys.executable, "-m", "benchmarks.blind", json.dumps(job)))


def play(driver, page, index):
    page = page | ({"screenshot": SCREENSHOTS[index % 3]} if "screenshot" in page else PLACE | {"seed": 101 + index})
    with open_arena() as arena, busy_cores(2 if page.pop("busy", False) else 0):
        return play_blind(arena, PAUSES[driver], page) if driver in PAUSES else arena.play(**page)


def pages(names, boards, drivers):
    for name in names:
        page = PAGES[name]
        for driver in drivers:
            # With default pauses a round takes all 80 s and is never lost to the page, so one board will do.
            rounds = [play(driver, page, index) for index in range(1 if "default" in driver else boards)]
            shares, delays = [one.share for one in rounds], [one.start_delay for one in rounds]
            early = sum(len(one.times("pointerdown", phase="countdown")) for one in rounds)
            print(
                f"{name:20} {driver:22} share {mean(shares):.1%} (least {min(shares):.1%}), "
                f"{mean(one.frames_a_tile for one in rounds):.2f} frames a tile, "
                f"{mean(one.drags_a_word for one in rounds):.2f} drags a word, "
                f"first press within {max(delays):.2f} s, {early} early",
                flush=True,
            )


def cuts(count):
    rng, latest, on_review, held, codes = random.Random(0), [], 0, 0, set()
    for index in range(count):
        with open_arena() as arena:
            review = [{}, {"review": "greyed"}, {"review": "plain"}][index % 3]
            played = arena.play(**PLACE, seed=101 + index, cut=rng.uniform(0.5, 6), **review)
            time.sleep(1.5)
            latest.append(played.presses[-1] - played.times("phase", phase="falling")[0])
            on_review += sum(
                e["type"] == "pointerdown" and e["phase"] == "results" for e in arena.host.report()["events"]
            )
            held += arena.button_is_held()
            codes.add(played.exit_code)
    print(f"{count} cuts: last press {max(latest):.2f} s into the fall, {on_review} on review, {held} held, {codes=}")


def interruptions(boards):
    for cue in ("popup", "rotate", "move"):
        rounds = [play("wordbot", {cue: 1.5 + 1.3 * index}, index) for index in range(boards)]
        late = [at - one.times(cue)[0] for one in rounds for at in one.times("pointerdown", on="popup")]
        print(f"{cue}: least share {min(one.share for one in rounds):.1%}; presses on a pop-up, s after it: {late}")


def stops():
    for name, stop in {
        "Esc": lambda arena, _: arena.xdotool("key", "Escape"),
        "mouse": lambda arena, _: arena.xdotool("mousemove", 1100, 800),
        "corner": lambda arena, _: arena.xdotool("mousemove", 0, 0),
        "SIGINT": lambda _, bot: bot.send_signal(signal.SIGINT),
        "SIGTERM": lambda _, bot: bot.send_signal(signal.SIGTERM),
    }.items():
        with open_arena() as arena:
            bot = arena.start_bot()
            arena.open_page(**PLACE)
            arena.await_words(10)
            asked = time.time()
            stop(arena, bot)
            played = arena.finish(bot)
            print(f"{name}: released after {played.times('pointerup')[-1] - asked:.3f} s, exit {played.exit_code}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["pages", "cuts", "interruptions", "stops"])
    parser.add_argument("--boards", type=int, default=3)
    parser.add_argument("--page", choices=PAGES, action="append", help="only this page; repeatable")
    parser.add_argument("--no-baselines", action="store_true")
    options = parser.parse_args()
    parts = {
        "pages": lambda: pages(
            options.page or PAGES, options.boards, ["wordbot", *([] if options.no_baselines else PAUSES)]
        ),
        "cuts": lambda: cuts(20),
        "interruptions": lambda: interruptions(options.boards),
        "stops": stops,
    }
    for part in options.parts:
        parts[part]()
