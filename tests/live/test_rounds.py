"""Whole rounds in real Chromium. They assert on what the page received; speed is the benchmarks' concern."""

import json

import pytest

from bot.game.typed import parse_board
from tests.live.arena import WORDBOT
from tests.reference import needs_reference

pytestmark = pytest.mark.live


def assert_won(played, least=0.99):
    assert (played.exit_code, played.bot["stopped"]) == (0, "done"), played.errors
    assert played.share >= least
    assert played.presses == played.times("pointerdown", phase="play", on="board")


@pytest.mark.parametrize(
    "page",
    [
        {"seed": 11, "tile": 48, "x": 60, "y": 150, "level": "expert"},
        {"seed": 12, "tile": 140, "x": 560, "y": 170, "theme": "paper", "blank": 1},
        {"seed": 13, "tile": 72, "x": 800, "y": 420, "theme": "dark"},
    ],
    ids=["small", "large, blank at first", "dark"],
)
def test_plain_play_wins(arena, page):
    played = arena.play(**page)
    assert_won(played)
    assert played.bot["total"] == played.page["maximum"]
    assert played.bot["played"] == played.page["possible_words"]


@needs_reference
def test_a_page_made_from_a_real_screenshot(arena):
    assert_won(arena.play(screenshot="wordblitz-04.png"))


@pytest.mark.parametrize(
    "page",
    [
        {"input": "enter", "freeze": 0},
        {"input": "poll"},
        {"input": "late"},
        {"freeze": 0, "loud": 1},
        {"fade": 120},
        {"outline": 1},
        {"verdicts": 1},
        {"evolve": 0},
        {"numeral": 1, "repaint": 3},
        {"colours": "#30323c,#8a8d99"},
    ],
    ids=lambda page: "+".join(f"{key}={value}" for key, value in page.items()),
)
def test_other_kinds_of_page(arena, page):
    played = arena.play(seed=2, **page)
    assert_won(played, 0.97)
    assert played.drags_a_word <= 1.5


def test_words_through_a_doubtful_tile_wait_for_a_second_look(arena):
    played = arena.play(seed=2, speck=1)
    assert_won(played, 0.97)
    assert "?" in played.errors and played.bot["board"]["rows"] == played.page["board"]["rows"]


@pytest.mark.parametrize("cue", ["popup", "rotate", "move", "scroll"])
def test_an_interruption_in_mid_round(arena, cue):
    played = arena.play(seed=2, **{cue: 3})
    assert (played.exit_code, played.bot["stopped"]) == (0, "done")
    assert played.share >= 0.97
    # At most the one press that was already on its way.
    assert len(played.presses) - len(played.times("pointerdown", on="board")) <= 1


def test_a_badge_under_praise_still_counts_after_a_rotation(arena):
    played = arena.play("--max-words", 80, seed=101, tile=70, x=480, y=280, rotate=0.9)
    best = {word["word"]: word["score"] for word in played.bot["words"]}
    accepted = [path for path in played.page["paths"] if path["verdict"] == "accepted"]
    # One drag may land on the turned board before the turn shows.
    assert len(accepted) >= 80 and sum(path["score"] < best[path["word"]] for path in accepted) <= 1


@pytest.mark.parametrize("review", ["greyed", "plain"])
def test_a_round_cut_short_is_not_played_again_on_its_review_screen(arena, review):
    played = arena.play("--rounds", 2, "--wait", 12, seed=2, cut=2, review=review)
    assert [result["stopped"] for result in played.rounds] == ["board gone"]
    assert played.times("phase", phase="results") and not played.times("pointerdown", phase="results")
    assert "No board to play" in played.errors and not arena.button_is_held()


def test_a_board_that_stays_covered_ends_the_round(arena):
    played = arena.play(seed=2, popup=1, stay=60, shade="#0f7b83")
    assert (played.exit_code, played.bot["stopped"]) == (0, "board gone")
    assert len(played.times("pointerdown", on="popup")) <= 1 and not arena.button_is_held()


def test_two_rounds_are_recorded_and_replayed(arena, tmp_path, wordbot):
    played = arena.play("--rounds", 2, "--max-words", 10, "--record", tmp_path, seed=2, next=4)
    assert (played.exit_code, [result["played"] for result in played.rounds]) == (0, [10, 10])
    assert played.page["seed"] == 3 and played.page["words"] >= 10
    assert played.presses == played.times("pointerdown", phase="play", on="board")
    replayed = wordbot("replay", tmp_path, "--json").objects
    assert [result["board"] for result in replayed] == [result["board"] for result in played.rounds]
    assert {drag["word"] for drag in replayed[1]["recording"]["drags"]} <= {p["word"] for p in played.page["paths"]}


def test_another_game_and_size_until_the_time_is_up(arena):
    board = parse_board("ligdr manes ietil dsrac sep[qu]s")
    played = arena.play("--game", "boggle", "--seconds", 3, game="boggle", board=board, size="5x5")
    assert (played.exit_code, played.bot["stopped"]) == (0, "time")
    assert played.bot["board"]["rows"] == played.page["board"]["rows"]
    assert played.page["words"] >= played.bot["played"] - 2 > 0


def test_a_still_picture_gets_a_few_tries(arena):
    played = arena.play(input="none")
    assert (played.exit_code, played.bot["stopped"], len(played.presses)) == (1, "no response", 5)
    assert "--pace" in played.errors


def test_a_fixed_pace_plays_on_unconfirmed(arena):
    played = arena.play("--pace", 20, "--max-words", 12, input="none")
    assert (played.exit_code, played.bot["played"], len(played.presses)) == (0, 12, 12)


def test_a_dry_run_never_touches_the_mouse(arena):
    before = arena.xdotool("getmouselocation").split()[:2]
    played = arena.play("--dry-run")
    assert (played.exit_code, played.bot["played"], played.presses) == (0, 0, [])
    assert played.bot["total"] == played.page["maximum"]
    assert arena.xdotool("getmouselocation").split()[:2] == before


def test_an_empty_screen_and_the_doctor(arena):
    waiting = arena.start_bot("--wait", 1)
    output, errors = waiting.communicate(timeout=60)
    assert (waiting.returncode, output) == (1, "") and "No board to play showed in 1 s" in errors
    doctor = arena.start(*WORDBOT, "doctor", "--json")
    assert all(json.loads(line)["ok"] for line in doctor.communicate(timeout=60)[0].splitlines())
    assert doctor.returncode == 0
