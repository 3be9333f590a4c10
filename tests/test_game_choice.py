"""Telling a board's game from its look, and reading what stands in the corners of its tiles."""

from dataclasses import replace
from itertools import product

import pytest
from PIL import Image, ImageDraw

import bot
from bot import home
from bot.game.gamefile import load_rules
from bot.game.languages import load_language
from bot.game.typed import parse_board
from tests.rendering import THEMES, Look, draw_board

FOUR, FIVE = parse_board("cgal mhev duat isor"), parse_board("cgaln mhevo duati isore teplb")
BONUSES = {(0, 1): "3L", (1, 1): "2L", (2, 2): "2W"}
BLITZ = Look(letter=0.45, values=load_language("en").values)
RUZZLE = replace(
    BLITZ,
    theme=("#4a9ace", "#ececec", "#383838"),
    values=load_rules("ruzzle").values["en"],
    labels={"2L": "DL", "3L": "TL", "2W": "DW", "3W": "TW"},
    badge_colours={"2L": "#10950a", "3L": "#08559a", "2W": "#ffb000", "3W": "#bc0505"},
)
SPELLCAST = replace(
    BLITZ,
    theme=("#000b19", "#ffffff", "#0a0f1e"),
    values=load_rules("spellcast").values["en"],
    value_corner=(1, 1),
    multiplied=True,
    gap=0.3,
    labels={"2L": "DL", "3L": "TL", "2W": "2X"},
    badge_colours=dict.fromkeys(("2L", "3L", "2W"), "#404a60"),
    badge_corners=((-1, -1), (1, -1)),
)
WORDAMENT = replace(BLITZ, theme=THEMES[5], values=load_rules("wordament").values["en"], value_corner=(-1, -1))
OWN_GAME = """version = 2
name = "Corner Words"
min_length = 3
seconds = 60
scoring = { letters = true, printed_values = true }
badges = { 2W = { labels = ["W2"] } }
look = { size = "5x5", values = "bottom left", badges = ["bottom right"] }
"""


@pytest.fixture
def replay(wordbot, tmp_path):
    def run(board, look, *flags, bonuses=None, change=lambda image, layout: None):
        image, layout = draw_board(replace(board, bonuses=bonuses or {}), look)
        change(image, layout)
        image.save(tmp_path / "board.png")
        return wordbot("replay", tmp_path / "board.png", "--json", *flags)

    return run


@pytest.mark.parametrize(
    ("game", "board", "look", "bonuses"),
    [
        ("wordblitz", FOUR, BLITZ, BONUSES),
        ("ruzzle", FOUR, RUZZLE, BONUSES | {(3, 3): "3W"}),
        ("ruzzle", FOUR, RUZZLE, {}),
        ("spellcast", FIVE, SPELLCAST, BONUSES),
        ("spellcast", FIVE, SPELLCAST, {(2, 2): "2L+2W"}),
        ("wordament", FOUR, WORDAMENT, {}),
        ("wordhunt", FOUR, Look(theme=THEMES[6], digits=False), {}),
    ],
)
def test_a_board_is_scored_by_its_own_games_rules(replay, game, board, look, bonuses):
    result = replay(board, look, bonuses=bonuses).json
    assert (result["game"], result["unsure"], result["board"]["doubtful"]) == (game, [], [])
    typed = bot.solve_board(" ".join(map("".join, board.rows)), game=game, bonuses=bonuses)
    assert result["total"] == typed.total and result["board"]["values"] == list(map(list, typed.values))


def test_where_nothing_fits_the_points_are_called_a_guess(replay, tmp_path):
    replayed = replay(FIVE, Look(theme=THEMES[1], digits=False))
    assert (replayed.json["game"], replayed.json["unsure"]) == ("wordblitz", ["game"]) and "guess" in replayed.err
    assert bot.read_image(tmp_path / "board.png").unsure == ("game",)


