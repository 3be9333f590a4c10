"""What waiting for a board costs, how soon Esc acts, and how soon a board with no countdown is pressed."""

import time

import psutil

from tests.live.arena import open_arena

SCREENS = {"1080p": (1920, 1080), "4K": (3840, 2160)}


def seconds_to_stop(arena, bot):
    asked = time.monotonic()
    arena.xdotool("key", "Escape")
    next(line for line in bot.stderr if "Esc was pressed" in line)
    return time.monotonic() - asked


def idle(name):
    with open_arena(SCREENS[name]) as arena:
        bot = arena.start_bot()
        arena.open_page(clock=1, sudden=1, countdown=100)
        time.sleep(6)
        share = psutil.Process(bot.pid).cpu_percent(10)
        print(f"{name}: {share:.0f}% of a core, Esc in {seconds_to_stop(arena, bot):.2f} s", flush=True)


def hanging():
    with open_arena() as arena:
        hung, bot = arena.hang_tesseract(), arena.start_bot()
        arena.open_page(countdown=30)
        arena.await_page(lambda _: hung.exists())
        print(f"Tesseract hanging: Esc in {seconds_to_stop(arena, bot):.2f} s", flush=True)


def start(name, **page):
    delays = []
    for seed in range(101, 106):
        with open_arena(SCREENS["1080p"]) as arena:
            delays.append(arena.play("--max-words", 3, seed=seed, sudden=1, clock=1, tile=70, **page).start_delay)
    print(f"{name}: first press after {', '.join(f'{delay:.2f}' for delay in sorted(delays))} s", flush=True)


if __name__ == "__main__":
    for screen in SCREENS:
        idle(screen)
    hanging()
    start("Clean board")
    start("A doubtful tile", speck=1)
