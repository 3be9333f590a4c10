"""Real screenshots, boards and word lists. They belong to others, so they lie beside the checkout."""

import json
import os
import shutil
from pathlib import Path

import pytest

from bot.game.board import Board

ROOT = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("WORDBOT_REFERENCE", ROOT.parent / "shared"))
needs_reference = pytest.mark.skipif(not SHARED.is_dir(), reason=f"no reference material in {SHARED}")
needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not on PATH")
needs_posix = pytest.mark.skipif(os.name != "posix", reason="it uses a POSIX shell or signal")


def mostly_thorough(values, quick):
    """Parameters of which all but the first few run only under --thorough."""
    return [pytest.param(value, marks=[pytest.mark.thorough] * (index >= quick)) for index, value in enumerate(values)]


def make_board(rows, bonuses):
    cells = {tuple(map(int, cell.split(","))): bonus for cell, bonus in bonuses.items()}
    return Board(tuple(map(tuple, rows)), cells)


def daily_boards():
    lines = (SHARED / "boards" / "wordblitz-daily.jsonl").read_text("utf-8").splitlines()
    days = map(json.loads, lines)
    return [(make_board(day["board"].split(), day["bonuses"]), set(day["words"])) for day in days]


def screenshots():
    """The model-made labels, each with the `path` of its picture."""
    folder = SHARED / "screenshots"
    if not folder.is_dir():
        return []
    labels = json.loads((folder / "labels.json").read_text("utf-8"))
    return [label | {"path": folder / label["file"]} for label in labels]
