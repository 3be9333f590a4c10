"""X servers as login managers, left-handed users and remote desktops set them up."""

import json
import os
import socket
import struct
import subprocess

import pytest

from bot.practice.stage import private_display
from tests.live.arena import WORDBOT

pytestmark = pytest.mark.live
LOCAL, WILDCARD = 256, 0xFFFF


def doctor(display, **env):
    env = os.environ | display | env
    done = subprocess.run([*WORDBOT, "doctor", "--json"], env=env, capture_output=True, text=True, timeout=60)
    return {finding["check"]: finding for finding in map(json.loads, done.stdout.splitlines())}


def write_cookie(path, family, address, number, secret=b"0123456789abcdef"):
    fields = address.encode(), number.encode(), b"MIT-MAGIC-COOKIE-1", secret
    path.write_bytes(struct.pack(">H", family) + b"".join(struct.pack(">H", len(one)) + one for one in fields))
    return str(path)


@pytest.mark.parametrize("kind", ["no display number", "wildcard address", "wrong secret"])
def test_cookies(tmp_path, kind):
    with private_display(flags=["-auth", write_cookie(tmp_path / "server", WILDCARD, "", "")]) as display:
        number = display["DISPLAY"].removeprefix(":")
        entry = {
            "no display number": (LOCAL, socket.gethostname(), ""),
            "wildcard address": (WILDCARD, "", number),
            "wrong secret": (WILDCARD, "", number, bytes(16)),
        }[kind]
        findings = doctor(display, XAUTHORITY=write_cookie(tmp_path / "user", *entry))
    assert findings["Mouse"]["ok"] == findings["Screen capture"]["ok"] == (kind != "wrong secret")


def test_a_16_bit_screen_gets_advice_that_fits():
    with private_display(flags=["-screen", "0", "640x480x16"]) as display:
        assert "24-bit colour" in doctor(display)["Screen capture"]["detail"]


@pytest.mark.thorough
def test_swapped_buttons(arena):
    subprocess.run(["xmodmap", "-e", "pointer = 3 2 1"], env=arena.env, check=True, capture_output=True)
    played = arena.play("--max-words", 8)
    assert (played.exit_code, played.page["words"]) == (0, 8), played.errors
