"""Swaps and blanks, against a search that tries everything."""

import pickle
import random
from dataclasses import replace
from itertools import combinations, product

import pytest

import bot
from bot.errors import WordbotError
from bot.game.board import Board, adjacent
from bot.game.setup import Setup, load_setup
from bot.game.solver import solve
from bot.game.swaps import placer
from dictionaries.dictionary import Dictionary
from tests.oracles import best_with_swaps
from tests.reference import mostly_thorough

LETTERS = "aetqz"
GAMES = {name: load_setup(name) for name in ("spellcast", "wordblitz", "wordament", "boggle")}


def random_case(seed):
    rng = random.Random(seed)
    rows, columns = rng.choice([(2, 2), (2, 3), (3, 2), (1, 5), (3, 3)])
    tiles = [*LETTERS * 3, "?", "?", "", "te", "a-", "tea-", "-et", "q/e"]
    board = Board(tuple(tuple(rng.choices(tiles, k=columns)) for _ in range(rows)))
    cells = [cell for cell, _ in board.tiles()]
    board = replace(
        board,
        bonuses={cell: rng.choice(["2L", "3L", "2W", "3W", "2L+2W"]) for cell in cells if rng.random() < seed % 4 / 4},
        values={
            cell: rng.randint(0, 20) for cell in cells if seed % 4 == 2 and board[cell] != "?" and rng.random() < 0.5
        },
        gems=frozenset(cell for cell in cells if rng.random() < 0.3),
    )
    words = {"".join(rng.choices(LETTERS, k=rng.randint(2, 7))) for _ in range(40)} | {"tea"}
    game = [*GAMES.values()][seed % 4]
    return board, words, Setup(game.rules, game.language, Dictionary.of_words(words)), rng.randint(0, 3)


@pytest.mark.parametrize("first", mostly_thorough(range(0, 600, 40), quick=2))
def test_the_same_as_a_plain_exhaustive_search(first):
    for seed in range(first, first + 40):
        board, words, setup, swaps = random_case(seed)
        ranks = {word: best_with_swaps(board, word, swaps, setup.rules) for word in words}
        expected = sorted((rank, word) for word, rank in ranks.items() if rank and len(word) >= setup.rules.min_length)
        for top in (1, 4, 99):
            found = setup.best(board, swaps, top)
            seen = [((-one.score, len(one.swaps), -board.gems_on(one.path)), one.word) for one in found]
            assert seen == expected[:top], seed


@pytest.mark.parametrize("seed", range(40))
def test_a_word_can_be_played_for_its_score_once_its_swaps_are_made(seed):
    board, _, setup, swaps = random_case(seed)
    for word in setup.best(board, swaps, 10):
        assert len(set(word.path)) == len(word.path) and all(map(adjacent, word.path, word.path[1:]))
        made = {(row, column): letter for row, column, letter in word.swaps}
        rows = [
            [made.get((r, c), tile) * ((r, c) in word.path) for c, tile in enumerate(row)]
            for r, row in enumerate(board.rows)
        ]
        after = replace(
            board, rows=rows, values={cell: value for cell, value in board.values.items() if cell not in made}
        )
        assert best_with_swaps(after, word.word, 0, setup.rules)[0] == -word.score


def test_with_a_whole_list_the_best_are_those_of_every_board_one_swap_away():
    setup, board, best = (
        GAMES["spellcast"],
        Board((tuple("rxn"), tuple("dad"), tuple("ceg")), {(0, 2): "2W", (2, 0): "3L"}),
        {},
    )
    for ((row, column), _), letter in product(board.tiles(), setup.language.alphabet):
        rows = [list(line) for line in board.rows]
        rows[row][column] = letter
        for word in solve(replace(board, rows=rows), setup.dictionary, setup.rules, setup.language):
            best[word.word] = max(best.get(word.word, 0), word.score)
    assert {word.word: word.score for word in setup.best(board, 1, 10**6)} == best


def test_a_large_alphabet_and_the_users_edits():
    symbols = [chr(0x4E00 + index) for index in range(300)]
    words = ["".join(three) for three in combinations(symbols[::37], 3)] + [symbol * 9 for symbol in symbols]
    base = Dictionary.of_words(words)
    edited = Dictionary.edited("own", base.tries[0], base.folding, {words[0]: False, "cat": True})
    found = replace(GAMES["boggle"], dictionary=edited).best(Board((("?", "?", "?"),)), 0, 999)
    assert {word.word for word in found} == {word for word in words[1:] if len(word) == 3} | {"cat"}


def test_the_command_says_which_tile_becomes_what(wordbot):
    flags = "quit ....", "--game", "spellcast", "--swaps", 1, "--bonus", "0,3=DL", "--bonus", "0,3=2X"
    result = wordbot("solve", *flags, "--top", 1, "--json").json
    assert result["words"] == [
        {"word": "quiz", "score": 58, "path": [[0, n] for n in range(4)], "swaps": [[0, 3, "z"]]}
    ]
    assert (result["total"], result["board"]["bonuses"]) == (58, {"0,3": "2L+2W"})
    assert "swap 0,3 to z" in wordbot("solve", *flags).out and "[T>Z]" in wordbot("solve", *flags, "--show", "quiz").out


def test_among_equal_scores_gems_decide(wordbot):
    for gem in ([0, 0], [1, 0]):
        result = wordbot("solve", "cat c..", "--game", "spellcast", "--bonus", "{},{}=gem".format(*gem), "--json").json
        assert next(word for word in result["words"] if word["word"] == "cat")["path"][0] == gem


def test_a_blank_is_any_letter_unless_the_board_is_exact(wordbot, tmp_path):
    assert len(wordbot("solve", "?" * 16, "--json").json["words"]) == 20
    (tmp_path / "list").write_text("a?\nab\n")
    result = wordbot("solve", "a? ..", "--exact", "--dictionary", tmp_path / "list", "--json").json
    assert [word["word"] for word in result["words"]] == ["a?"]


def test_a_swapped_word_still_unpacks_into_three():
    best = bot.solve_board("quit ....", game="spellcast", swaps=1, top=1).words[0]
    word, _, path = pickle.loads(pickle.dumps(best))
    assert isinstance(best, bot.Word) and (word, len(path), best.swaps) == ("quiz", 4, ((0, 3, "z"),))
    assert bot.solve_board("cats").words[0].swaps == ()


def test_limits(wordbot, monkeypatch):
    assert wordbot("solve", "cats", "--swaps", 4).failed(2, "0 to 3")
    assert wordbot("solve", "a" * 21**2, "--swaps", 1).failed(1, "20x20")
    for arguments in ({"swaps": 4}, {"top": 0}):
        with pytest.raises(WordbotError, match=next(iter(arguments))):
            bot.solve_board("cats", **arguments)
    monkeypatch.setattr(placer, "_MOST_STEPS", 0)
    assert wordbot("solve", "?" * 16).failed(1, "few seconds", "--top")


def test_typed_values_and_a_games_own_labels(wordbot):
    result = wordbot("solve", "[sub-]mit ....", "--game", "wordament", "--value", "0,0=12", "--json").json
    assert result["words"][0] == {"word": "submit", "score": (12 + 4 + 2 + 2) * 2, "path": [[0, n] for n in range(4)]}
    assert result["board"]["values"] == [[12, 4, 2, 2], [None] * 4]
    assert wordbot("solve", "cats", "--game", "ruzzle", "--bonus", "1,1=DW", "--json").json["board"]["bonuses"] == {
        "1,1": "2W"
    }
    assert wordbot("solve", "cats", "--bonus", "1,1=2W", "--bonus", "1,1=3W").failed(2, "two bonuses")
