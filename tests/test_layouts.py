import json
import sys

import pytest
from PIL import Image

from bot.game.typed import parse_board
from tests.reference import mostly_thorough
from tests.rendering import Look, draw_board
from tests.screens import KINDS, varied_case

BOARD = parse_board("rsop eaom hijl qdnt")
ROWS = list(map(list, BOARD.rows))


@pytest.fixture
def shot(tmp_path):
    def draw(left=100, top=80, board=BOARD, **look):
        image, layout = draw_board(board, Look(digits=False, **look), seed=0)
        screen = Image.new("RGB", (1000, 800), "#180736")
        screen.paste(image, (round(left - layout.first[0]), round(top - layout.first[1])))
        screen.save(tmp_path / "shot.png")
        return tmp_path / "shot.png"

    return draw


def test_save_list_use_and_remove(wordbot, shot):
    assert wordbot("calibrate", "mine", "--image", shot(), "--yes").code == 0
    assert wordbot("calibrate", "--list", "--json").json["first"] == pytest.approx([100, 80], abs=1)
    ran = wordbot("replay", shot(), "--layout", "mine", "--json")
    assert (ran.json["board"]["rows"], "afresh" in ran.err) == (ROWS, False)
    assert wordbot("calibrate", "--remove", "mine").code == 0
    assert wordbot("replay", shot(), "--layout", "mine").failed(1, "no layout 'mine'")


def test_typed_corners_read_a_board_that_the_search_passes_over(wordbot, shot):
    picture = shot(board=parse_board("ab cd"), gap=1.5)
    assert wordbot("replay", picture).code == 1
    assert wordbot("calibrate", "--first", "100,80", "--last", "280,260", "--size", "2x2").code == 0
    assert wordbot("replay", picture, "--layout", "default", "--json").json["board"]["rows"] == [["a", "b"], ["c", "d"]]


@pytest.mark.parametrize(
    ("left", "top", "tile"), [(181, 80, 72), (100, 161, 72), (125, 100, 72), (500, 400, 72), (100, 80, 84)]
)
def test_a_moved_board_is_found_again(wordbot, shot, left, top, tile):
    wordbot("calibrate", "--image", shot(), "--yes")
    ran = wordbot("replay", shot(left, top, tile=tile), "--layout", "default", "--json")
    assert ran.json["board"]["rows"] == ROWS
    assert ran.json["board"]["centres"][0][0] == pytest.approx([left, top], abs=2)
    assert "found afresh" in ran.err


@pytest.mark.parametrize(("left", "top", "tile"), [(109, 73, 72), (100, 80, 75), (88, 92, 70)])
def test_a_layout_snaps_to_letters_that_stand_a_little_off(wordbot, shot, left, top, tile):
    wordbot("calibrate", "--image", shot(), "--yes")
    ran = wordbot("replay", shot(left, top, tile=tile), "--layout", "default", "--json")
    last = [start + 3 * round(tile * 1.12) for start in (left, top)]
    assert (ran.json["board"]["rows"], "afresh" in ran.err) == (ROWS, False)
    assert ran.json["board"]["centres"][3][3] == pytest.approx(last, abs=1)


@pytest.mark.parametrize("factor", [0.5, 2])
def test_a_layout_fits_the_same_screen_with_other_pixels(wordbot, shot, tmp_path, factor):
    Image.open(shot()).resize((round(1000 * factor), round(800 * factor))).save(tmp_path / "other.png")
    saved = wordbot("calibrate", "--image", tmp_path / "other.png", "--yes", "--json").json
    ran = wordbot("replay", shot(), "--layout", "default", "--json")
    assert (saved["picture"], ran.json["board"]["rows"], "afresh" in ran.err) == (
        [1000 * factor, 800 * factor],
        ROWS,
        False,
    )


@pytest.mark.parametrize("seed", mostly_thorough(range(6), quick=2), ids=KINDS.__getitem__)
def test_true_centres_are_accepted_on_any_kind_of_board(wordbot, tmp_path, seed):
    board, _, _, image, layout = varied_case(seed, ["LiberationSans-Bold.ttf"])
    image.save(tmp_path / "shot.png", compress_level=1)
    first, last = (f"{x:.0f},{y:.0f}" for x, y in (layout.first, layout.last))
    corners = "--first", first, "--last", last, "--size", f"{layout.rows}x{layout.columns}"
    assert wordbot("calibrate", "--image", tmp_path / "shot.png", *corners, "--json").json["holes"] == []
    ran = wordbot("replay", tmp_path / "shot.png", "--layout", "default", "--json")
    assert (ran.json["board"]["rows"], "afresh" in ran.err) == (list(map(list, board.rows)), False)


def test_a_newer_layout_is_never_overwritten(wordbot, shot, home):
    path = home / "layouts" / "mine.json"
    path.parent.mkdir()
    path.write_text('{"version": 3}')
    assert wordbot("calibrate", "mine", "--image", shot(), "--yes").failed(1, "newer wordbot")
    assert path.read_text() == '{"version": 3}'


def test_a_layout_far_outside_the_picture_is_refused(wordbot, tmp_path, home):
    Image.new("RGB", (200, 100)).save(tmp_path / "small.png")
    (home / "layouts").mkdir()
    huge = {"version": 1, "rows": 4, "columns": 4, "first": [1, 1], "last": [999999] * 2, "tile": 299999, "holes": []}
    (home / "layouts" / "huge.json").write_text(json.dumps(huge))
    assert wordbot("replay", tmp_path / "small.png", "--layout", "huge").failed(1, "outside the 200x100 picture")


def test_a_board_that_is_gone_is_reported(wordbot, shot, tmp_path):
    wordbot("calibrate", "--image", shot(), "--yes")
    Image.new("RGB", (200, 200)).save(tmp_path / "small.png")
    assert wordbot("replay", tmp_path / "small.png", "--layout", "default").failed(1, "calibrate")


@pytest.mark.parametrize("text", ["", "{", "[]", '{"version": 1}', '{"version": 3}', '{"version": "x"}'])
def test_a_damaged_layout_is_named_and_left_alone(wordbot, shot, home, text):
    path = home / "layouts" / "mine.json"
    path.parent.mkdir()
    path.write_text(text)
    assert wordbot("replay", shot(), "--layout", "mine").failed(1, str(path))
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("arguments", "code", "phrase"),
    [
        (["--first", "1,1"], 2, "--last"),
        (["--first", "300,300", "--last", "10,10"], 2, "top-left"),
        (["../up", "--first", "10,10", "--last", "300,300"], 1, "cannot name"),
        (["--first", "1,1", "--last", "999999,999999"], 2, "outside any screen"),
        ([], 1, "no display"),
    ],
)
def test_mistakes(wordbot, home, arguments, code, phrase):
    assert wordbot("calibrate", *arguments).failed(code, phrase)
    assert not list(home.rglob("*.json"))


def test_without_tk_the_message_points_to_the_flags(wordbot, shot, monkeypatch):
    monkeypatch.setitem(sys.modules, "tkinter", None)
    assert wordbot("calibrate", "--image", shot()).failed(1, "needs Tk", "--first")
