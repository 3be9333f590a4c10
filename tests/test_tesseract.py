"""A missing or faulty Tesseract never stands between the user and a board."""

import json
import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from bot.game.gamefile import load_rules
from bot.game.languages import load_language
from bot.game.typed import parse_board
from bot.tracking.board.playable import is_overlaid
from bot.vision.letters import tesseract
from bot.vision.scanner import Scanner
from tests.reference import needs_posix, needs_tesseract
from tests.rendering import draw_board

PICTURES = Path(__file__).parent / "data" / "practice"
FIXES = {  # for the program, and for its data
    "linux": ("apt-get install tesseract-ocr", "tesseract-ocr-eng"),
    "darwin": ("brew install tesseract", "tesseract-lang"),
    "win32": ("winget install", "eng.traineddata"),
}[sys.platform]
pytestmark = pytest.mark.usefixtures("fresh_tesseract")


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    def install(script):
        program = tmp_path / "tesseract"
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
        monkeypatch.setenv("WORDBOT_TESSERACT", str(program))

    return install


@pytest.mark.parametrize(
    ("script", "phrase"),
    [
        (None, FIXES[0]),
        pytest.param("printf 'boom\\nbang' >&2; exit 3", "boom bang", marks=needs_posix),
        pytest.param("exit 0", "Cannot run", marks=needs_posix),
        pytest.param("exec /bin/sleep 30", "no answer", marks=needs_posix),
        pytest.param("echo Failed loading language eng >&2; exit 1", FIXES[1], marks=needs_posix),
    ],
)
def test_boards_are_read_by_shape_alone_and_doctor_gives_the_fix(wordbot, monkeypatch, stand_in, script, phrase):
    stand_in(script) if script else monkeypatch.setattr(shutil, "which", lambda _: None)
    monkeypatch.setattr(tesseract, "TIMEOUT_SECONDS", 1)
    ran = wordbot("replay", *[PICTURES / "harbour.png"] * 2, "--json")
    rows = json.loads((PICTURES / "boards.json").read_text())["harbour.png"]["rows"]
    assert (ran.code, [one["board"]["rows"] for one in ran.objects]) == (0, [rows] * 2)
    (line,) = ran.err.splitlines()
    finding = wordbot("doctor", "--json").objects[0]
    assert phrase in finding["detail"] and not finding["ok"] and line == f"Reading by shape alone. {finding['detail']}"


def test_doubts_about_one_letter_do_not_make_a_board_seem_covered():
    frame = np.asarray(draw_board(parse_board("rsop eaom hmnn ooor"))[0])
    reading = Scanner(load_rules("wordblitz"), load_language("en")).find(frame)
    assert not is_overlaid(replace(reading, doubtful={(0, 2), (1, 2), (3, 0), (3, 1)}))
    assert is_overlaid(replace(reading, doubtful={(1, 1), (1, 2), (2, 1), (2, 2)}))


@needs_posix
@needs_tesseract
def test_no_argument_needs_more_than_ascii(wordbot, tmp_path, monkeypatch, stand_in):
    """On Windows they would be mangled."""
    if "ell" not in tesseract.installed_languages():
        pytest.skip("needs Tesseract's Greek data")
    stand_in('printf %s "$*" | LC_ALL=C grep -q "[^ -~]" && exit 1; exec tesseract "$@"')
    (tmp_path / "Łukasz").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "Łukasz"))
    monkeypatch.setenv("PUBLIC", str(tmp_path))
    strip = Image.new("L", (300, 70), 255)
    ImageDraw.Draw(strip).text((20, 10), "ΘΑΛΑΣΣΑ", 0, ImageFont.truetype("DejaVuSans.ttf", 40))
    characters = tesseract.read_line(np.asarray(strip), "ell", load_language("el").alphabet.upper())
    assert "".join(character.text for character in characters) == "ΘΑΛΑΣΣΑ"
