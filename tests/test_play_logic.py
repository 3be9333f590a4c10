"""The parts of a round that need no screen."""

from types import SimpleNamespace

import numpy as np
import pytest
from PIL import ImageChops, ImageDraw, ImageFont

from bot.desktop.screen import crop
from bot.game.board import Board, Word
from bot.game.gamefile import load_rules
from bot.game.languages import load_language
from bot.game.typed import parse_board
from bot.play.pacing import FRAME, Pacing
from bot.play.paths import guess_held, hides_missed_release, spoiler
from bot.play.waiting import is_same_board, shows_a_word
from bot.play.watch import BoardWatch
from bot.play.words import WordQueue
from bot.vision.pictures import open_picture
from bot.vision.reader import BoardReader
from tests.reference import SHARED, needs_reference
from tests.rendering import THEMES, Look, draw_board

BOARD = parse_board("rsop eaom hijl qdnt")
PATH = ((0, 0), (1, 1), (2, 2), (2, 3))


class Scene:
    """A board whose picture a test can change under a watch that has learnt the pressed look."""

    def __init__(self):
        self.rest, self.layout = self.draw()
        screen = SimpleNamespace(grab_box=lambda box: crop(np.asarray(self.shown), box))
        self.watch = BoardWatch(screen, self.layout, np.asarray(self.rest))
        assert self.watch.learn_press(self.see(self.pressed(PATH)), PATH)

    def draw(self, board=BOARD, theme=THEMES[0]):
        return draw_board(board, Look(theme=theme, digits=False, screen=(700, 700)), seed=3)

    def pressed(self, path, theme=("#180736", "#2a1060", "#ffffff")):
        image, other = self.rest.copy(), self.draw(theme=theme)[0]
        for x, y in map(self.layout.centre, path):
            box = tuple(map(round, (x - 36, y - 36, x + 36, y + 36)))
            image.paste(other.crop(box), box)
        return image

    def see(self, image):
        self.shown = image
        return self.watch.look()


@pytest.fixture
def scene():
    return Scene()


def test_pressed_tiles_show_through_praise_and_shake(scene):
    path = ((1, 0), (0, 1), (1, 2), (2, 1))
    scene.watch.note_path(path)
    image = scene.pressed(path)
    x, y = scene.layout.centre((0, 0))
    ImageDraw.Draw(image).text((x, y), "Great!", "orange", ImageFont.truetype("DejaVuSans-Bold.ttf", 70))
    sight = scene.see(ImageChops.offset(image, 7, -4))
    assert sight.on == set(path) and sight.in_place
    assert sight.shift == pytest.approx((7, -4), abs=2)


@pytest.mark.parametrize("colour", ["white", "#ebebec", "#2a1060", "#180736", "grey"])
def test_a_pop_up_of_any_colour_is_seen(scene, colour):
    image = scene.rest.copy()
    ImageDraw.Draw(image).rectangle(scene.layout.centre((0.5, 0.5)) + scene.layout.centre((2.5, 2.5)), colour)
    assert not scene.see(image).in_place


def test_a_board_that_is_dimmed_turned_scrolled_or_reviewed_is_not_in_place(scene):
    assert scene.see(scene.rest).in_place
    assert not scene.see(scene.rest.point(lambda value: value // 2)).in_place
    assert not scene.see(scene.draw(BOARD.rotated())[0]).in_place
    assert not scene.see(ImageChops.offset(scene.rest, 0, 81)).in_place
    assert not scene.see(scene.pressed(((3, 0), (3, 1), (3, 2)))).in_place


def test_recoloured_tiles_become_the_look_at_rest(scene):
    image = scene.pressed(scene.layout.cells(), ("#180736", "#33bb77", "#000000"))
    sight = scene.see(image)
    assert sight.in_place and not sight.on
    scene.watch.follow_colours(sight)
    assert not scene.watch.changed(scene.see(image))


@needs_reference
def test_the_real_review_screen_is_not_played():
    reader = BoardReader(load_rules("wordblitz"), load_language("en"))
    review, live = (reader.find(open_picture(SHARED / "screenshots" / f"wordblitz-{n}.png")) for n in (13, 15))
    assert shows_a_word(review) and not shows_a_word(live)


def test_a_finished_board_is_known_in_any_rotation():
    assert is_same_board(BOARD.rotated().rotated(), parse_board("rsop eaom hijl qdnx"))
    assert not is_same_board(BOARD, parse_board("abcd efgh ijkl mnop"))
    assert Board(BOARD.rows, {(0, 1): "2L"}).rotated().bonuses == {(1, 3): "2L"}


def test_guessing_what_the_page_holds():
    meant = ((0, 0), (1, 1), (0, 2), (1, 3))
    assert guess_held(meant, {(0, 0), (0, 1), (0, 2), (1, 3)}) == ((0, 0), (0, 1), (0, 2), (1, 3))
    assert guess_held(meant, {(0, 0), (1, 1)}) == meant[:2]
    assert guess_held(meant, {(0, 0), (3, 3)}) is None


def test_words_that_would_hide_a_missed_release():
    a, b, c, d = (0, 0), (0, 1), (1, 1), (1, 0)
    assert hides_missed_release((a, b), (a, b, c))
    assert hides_missed_release((a, b, c), (a, b, d))
    assert hides_missed_release((a, b, c), (b, d, a))
    assert not hides_missed_release((a, b, c), (a, d))


def test_a_word_held_by_a_poor_path_is_spoilt_before_release():
    held, best = ((0, 1), (0, 2)), {"so": ((0, 1), (1, 2)), "sop": ((0, 1), (1, 2), (0, 3))}
    assert spoiler(BOARD, held, best, played=()) == (1, 1)
    assert spoiler(BOARD, held, best, played={"so"}) is None
    assert spoiler(BOARD, best["so"], best, played=()) is None


def test_points_for_the_time_first_and_doubtful_words_last():
    queue = WordQueue(limit=None)
    queue.load([Word("doubt", 90, PATH[2:]), Word("long", 30, PATH[:2] * 3), Word("short", 20, PATH[:2])], {PATH[3]})
    assert [word.word for word in queue.waiting] == ["short", "long", "doubt"]
    assert queue.first(lambda word: word.word == "doubt") is None


def test_the_pace_slows_on_losses_and_recovers_unless_fixed():
    free, fixed = Pacing(), Pacing(0.033)
    for pacing in (free, fixed) * 6:
        pacing.lost_move(right_after_press=False)
    assert free.step > 2 * FRAME and fixed.step == 0.033
    for _ in range(60):
        free.arrived()
    assert free.step < 1.1 * FRAME and free.dwell == 0
    free.lost_press()
    assert free.dwell > FRAME
