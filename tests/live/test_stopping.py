"""Every way of stopping releases the button and still prints the summary."""

import signal
import sys

import pytest

pytestmark = pytest.mark.live

WAYS = {
    "Esc": lambda arena, bot: arena.xdotool("key", "--delay", 0, "Escape"),
    "mouse was moved": lambda arena, bot: arena.xdotool(*["mousemove", 1100, 800, "sleep", 0.01] * 3),
    "SIGINT": lambda arena, bot: bot.send_signal(signal.SIGINT),
    "SIGTERM": lambda arena, bot: bot.send_signal(signal.SIGTERM),
    "SIGHUP": lambda arena, bot: bot.send_signal(signal.SIGHUP),
}


@pytest.mark.parametrize("way", WAYS)
def test_stopping_in_mid_drag(arena, way):
    bot = arena.start_bot("--pace", 150)  # slow, so that the button is nearly always down
    arena.open_page()
    arena.await_words(2)
    WAYS[way](arena, bot)
    played = arena.finish(bot)
    assert (played.exit_code, played.bot["stopped"]) == (130, "user")
    assert way in played.bot["reason"] and played.bot["played"] < 10
    assert not arena.button_is_held() and "Traceback" not in played.errors


def test_an_error_in_mid_drag_releases_the_button(arena):
    fault = "import bot.play.dragger as d; d.Dragger._confirm = lambda *_: 1 / 0"
    bot = arena.start(sys.executable, "-c", f"{fault}; from bot.cli.main import main; main(['play'])")
    arena.open_page()
    played = arena.finish(bot)
    assert "ZeroDivisionError" in played.errors and len(played.presses) == 1
    assert not arena.button_is_held()


def test_esc_while_waiting_for_a_board(arena):
    bot = arena.start_bot()
    while "Waiting" not in bot.stderr.readline():
        assert bot.poll() is None
    arena.xdotool("sleep", 0.3, "key", "Escape")
    assert bot.communicate(timeout=20)[0] == "" and bot.returncode == 130
