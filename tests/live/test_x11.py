"""X servers as login managers, left-handed users and remote desktops set them up."""

import json
import os
import socket
import struct
import subprocess
from contextlib import contextmanager

import pytest

from bot.practice.stage import running
from tests.live.arena import WORDBOT

pytestmark = pytest.mark.live
LOCAL, WILDCARD = 256, 0xFFFF


@contextmanager
def x_server(*flags):
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *map(str, flags)]
    with running(command, stdout=subprocess.PIPE) as server:
        yield str(int(server.stdout.readline()))


def doctor(number, **env):
    env = os.environ | {"DISPLAY": f":{number}"} | env
    done = subprocess.run([*WORDBOT, "doctor", "--json"], env=env, capture_output=True, text=True, timeout=60)
    return {finding["check"]: finding for finding in map(json.loads, done.stdout.splitlines())}


def write_cookie(path, family, address, number, secret=b"0123456789abcdef"):
    fields = address.encode(), number.encode(), b"MIT-MAGIC-COOKIE-1", secret
    path.write_bytes(struct.pack(">H", family) + b"".join(struct.pack(">H", len(one)) + one for one in fields))
    return str(path)


@pytest.mark.parametrize("kind", ["no display number", "wildcard address", "wrong secret"])
def test_cookies(tmp_path, kind):
    with x_server("-auth", write_cookie(tmp_path / "server", WILDCARD, "", "")) as number:
        entry = {
            "no display number": (LOCAL, socket.gethostname(), ""),
            "wildcard address": (WILDCARD, "", number),
            "wrong secret": (WILDCARD, "", number, bytes(16)),
        }[kind]
        findings = doctor(number, XAUTHORITY=write_cookie(tmp_path / "user", *entry))
    assert findings["Mouse"]["ok"] == findings["Screen capture"]["ok"] == (kind != "wrong secret")


def test_a_16_bit_screen_gets_advice_that_fits():
    with x_server("-screen", 0, "640x480x16") as number:
        assert "24-bit colour" in doctor(number)["Screen capture"]["detail"]


@pytest.mark.thorough
def test_swapped_buttons(arena):
    subprocess.run(["xmodmap", "-e", "pointer = 3 2 1"], env=arena.env, check=True, capture_output=True)
    played = arena.play("--max-words", 8)
    assert (played.exit_code, played.page["words"]) == (0, 8), played.errors
