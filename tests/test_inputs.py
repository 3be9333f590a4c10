"""Where the way of entering words is given: flags, then a layout, then a game file."""

from dataclasses import replace

import pytest

from bot.cli import play
from bot.entry.attempt import Manner
from bot.errors import WordbotError
from bot.game.inputs import Inputs
from tests.reference import ROOT
from tests.simulated import machine
from tests.simulated.traits import Traits

PLACE = "--first", "340,240", "--last", "610,510"


@pytest.fixture
def asked(wordbot, monkeypatch):
    """The setup and options that `play` would start a round with."""

    def run(*flags):
        seen = {}

        def note(kind):
            return lambda *arguments, **named: seen.setdefault(kind.__name__, kind(*arguments, **named))

        def stop(*_):
            raise WordbotError("no further")

        with monkeypatch.context() as patch:
            for name in ("Options", "setup_of"):
                patch.setattr(play, name, note(getattr(play, name)))
            patch.setattr(play, "open_device", stop)
            assert wordbot("play", *flags).failed(1, "no further")
        return seen["setup_of"], seen["Options"]

    return run


def test_a_layout_remembers_its_flags_from_any_folder_and_flags_win(wordbot, asked, tmp_path, monkeypatch):
    (tmp_path / "words.txt").write_text("chat\nchien")
    monkeypatch.chdir(tmp_path)
    flags = "--game", "boggle", "--lang", "fr", "--dictionary", "words.txt", "--input", "click", "--submit", "400,600"
    saved = wordbot("calibrate", "mine", *PLACE, *flags, "--json").json
    assert (saved["game"], saved["input"], saved["submit"]) == ("boggle", "click", "400,600")
    monkeypatch.chdir(ROOT)
    setup, options = asked("--layout", "mine")
    assert (setup.rules.name, setup.given_language.code, len(setup.dictionary)) == ("Boggle", "fr", 2)
    assert options.inputs == Inputs("click", (400, 600)) and options.anchor.first == (340, 240)
    setup, options = asked("--layout", "mine", "--game", "ruzzle", "--submit", "1,2")
    assert (setup.rules.name, options.inputs, options.anchor) == ("Ruzzle", Inputs("click", (1, 2)), None)
    assert asked("--layout", "mine", "--input", "type")[1].inputs == Inputs("type")
    assert "--input click" in wordbot("calibrate", "--list").out


def test_a_game_file_gives_way_to_a_layout(wordbot, asked, tmp_path):
    (game := tmp_path / "game.toml").write_text('extends = "boggle"\ninput = "click"\nsubmit = "Again"')
    traits = Traits(game=str(game), way="click", hand_in="again", words=3)
    played = machine.play(traits, asked("--game", game)[1], seconds=300)
    assert played.share == 1 and {attempt.manner for attempt in played.report.attempts} == {Manner.STEPWISE}
    wordbot("calibrate", "mine", *PLACE, "--game", game, "--input", "drag")
    played = machine.play(replace(traits, way="drag"), asked("--layout", "mine")[1])
    assert (played.share, played.report.way) == (1, "drag")


def test_replay_uses_a_layouts_game(wordbot):
    wordbot("calibrate", "mine", *PLACE, "--game", "boggle")
    assert "Boggle" in wordbot("replay", ROOT / "tests/data/practice/harbour.png", "--layout", "mine").out


@pytest.mark.parametrize(
    ("flags", "phrase"),
    [
        ("--input swipe", "drag"),
        ("--submit button", "enter, again or X,Y"),
        ("--input drag --submit enter", "release"),
        ("--input type --submit again", "Enter"),
    ],
)
@pytest.mark.parametrize("command", [("play",), ("calibrate", *PLACE)], ids=["play", "calibrate"])
def test_flags_that_make_no_sense(wordbot, command, flags, phrase):
    assert wordbot(*command, *flags.split()).failed(2, phrase)


@pytest.mark.parametrize("line", ['input = "swipe"', 'submit = "3"', "submit = 3"])
def test_a_game_file_that_makes_no_sense(wordbot, tmp_path, line):
    (game := tmp_path / "game.toml").write_text(f'extends = "boggle"\n{line}')
    assert wordbot("play", "--game", game).failed(1, "game.toml", line.split()[0])


def test_nothing_is_saved_with_a_list_that_is_missing(wordbot, home):
    assert wordbot("calibrate", *PLACE, "--dictionary", "nope").failed(1, "nope") and not list(home.rglob("*.json"))
