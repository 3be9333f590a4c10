"""How soon the coach's page answers, how it scrolls, and what following the screen costs."""

import io
import random
import time
from base64 import b64encode
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from bot.game.setup import load_setup
from bot.practice.stage import find_chromium
from bot.vision.pictures import open_picture
from bot.vision.scanner import Scanner
from tests.coaching import coach_in_process, encoded
from tests.live.coach_desk import coach_desk
from tests.live.coach_page import GIVE_FILE, tile, type_board
from tests.rendering import Look, draw_board, random_board

# Sets window.took to the seconds from that event until the frame after the words change has been drawn.
_TIME_FROM = """(type) => {
  window.took = new Promise((done) => addEventListener(type, (event) => {
    const watcher = new MutationObserver(() => {
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => done((performance.now() - event.timeStamp) / 1000)));
    });
    watcher.observe(document.getElementById("count"), { childList: true });
  }, { once: true, capture: true }));
}"""
_SCROLL = """async () => {
  const [list, times] = [document.getElementById("list"), []];
  for (let frame = 0; frame <= 300; frame++) {
    times.push(await new Promise(requestAnimationFrame));
    list.scrollTop = (frame / 300) * list.scrollHeight;
  }
  return times.slice(1).map((time, frame) => time - times[frame]);
}"""
# Notes in window.dealtAt when tiles are put on the board.
_NOTE_TILES = """new MutationObserver((changes) => {
  if (changes.some((change) => [...change.addedNodes].some((node) => node.matches?.(".tile"))))
    (window.dealtAt ??= []).push(Date.now() / 1000);
}).observe(document, { childList: true, subtree: true })"""


def spread(seconds):
    return f"median {median(seconds):.3f} s, most {max(seconds):.3f} s"


def pasting(page):
    setup, shown, read = load_setup(None), [], []
    for seed in range(21):
        look = Look(screen=(1920, 1080), background="desktop", tile=90)
        data = encoded(draw_board(random_board(random.Random(seed)), look, seed)[0])
        began = time.perf_counter()
        assert Scanner.for_setup(setup).find(open_picture(io.BytesIO(data)))
        read.append(time.perf_counter() - began)
        page.evaluate(_TIME_FROM, "paste")
        page.evaluate(GIVE_FILE, ["paste", b64encode(data).decode()])
        shown.append(page.evaluate("window.took"))
        page.wait_for_timeout(500)
    ratio = median(one / other for one, other in zip(shown[1:], read[1:], strict=True))  # the first warms both
    print(f"Pasted: {spread(shown[1:])}. Read in this process: {spread(read[1:])}. Ratio {ratio:.2f}", flush=True)


def correcting(page):
    tile(page, 1, 1).click()
    seconds = []
    for letter in "qeastinrlodu":
        page.locator("#editor [name=text]").select_text()
        page.evaluate(_TIME_FROM, "keydown")
        page.keyboard.press(letter)
        seconds.append(page.evaluate("window.took"))
    page.keyboard.press("Enter")
    print(f"Corrected: {spread(seconds)}", flush=True)


def scrolling(page):
    rng = random.Random(1)
    type_board(page, " ".join("".join(rng.choices("eeeaaiiosstrrnlspdt", k=16)) for _ in range(16)))
    page.wait_for_timeout(500)
    frames = sorted(page.evaluate(_SCROLL))
    late = sum(frame > 25 for frame in frames)
    print(f"Scrolled {page.inner_text('#count')}: {late} of {len(frames)} frames late, longest {frames[-1]:.0f} ms")


def following(browser):
    with coach_desk(browser) as desk:
        desk.game.add_init_script(_NOTE_TILES)
        desk.coach.evaluate(_NOTE_TILES)
        desk.coach.click("#follow")
        seconds = []
        for seed in range(101, 112):
            desk.game.goto("about:blank")
            desk.coach.wait_for_timeout(1500)
            desk.coach.evaluate("window.dealtAt = []")
            desk.open_game(seed=seed)
            desk.coach.wait_for_timeout(2500)
            desk.expect_same_letters()
            seconds.append(desk.coach.evaluate("dealtAt[0]") - desk.game.evaluate("dealtAt[0]"))
        print(f"Followed: the first board {seconds[0]:.2f} s, the others {spread(seconds[1:])}", flush=True)
        coach = psutil.Process(desk.process.pid)
        print(f"Following a game whose clock runs: {coach.cpu_percent(10):.0f}% of a core")
        desk.game.goto("about:blank")
        time.sleep(3)
        print(f"Following an unchanging screen: {coach.cpu_percent(10):.0f}% of a core")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium())
        with coach_in_process() as (_, url):
            tab = chromium.new_page(viewport={"width": 1280, "height": 800})
            tab.goto(url)
            tab.wait_for_selector("text=Show me a board")
            for measure in (pasting, correcting, scrolling):
                measure(tab)
            tab.close()
        following(chromium)
