import itertools
import random

import pytest

from bot.errors import WordbotError
from bot.game.board import Board
from bot.game.gamefile import load_rules
from bot.game.languages import load_language
from bot.game.setup import load_setup
from bot.game.solver import solve
from bot.game.typed import parse_board
from dictionaries.dictionary import Dictionary
from dictionaries.folding import Folding
from tests.oracles import best_blitz_score
from tests.reference import SHARED, daily_boards, needs_reference

BLITZ, ENGLISH = load_rules("wordblitz"), load_language("en")


def solve_with(text, words):
    return solve(parse_board(text), Dictionary.of_words(words), BLITZ, ENGLISH)


@pytest.mark.parametrize("seed", range(40))
def test_matches_brute_force_on_random_boards(seed):
    rng = random.Random(seed)
    tiles = [*"aabdeek", "", "ab", "de-", "-ed", "a/k"]
    size = rng.randint(1, 4), rng.randint(2, 4)
    rows = tuple(tuple(rng.choices(tiles, k=size[1])) for _ in range(size[0]))
    bonuses = {(rng.randrange(size[0]), rng.randrange(size[1])): rng.choice(list(BLITZ.badges)) for _ in range(3)}
    words = {"".join(rng.choices("abdek", k=rng.randint(2, 6))) for _ in range(300)}
    found = solve(Board(rows, bonuses), Dictionary.of_words(words), BLITZ, ENGLISH)
    expected = {word: score for word in words if (score := best_blitz_score(rows, bonuses, word))}
    assert [word[:2] for word in found] == sorted(expected.items(), key=lambda entry: (-entry[1], entry[0]))


def test_the_path_given_is_the_one_that_earns_the_score():
    board = Board(parse_board("rsop eaom hmnn ooor").rows, {(0, 1): "3L", (3, 0): "3W", (2, 1): "2L"})
    words = load_setup().solve(board)
    assert len(words) > 150
    assert all(board.spell(w.path) == w.word and BLITZ.score(board, w.path, ENGLISH) == w.score for w in words)


def test_rows_come_before_columns_on_a_wide_board():
    assert solve_with("xxca xxxt", ["cat"])[0].path == ((0, 2), (0, 3), (1, 3))


def test_the_score_that_the_real_game_shows_for_aplitic():
    assert solve_with("ctuc ikil rsbp ibra", ["aplitic"])[0].score == 25


def test_a_bare_q_is_not_qu():
    assert [word.word for word in solve_with("qi tx", ["quit", "qi"])] == ["qi"]
    assert [word.word for word in solve_with("[qu]i tx", ["quit", "qi"])] == ["quit"]


def test_a_large_alphabet():
    symbols = [chr(0x4E00 + n) for n in range(400)]
    board = Board(tuple(tuple(symbols[row * 20 : row * 20 + 20]) for row in range(20)))
    present = {a + b for row in board.rows for a, b in itertools.pairwise(row)}
    words = Dictionary.of_words(present | {symbols[0] + symbols[399]}, Folding(exact=True))
    assert {word.word for word in solve(board, words, BLITZ, ENGLISH)} == present


@pytest.mark.parametrize("side", [4, 50])
@pytest.mark.parametrize("words", [["a" * n for n in range(2, 17)], ["a" * 15 + "b"]])
def test_one_repeated_letter_is_refused(side, words):
    with pytest.raises(WordbotError, match="too many paths"):
        solve_with("a" * side**2, words)


def test_the_largest_board_is_solved():
    letters = random.Random(0).choices("eeeeaaaiiioorrsssttnnlldpmcgu", k=2500)
    assert len(load_setup().solve(parse_board("".join(letters)))) > 20_000


@needs_reference
def test_daily_boards():
    setup = load_setup()
    found_points = all_points = accepted = offered = 0
    for board, real_words in daily_boards():
        scores = {word.word: word.score for word in setup.solve(board)}
        true_scores = {word: best_blitz_score(board.rows, board.bonuses, word) for word in real_words | scores.keys()}
        assert scores == {word: true_scores[word] for word in scores}
        found_points += sum(scores[word] for word in real_words & scores.keys())
        all_points += sum(true_scores[word] for word in real_words)
        accepted, offered = accepted + len(real_words & scores.keys()), offered + len(scores)
    print(f"points found {found_points / all_points:.2%}, words accepted {accepted / offered:.2%}")
    assert found_points / all_points >= 0.998
    assert accepted / offered >= 0.975


@needs_reference
def test_published_boggle_totals(wordbot):
    totals = {"str eae dlp": 545, "pers late sind": 1651, "pers latg sine ters": 3625}
    totals["ligdr manes ietil dsrac sepes"] = 10406
    flags = "--game", "boggle", "--dictionary", SHARED / "wordlists" / "enable2k.txt", "--json"
    assert {board: wordbot("solve", board, *flags).json["total"] for board in totals} == totals