def test_a_given_game_wins_and_another_games_badge_makes_its_tile_doubtful(replay, tmp_path):
    replayed = replay(FOUR, RUZZLE, "--game", "wordblitz", "--lang", "en", bonuses={(3, 3): "3W"})
    result = replayed.json
    assert (result["game"], result["unsure"], result["board"]["bonuses"]) == ("wordblitz", [], {})
    assert result["board"]["doubtful"] == [[3, 3]] and "not counted" in replayed.err
    assert [bot.read_image(tmp_path / "board.png", game=game).game for game in ("boggle", None)] == ["boggle", "ruzzle"]


@pytest.mark.parametrize("corner", list(product((-1, 1), repeat=2)), ids=str)
def test_badges_in_any_corner(replay, corner):
    look = replace(BLITZ, digits=False, badge_corners=(corner, corner))
    result = replay(FOUR, look, "--game", "wordblitz", bonuses=BONUSES).json["board"]
    assert (result["bonuses"], result["doubtful"]) == ({"0,1": "3L", "1,1": "2L", "2,2": "2W"}, [])


def test_a_disc_with_unknown_text_is_neither_counted_nor_dropped(replay):
    look = replace(BLITZ, labels={"2W": "+5"}, badge_colours={"2W": "#208020"})
    result = replay(FOUR, look, bonuses={(2, 2): "2W"}).json["board"]
    assert (result["bonuses"], result["doubtful"]) == ({}, [[2, 2]])


def test_a_users_own_file_is_recognised_and_found_by_name(replay, wordbot):
    (home.config_folder() / "games").mkdir(parents=True)
    (home.config_folder() / "games" / "corners.toml").write_text(OWN_GAME)
    look = replace(BLITZ, theme=THEMES[9], value_corner=(-1, 1), badge_corners=((1, 1),) * 2, labels={"2W": "W2"})
    replayed = replay(FIVE, look, bonuses={(1, 1): "2W"})
    assert (replayed.json["game"], replayed.json["board"]["bonuses"]) == ("corners", {"1,1": "2W"})
    assert "from Corner Words" in replayed.err and "Corner Words" in wordbot("solve", "cats", "--game", "corners").out


def test_values_that_differ_from_the_usual_ones_count_where_the_game_goes_by_them(replay):
    board = parse_board("cgal mh[ve]e duat iso[-er]")
    result = replay(board, replace(WORDAMENT, values=WORDAMENT.values | {"ve": 12, "-er": 20})).json
    assert (result["board"]["values"][1][2], result["board"]["values"][3][3]) == (12, 20)
    assert next(word["score"] for word in result["words"] if word["word"] == "have") == 4 + 2 + 12


def test_a_version_1_file_that_extends_ruzzle_keeps_its_own_values(replay, tmp_path):
    (tmp_path / "old.toml").write_text('extends = "ruzzle"\nvalues = { en = { 50 = "C" } }')
    assert replay(FOUR, RUZZLE, "--game", tmp_path / "old.toml", "--lang", "en").json["board"]["values"][0][0] == 50


def test_a_printed_value_is_a_second_witness_for_the_letter(replay):
    def rub_out_the_foot(image, layout):
        x, y = layout.centre((1, 2))
        ImageDraw.Draw(image).rectangle((x - 3, y + 6, x + 14, y + 16), BLITZ.theme[1])

    replayed = replay(FOUR, BLITZ, bonuses=BONUSES, change=rub_out_the_foot)
    assert replayed.json["board"]["doubtful"] == [[1, 2]] and "value printed at 1,2" in replayed.err


def test_replay_shows_a_word_and_draws_the_best_with_their_swaps(replay, tmp_path):
    flags = "--swaps", 2, "--top", 2, "--annotate", tmp_path / "out"
    result = replay(FIVE, SPELLCAST, *flags, bonuses=BONUSES).json
    assert [len(word["swaps"]) for word in result["words"]] == [2, 2]
    colours = {colour for _, colour in Image.open(tmp_path / "out" / "board.annotated.png").getcolors(10**6)}
    assert {(0xE0, 0x78, 0), (0x8E, 0x24, 0xAA)} <= colours and (0, 0x83, 0x8F) not in colours
    assert replay(FOUR, BLITZ, "--show", "HEAL").json["shown"]["path"] == [[1, 1], [1, 2], [0, 2], [0, 3]]
    assert "not on this board" in replay(FOUR, BLITZ, "--show", "quiz").json["error"]
