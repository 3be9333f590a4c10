import sys

import pytest
from PIL import Image

from bot.game.typed import parse_board
from tests.rendering import Look, draw_board

BOARD = parse_board("rsop eaom hijl qdnt")
ROWS = list(map(list, BOARD.rows))


@pytest.fixture
def shot(tmp_path):
    def draw(left=100, top=80, board=BOARD, **look):
        image, layout = draw_board(board, Look(**look), seed=0)
        screen = Image.new("RGB", (1000, 800), "#180736")
        screen.paste(image, (round(left - layout.first[0]), round(top - layout.first[1])))
        screen.save(tmp_path / "shot.png")
        return tmp_path / "shot.png"

    return draw


def test_save_list_use_and_remove(wordbot, shot):
    assert wordbot("calibrate", "mine", "--image", shot(), "--yes").code == 0
    assert wordbot("calibrate", "--list", "--json").json["first"] == pytest.approx([100, 80], abs=1)
    ran = wordbot("replay", shot(), "--layout", "mine", "--json")
    assert (ran.json["board"]["rows"], ran.err) == (ROWS, "")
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


def test_a_board_that_is_gone_is_reported(wordbot, shot, tmp_path):
    wordbot("calibrate", "--image", shot(), "--yes")
    Image.new("RGB", (200, 200)).save(tmp_path / "small.png")
    assert wordbot("replay", tmp_path / "small.png", "--layout", "default").failed(1, "calibrate")


@pytest.mark.parametrize("text", ["", "{", "[]", '{"version": 1}', '{"version": 2}', '{"version": "x"}'])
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
        ([], 1, "no display"),
    ],
)
def test_mistakes(wordbot, home, arguments, code, phrase):
    assert wordbot("calibrate", *arguments).failed(code, phrase)
    assert not list(home.rglob("*.json"))


def test_without_tk_the_message_points_to_the_flags(wordbot, shot, monkeypatch):
    monkeypatch.setitem(sys.modules, "tkinter", None)
    assert wordbot("calibrate", "--image", shot()).failed(1, "needs Tk", "--first")
