"""The rules on what may import what."""

import re
import subprocess
import sys
import tomllib

import pytest

from tests.reference import ROOT


def importers(module, *packages):
    pattern = re.compile(rf"^\s*(import|from) {module}\b", re.MULTILINE)
    files = [path for package in packages for path in (ROOT / package).rglob("*.py")]
    return [path.name for path in files if pattern.search(path.read_text("utf-8"))]


@pytest.mark.parametrize(
    ("library", "owner"),
    [("mss", "screen"), ("pyautogui", "pointer"), ("jeepney", "bus"), ("pytesseract", "tesseract")],
)
def test_one_module_touches_each_back_end(library, owner):
    assert importers(library, "bot", "calibration", "dictionaries") == [f"{owner}.py"]


def test_every_package_that_is_imported_is_declared():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    renamed = {
        "charset-normalizer": "charset_normalizer",
        "opencv-python": "cv2",
        "pillow": "PIL",
        "pyobjc-framework-ApplicationServices": "ApplicationServices",
        "pyobjc-framework-Quartz": "Quartz",
        "python3-xlib": "Xlib",
    }
    known = {renamed.get(name, name) for line in declared for name in [re.match(r"[\w-]+", line)[0]]}
    own = {"bot", "calibration", "dictionaries"}
    sources = (path.read_text("utf-8") for package in own for path in (ROOT / package).rglob("*.py"))
    pattern = re.compile(r"^\s*(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)[\w.]* import )", re.MULTILINE)
    imported = {"".join(match) for source in sources for match in pattern.findall(source)}
    assert imported - sys.stdlib_module_names - own == known


def test_the_lower_packages_stand_alone():
    assert not importers("(bot|calibration)", "dictionaries") + importers("(bot|dictionaries)", "calibration")


def test_each_part_of_a_round_uses_only_those_before_it():
    parts = ["desktop", "tracking", "entry", "play", "recording", "cli"]
    for index, part in enumerate(parts[:-1], 1):
        assert not importers(rf"bot\.({'|'.join(parts[index:])})", f"bot/{part}")
    assert not importers("time", "bot/tracking", "bot/entry", "bot/play")


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("play", {"bot.practice", "bot.pack", "numba", "uvicorn"}),
        ("replay", {"pyautogui"}),
        ("coach", {"pyautogui"}),
        ("solve", {"numpy", "cv2"}),
    ],
)
def test_a_command_loads_only_what_it_needs(command, unwanted):
    code = f"import sys, bot.cli.main, bot.cli.{command}; print(*sys.modules)"
    assert not unwanted & set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


def test_the_bundled_games_are_read_without_the_decoder_for_users_files():
    code = "import sys, bot; bot.solve_board('tesa rinl odem pcau'); print(*sys.modules)"
    runs = [subprocess.check_output([sys.executable, "-c", code], text=True) for _ in range(2)]  # the first compiles
    assert "charset_normalizer" not in runs[-1].split()
