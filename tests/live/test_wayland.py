"""On a private GNOME, through its real portals and dialog, with Chromium as a native Wayland client."""

import json
import shutil
import signal
import subprocess

import pytest

pytest.importorskip("jeepney", reason="Wayland is Linux's")

from bot.desktop.wayland.shared import NESTED_ADVICE
from bot.practice.stage import running
from tests.live.arena import WORDBOT
from tests.live.gnome import PROGRAMS, open_gnome

pytestmark = [pytest.mark.live, pytest.mark.thorough]


@pytest.fixture(autouse=True)
def gnome_programs():
    if not all(map(shutil.which, PROGRAMS)):
        pytest.skip(f"needs {', '.join(PROGRAMS)}; scripts/test --thorough installs them on Debian")


@pytest.fixture
def gnome():
    with open_gnome() as arena:
        yield arena


def waiting_bot(gnome, *flags):
    bot = gnome.start_bot(*flags)
    assert "Allow remote interaction" in bot.stderr.readline()  # before anything was answered
    gnome.answer()
    assert "Esc is not heard" in next(line for line in bot.stderr if "Waiting" in line)
    return bot


def assert_released(played):
    assert len(played.presses) == len(played.times("pointerup")) and "Traceback" not in played.errors


def test_a_whole_round(gnome):
    bot = waiting_bot(gnome)
    gnome.open_page(seed=7)
    played = gnome.finish(bot)
    assert (played.exit_code, played.bot["stopped"]) == (0, "done"), played.errors
    assert played.share >= 0.99 and played.presses == played.times("pointerdown", on="board")


@pytest.mark.parametrize("way", ["click", "type"])
def test_clicking_and_typing(gnome, way):
    bot = waiting_bot(gnome, "--max-words", 6, *["--input", "type"] * (way == "type"))
    gnome.open_page(seed=7, mouse="click")
    played = gnome.finish(bot)
    assert (played.exit_code, played.bot["input"], played.bot["entered"]) == (0, way, 6), played.errors
    assert played.page["words"] >= 6


@pytest.mark.parametrize(("scale", "is_logical"), [(2, True), (2, False), (1.25, True)])
def test_a_scaled_monitor(scale, is_logical):
    with open_gnome((round(640 * scale), round(620 * scale)), is_logical=is_logical) as gnome:
        gnome.set_scale(scale)
        bot = waiting_bot(gnome, "--max-words", 12)
        gnome.open_page(seed=7)
        played = gnome.finish(bot)
    assert (played.exit_code, played.bot["entered"]) == (0, 12), played.errors
    assert played.page["words"] >= 12 and played.presses == played.times("pointerdown", on="board")


@pytest.mark.parametrize(
    ("answer", "fix"),
    [({"share": False}, "Run it again and press Share"), ({"switch": False}, 'turn on "Allow remote interaction"')],
    ids=["cancel", "the switch left off"],
)
def test_consent_withheld(gnome, answer, fix):
    bot = gnome.start_bot()
    gnome.answer(**answer)
    output, errors = bot.communicate(timeout=30)
    assert (bot.returncode, output, len(errors.splitlines())) == (1, "", 2) and fix in errors.splitlines()[1]


WAYS = {
    "mouse was moved": lambda gnome, bot: gnome.move_by_hand(),
    "SIGINT": lambda gnome, bot: bot.send_signal(signal.SIGINT),
    "sharing was ended": lambda gnome, bot: gnome.set_scale(1.25),  # GNOME ends it, as its stop button does
}


@pytest.mark.parametrize("way", WAYS)
def test_stopping_in_mid_drag(way):
    with open_gnome((800, 775)) as gnome:
        bot = waiting_bot(gnome, "--pace", 150)  # slow, so that the button is nearly always down
        gnome.open_page()
        gnome.await_words(2)
        WAYS[way](gnome, bot)
        played = gnome.finish(bot)
    assert (played.exit_code, played.bot["stopped"]) == (130, "user"), played.errors
    assert way in played.bot["reason"] and played.bot["played"] < 10
    assert_released(played)


def test_the_stop_button_in_the_top_bar():
    with open_gnome((900, 700), "gnome-shell") as gnome:
        bot = waiting_bot(gnome)
        gnome.press_stop_button()
        errors = bot.communicate(timeout=30)[1]
    assert (bot.returncode, errors) == (130, "Stopped: sharing was ended.\n")


def test_doctor(gnome):
    doctor = gnome.start(*WORDBOT, "doctor", "--json")
    gnome.answer()
    findings = {one["check"]: one["detail"] for one in map(json.loads, doctor.communicate(timeout=30)[0].splitlines())}
    assert (doctor.returncode, findings["Screen capture"]) == (0, "640x640 pixels") and "portals" in findings["Wayland"]


def test_calibrate_remembers_consent_to_see_the_screen(gnome):
    gnome.open_page(countdown=0)
    gnome.await_page(lambda report: any(event.get("phase") == "play" for event in report.get("events", ())))
    for is_asked in (True, False):
        calibrate = gnome.start(*WORDBOT, "calibrate", "--yes", "--json")
        if is_asked:
            gnome.share_the_screen_alone()
        output, errors = calibrate.communicate(timeout=30)
        assert calibrate.returncode == 0, errors
        assert [json.loads(output)[key] for key in ("rows", "columns", "picture")] == [4, 4, [640, 640]]


def test_demo(gnome):
    demo = gnome.start(*WORDBOT, "demo", "--json", "--seconds", 5)
    gnome.answer()
    output, errors = demo.communicate(timeout=90)
    assert demo.returncode == 0 and "private display" not in errors and json.loads(output)["page"]["score"] > 100


def test_a_desktop_with_no_remote_desktop_portal_is_played_in_the_nested_server_that_is_advised():
    with open_gnome(has_portals=False) as gnome:
        assert NESTED_ADVICE in gnome.start_bot().communicate(timeout=60)[1]
        command = NESTED_ADVICE.split("`")[1].replace(":12", "-displayfd 1").replace("1000x760", "620x580").split()
        with running(command, env=gnome.env, stdout=subprocess.PIPE) as server:
            gnome.env["DISPLAY"] = gnome.display["DISPLAY"] = f":{int(server.stdout.readline())}"
            gnome.is_wayland = False
            played = gnome.play("--max-words", 12)
    assert (played.exit_code, played.page["words"]) == (0, 12), played.errors
