"""Waiting for a board on a real desktop."""

import time

import psutil
import pytest

from tests.live.arena import open_arena

pytestmark = pytest.mark.live


def test_esc_ends_a_hanging_tesseract(arena):
    hung = arena.hang_tesseract()
    bot = arena.start_bot()
    arena.open_page(countdown=30)
    arena.await_page(lambda _: hung.exists())
    arena.xdotool("key", "Escape")
    errors = bot.communicate(timeout=10)[1]
    assert "shape alone" not in errors  # which Tesseract's own time-out would have led to
    assert (bot.returncode, psutil.pid_exists(int(hung.read_text()))) == (130, False), errors


@pytest.mark.thorough
def test_a_larger_picture_of_a_board_does_not_hide_the_game(arena):
    played = arena.play("--max-words", 20, decoy=1, sudden=1, countdown=8, tile=60, x=700, y=250)
    assert (played.exit_code, played.bot["board"]["rows"]) == (0, played.page["board"]["rows"])
    assert played.page["words"] >= 19 and len(played.times("pointerdown", on="decoy")) <= 5


@pytest.mark.thorough
def test_a_screen_that_shrinks_and_grows_is_followed():
    with open_arena() as arena:
        arena.resize(600, 500)
        bot = arena.start_bot("--max-words", 10)
        assert any("Waiting" in line for line in bot.stderr)
        arena.resize(400, 300)
        time.sleep(1)
        arena.resize()
        arena.open_page(tile=60, x=800, y=500)
        played = arena.finish(bot)
    assert (played.exit_code, played.page["words"]) == (0, 10), played.errors


@pytest.mark.thorough
def test_a_round_is_played_when_tesseract_hangs(arena):
    arena.hang_tesseract()
    played = arena.play("--max-words", 10)
    assert (played.exit_code, played.page["words"], played.errors.count("shape alone")) == (0, 10, 1)
