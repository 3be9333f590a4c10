"""The built wheel, outside the checkout. Its libraries come from the test environment."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.coaching import HARBOUR, coach_in_process
from tests.live.coach_page import choose_file, expect_words
from tests.reference import ROOT

pytestmark = [pytest.mark.live, pytest.mark.thorough]


def test_replay_demo_and_the_coach_from_a_wheel(tmp_path, page):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__"))
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site, source], check=True)
    shutil.rmtree(source)

    env = os.environ | {"PYTHONPATH": str(site)}

    def run(*command):
        return subprocess.run(command, cwd=tmp_path, env=env, check=True, stdout=subprocess.PIPE, timeout=200).stdout

    assert str(site) in run(sys.executable, "-c", "import bot; print(bot.__file__)").decode()
    assert b"yes" in run(site / "bin" / "wordbot", "dict", "check", "kotami", "--lang", "pl")
    assert list(site.glob("*.dist-info/licenses/dictionaries/data/LICENSE-pl"))
    result = json.loads(run(site / "bin" / "wordbot", "demo", "--json", "--seed", "2"))
    assert result["page"]["score"] >= 0.97 * result["page"]["maximum"]
    assert (tmp_path / "wordbot-demo.png").read_bytes().startswith(b"\x89PNG")
    replayed = run(site / "bin" / "wordbot", "replay", HARBOUR, "--json")
    assert json.loads(replayed)["total"] > 1000
    with coach_in_process(command=[site / "bin" / "wordbot"], cwd=tmp_path, env=env) as (_, url):
        page.goto(url)
        choose_file(page, HARBOUR.read_bytes())
        expect_words(page, json.loads(replayed))
        page.fill("#filter", "lessons")
        expect(page.locator("#definition")).to_contain_text("from lesson")
