"""Rounds judged by the game's own counters, against simulated games."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from bot.cli.play import exit_code, report_json
from bot.cli.summary import progress, summary
from bot.errors import NoBoardError
from bot.game.inputs import Inputs
from bot.play.options import Options
from tests.reference import mostly_thorough, needs_tesseract
from tests.simulated.machine import SimulatedScanner, play, play_seed
from tests.simulated.traits import Traits, random_traits

RIVALS = {"opponent": True, "timer": "up", "best": True, "pill": True}


def clicked(options=None, **traits):
    return play(Traits(**{"way": "click", "words": 12} | traits), options, seconds=300)


def figures(played):
    result = report_json(played.report)
    return result["game_score"], result["game_words"]


def text_of(played):
    return summary(played.report)


HEADERS = [
    {"score": "label", "counts_up": True},
    {"score": "zeros", "own_rules": True},
    {"score": "commas", "own_rules": True, "counts_up": True},
    {"score": "total", "knows": 0.7},
    {"score": "late", "lists_words": True},
    {"penalty": 1, "knows": 0.7},
    {"game": "boggle"},
]


@pytest.mark.parametrize("traits", mostly_thorough(HEADERS, quick=3), ids=str)
def test_the_score_is_told_from_a_clock_an_opponent_a_best_score_and_a_words_points(traits):
    played = play(Traits(count="total", **RIVALS, **traits))
    assert figures(played) == (played.page.scoreboard.score.value, len(played.page.found)) and played.share == 1


@pytest.mark.parametrize("cue", [None, "fall"])
def test_where_only_other_numbers_show_there_is_no_score(cue):
    played = play(Traits(score=None, opponent=True, timer="up", pill=True, cue=cue, cue_at=2))
    assert figures(played) == (None, None) and exit_code(played.report) == 0
    assert text_of(played).startswith("The game's score could not be read")


BUSY_OPPONENTS = [
    {"seed": 6, "game": "boggle", "knows": 0.9},
    {"seed": 9, "game": "boggle", "knows": 0.9},
    {"seed": 9, "score": None, "cue": "fall"},
    {"seed": 8, "game": "boggle", "knows": 0.9, "cue": "fall"},
]


@pytest.mark.parametrize("traits", mostly_thorough(BUSY_OPPONENTS, quick=1), ids=str)
def test_an_opponent_who_is_ahead_and_counts_up_most_of_the_time(traits):
    played = play(Traits(words=100, opponent=True, counts_up=True, cue_at=7, **traits))
    assert played.is_truthful and (figures(played)[0] or played.page.traits.cue)


def test_an_opponents_small_steps_are_not_taken_for_our_words_points_in_a_short_round():
    assert play_seed(22273, words=None).is_truthful


@pytest.mark.parametrize("seed", [500, 549], ids=["beside a best score", "with every word worth one point"])
def test_a_count_of_words_is_not_reported_as_the_score(seed):
    assert play_seed(seed, words=8).is_truthful


@pytest.mark.parametrize("count", [None, "plain"])
def test_a_total_that_a_slow_count_up_left_standing_is_not_reported(count):
    played = play(Traits(game="wordhunt", words=14, counts_up=True, races=True, count=count))
    score = played.page.scoreboard.score
    assert score.shown(played.device.time) < score.value
    assert figures(played) == (None, count and 14) and played.share == 1


def test_of_two_counters_that_stay_equal_one_is_the_score():
    played = play(Traits(seed=45, game="boggle", words=8, count="plain"))
    assert figures(played)[0] == played.page.scoreboard.score.value == len(played.page.found)


def test_coins_that_gain_one_a_word_are_no_count_of_words():
    played = play(Traits(coins=True))
    assert figures(played) == (played.page.scoreboard.score.value, None)


@pytest.mark.parametrize(
    ("traits", "cause"), [({"own_rules": True}, "other rules"), ({"knows": 0.5, "count": "plain"}, "fewer words")]
)
def test_the_games_score_comes_first_and_a_difference_is_explained(traits, cause):
    played = play(Traits(**traits))
    lead = f"The game's score: {played.page.scoreboard.score.value}"
    assert text_of(played).startswith(lead) and progress(played.report).startswith(lead)
    assert "estimate" in text_of(played) and cause in text_of(played)


@pytest.mark.parametrize("knows", [1, 0.7])
def test_a_sweep_that_lost_nothing_is_not_played_again(knows):
    played = play(Traits(words=80, knows=knows))
    last_new = min(at for at, word in played.page.entries if word == list(dict(played.report.entered))[-1])
    assert played.share == 1 and len(played.page.presses) <= 1.3 * 80 and played.device.time < last_new + 5


def test_words_that_the_tiles_show_and_the_page_loses_are_found_by_the_score():
    played = play(Traits(words=60, reads="poll"))
    assert played.share == 1 and len(played.page.presses) < 2 * 60


@pytest.mark.parametrize("seed", range(3))
def test_a_page_that_ignores_quick_drags_is_not_taken_for_a_slow_one(seed):
    played = play(Traits(seed=seed, words=80, reads="poll"))
    assert played.share == 1 and played.lessons.pacing.pace(0, holds=False).step < 0.03


def test_where_a_game_pays_more_than_our_rules_each_path_is_held_before_its_release():
    played = play(Traits(words=80, takes_drawn_path=True, own_rules=True))
    assert played.share == 1 and len(played.page.presses) <= 1.3 * 80


def test_ways_to_hand_in_are_tried_with_the_commonest_words():
    played = clicked(words=None, options=Options(seconds=12, inputs=Inputs("click")))
    assert played.page.entries[0][1] in played.page.setup.common_words("easy")


def test_a_score_proves_a_game_whose_tiles_show_nothing():
    played = play(Traits(fill=None, line=None))
    assert (played.share, exit_code(played.report)) == (1, 0)


@pytest.mark.parametrize("rivals", [{}, RIVALS], ids=["alone", "beside other numbers"])
def test_a_game_that_lights_paths_and_scores_nothing(rivals):
    played = play(Traits(words=80, cancels=True, **rivals))
    assert (exit_code(played.report), figures(played)[0]) == (1, 0) and len(played.page.presses) <= 30
    assert "score stayed at 0" in text_of(played)


@needs_tesseract
def test_a_typed_game_that_knows_few_words_is_not_taken_for_one_that_scores_nothing():
    played = play(Traits(way="type", words=30, knows=0.15), Options(inputs=Inputs("type")), seconds=300)
    assert (played.share, exit_code(played.report)) == (1, 0) and played.page.found


def test_a_clicked_game_that_cancels_whatever_it_seems_to_take():
    played = clicked(words=60, cancels=True, hand_in="again")
    assert exit_code(played.report) == 1 and played.report.played <= 30


@pytest.mark.parametrize("score", ["plain", None])
def test_a_second_click_that_cancels_is_not_learnt_as_handing_in(score):
    assert clicked(hand_in="enter", takes_back="all", score=score, lists_words=not score).share == 1


@needs_tesseract
def test_a_clicked_game_that_shows_the_word_only_as_text():
    played = clicked(fill=None, line=None, spells_word=True, takes_back="never", words=6)
    assert played.is_flawless and played.report.way == "click"


def test_a_button_that_was_pointed_out_needs_no_input_flag():
    played = clicked(Options(inputs=Inputs(submit=(150, 316))), hand_in=">>", takes_back="never", words=6)
    assert played.is_flawless and not played.page.double_clicks


def test_words_that_are_too_long_for_the_game_do_not_end_the_round():
    played = clicked(hand_in="enter", game="wordhunt", most_tiles=4, words=30)
    assert played.page.found.keys() == {word for word in played.page.best if len(word) <= 4} != played.page.best.keys()


EARLY = [(cue, at) for at in (3, 0.8, 2.2, 3.8) for cue in ("popup", "rotate", "modal", "move")]


@pytest.mark.parametrize("case", mostly_thorough(EARLY, quick=2), ids=str)
def test_an_interruption_while_clicks_are_found_out(case):
    assert clicked(words=3, hand_in="enter", cue=case[0], cue_at=case[1], cue_for=6).is_flawless


def test_the_round_ends_when_the_count_says_that_all_words_are_found():
    played = play(Traits(words=40, knows=0.5, count="total", extra_words=0))
    assert played.share == 1 and "every word is found" in played.report.ending.reason


@pytest.mark.parametrize("shows_result", [True, False])
def test_a_results_page_ends_the_round(shows_result):
    played = play(Traits(seed=2, words=80, cue="results", cue_at=2.5, shows_result=shows_result))
    assert played.report.ending.stopped == "board gone" and played.device.time < 10 and not played.strays


def test_a_finished_board_that_changes_is_not_played_again():
    played = play(Traits(2, words=None, changes="fall"), Options(max_words=4))
    with pytest.raises(NoBoardError, match="just played"):
        played.next_round()


def test_a_board_that_changes_is_not_sought_on_the_whole_screen():
    with patch.object(SimulatedScanner, "find", autospec=True, side_effect=SimulatedScanner.find) as find:
        played = play(Traits(2, words=None, changes="fall", falls_for=0.6), Options(max_words=3))
    assert played.report.changes == 3 and find.call_count == 1


def test_the_next_round_starts_with_what_was_learnt():
    played = play(Traits(way="click", hand_in="enter", words=4), seconds=300, rounds=2)
    page, lessons = played.page, played.lessons
    assert (lessons.way, lessons.hand_in, bool(lessons.counters)) == ("click", "enter", True)
    page.change(board=page.other_board, path=())
    page.best, pressed = page.words_on(page.other_board), len(page.presses)
    played.next_round()
    assert len(page.presses) - pressed == sum(len(word.path) for word in played.report.words) > 0


@pytest.mark.parametrize("look", [0.04, 0.1])
def test_a_machine_whose_looks_take_several_frames(look):
    assert play(Traits(look=look, after="blitz")).share == 1


def test_grabs_that_take_longer_than_a_step_do_not_make_unknown_words_seem_lost():
    played = play(Traits(words=60, grab=0.066, knows=0.5))
    assert played.share == 1 and len(played.page.presses) < 1.5 * 60


def test_a_tinted_board_that_moves_is_not_taken_for_dimmed():
    traits = Traits(1226, words=60, theme=("#2f80c8", "#f4f4f4", "#383838"), fill="#7be37b", after="stay")
    assert play(replace(traits, cue="move", cue_at=4)).share == 1


@pytest.mark.parametrize("at", [1.5, 1.55, 1.6, 1.65])
def test_a_backdrop_that_falls_on_greyed_tiles_is_not_pressed(at):
    played = play(Traits(fill="#f2b544", greys_out=True, cue="modal", cue_at=at, cue_for=2.5))
    assert (played.share, played.strays) == (1, [])


def test_a_backdrop_that_falls_while_a_long_word_tints_most_tiles_is_not_pressed():
    played = play(random_traits(20324, words=None), Options(seconds=5))
    assert played.page.traits.cue == "modal" and played.page.found and not played.strays


@pytest.mark.parametrize("at", [3.5, 4.1, 4.7])
def test_a_backdrop_that_falls_on_tiles_tinted_for_good_is_not_pressed(at):
    traits = Traits(words=60, theme=("#b8cfe0", "#ef940c", "#ffffff"), fill="#7be37b", after="stay")
    played = play(replace(traits, cue="modal", cue_at=at, cue_for=1.2))
    assert (played.share, played.strays) == (1, [])


HARD_BOARDS = {
    "freezes call for no slower pace": 20076,
    "a late screen is no slow page": 20119,
    "words that show may all be lost": 20073,
    "the first words went before the page was given time": 20139,
}


@pytest.mark.parametrize("case", mostly_thorough(list(HARD_BOARDS), quick=1))
def test_a_whole_board_in_its_time_on_a_page_that_loses_words(case):
    assert play_seed(HARD_BOARDS[case], words=None).share >= 0.99


@pytest.mark.parametrize("seed", [7, 8, 9])
def test_max_words_plays_the_best_words(seed):
    played = play(Traits(seed, words=None), Options(max_words=5))
    assert sorted(played.page.found.values()) == sorted(played.page.best.values())[-5:]


@pytest.mark.parametrize("seed", [7, 8, 9])
def test_a_round_that_is_cut_short_has_had_its_best_words(seed):
    played = play(Traits(seed, words=None), Options(seconds=2.5))
    by_pace = sorted(played.report.words, key=lambda word: -word.score / len(word.path))
    assert {word.word for word in by_pace[:5]} <= played.page.found.keys() != played.page.best.keys()
