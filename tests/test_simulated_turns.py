"""Games in which players take turns."""

import pytest

from bot.cli.play import exit_code, report_json
from bot.play.options import Options
from tests.reference import needs_tesseract
from tests.simulated.machine import play
from tests.simulated.traits import Traits

pytestmark = needs_tesseract


def in_turns(options, **traits):
    return play(
        Traits(**{"seed": 3, "game": "spellcast", "size": 5, "words": None, "changes": "replace"} | traits), options
    )


@pytest.mark.parametrize("traits", [{}, {"their_turn": 8}, {"their_turn": 40, "dims": True}], ids=str)
def test_each_turn_is_the_best_plain_word(traits):
    played = in_turns(Options(max_words=3), **traits)
    page, result = played.page, report_json(played.report)
    assert list(page.found.values()) == [page.setup.solve(board)[0].score for board in page.boards]
    assert (result["entered_words"], result["points"]) == (list(page.found), sum(page.found.values()))
    assert (len(page.found), result["stopped"], exit_code(played.report)) == (3, "done", 0)
    assert not played.strays and not played.said


def test_a_dimmed_board_is_not_pressed():
    assert len(in_turns(Options(max_words=2), their_turn=12, dims=True).page.presses) == 2


def test_a_refused_word_is_followed_by_the_next_best():
    played = in_turns(Options(max_words=3), knows=0.4, their_turn=4, dims=True)
    tried = [word for _, word in played.page.entries]
    assert played.report.refused == set(tried) - played.page.found.keys() != set() and len(tried) == len(set(tried))
    assert list(played.report.confirmed) == list(played.page.found)


def test_a_picture_gets_few_presses():
    played = in_turns(Options(), reads="nothing")
    assert len(played.page.presses) <= 5 and exit_code(played.report) == 1


def test_the_game_ends_when_its_board_goes():
    played = in_turns(Options(), their_turn=5, dims=True, cue="results", cue_at=9)
    assert (played.report.ending.stopped, exit_code(played.report), played.strays) == ("board gone", 0, [])
