"""The game itself: it takes mouse events as a browser hands them out, and keeps a scene for each frame."""

import random
from bisect import bisect_right
from dataclasses import dataclass, replace
from math import dist
from zlib import crc32

from bot.game.board import Board, adjacent, neighbours
from calibration.layout import Layout
from tests.simulated.refill import Refill
from tests.simulated.scoreboard import Scoreboard

TILE, PITCH, SCREEN = 40, 45, (440, 560)
ENDINGS = ("fall", "results", "review", "next", "dead")
_FREEZE, _FREEZE_EVERY = 0.12, 0.9


@dataclass(frozen=True)
class Answer:
    """The game's reaction to an accepted word."""

    at: float
    path: tuple
    is_power: bool


@dataclass(frozen=True)
class Scene:
    at: float
    board: Board
    layout: Layout
    phase: str  # countdown, play, or a cue
    since: float = 0
    path: tuple = ()
    verdict: int = 0  # no word, a word, one found already
    hover: tuple | None = None
    levels: tuple = ()  # (cell, how far pressed) for tiles that are fading
    answers: tuple = ()
    text: str = ""  # in the text box
    typed_at: float = 0
    has_caret: bool = False
    drops: tuple = ()  # (cell, rows above its place) for tiles that are falling
    figures: tuple = ()  # the texts around the board
    score: int = 0


class Page:
    def __init__(self, traits, setup, board, other_board):
        self.traits, self.setup, self.other_board = traits, setup, other_board
        self.rng = random.Random(traits.seed)
        self.best = self.words_on(board)
        self.scoreboard = Scoreboard(traits, self.best)
        self.refill, self.boards = None, []  # the one under way; and those on which a word was taken
        self.found, self.entries, self.presses = {}, [], []
        self.keys_elsewhere, self.double_clicks = [], 0
        self.their_turn_until = traits.their_turn
        self.reads, self.cue = traits.reads, traits.cue
        self.width = 2 * TILE if traits.tiles == "oblong" and traits.size == 4 else TILE
        last = 60 + (self.width + 5) * (traits.size - 1), 130 + PITCH * (traits.size - 1)
        self.now = Scene(
            0, board, Layout(*board.size, (60, 130), last, TILE), "countdown" if traits.countdown else "play"
        )
        self.change(figures=self.scoreboard.texts(0, False))
        self.scenes, self.events = [self.now], []
        self.pointer, self.is_down, self.is_holding, self.late_press = (0, 0), False, False, None
        self.frame, self.changed_at = self.rng.random() / traits.frame_rate, 0

    def words_on(self, board):
        words = self.setup.solve(board)
        return {one.word: one.score for one in words if crc32(one.word.encode()) % 100 < 100 * self.traits.knows}

    def is_live(self, point):
        return self.reads in ("events", "poll", "late") and self.tile_at(point)

    def send(self, at, kind, point=None):
        self.advance(at)
        if kind == "down":
            is_live = self.now.phase == "play" and self.is_live(point)
            self.presses.append((at, "tile" if is_live else self.now.phase, at - self.changed_at))
        if kind == "move" and self.rng.random() < self.traits.loses:
            return
        if self.events and self.events[-1][0] == kind == "move":
            self.events.pop()
        self.events.append((kind, point))
        if kind != "move" and not self.is_frozen(at):
            self.dispatch(at)

    def scene_at(self, at):
        return self.scenes[max(bisect_right(self.scenes, at, key=lambda scene: scene.at) - 1, 0)]

    def is_frozen(self, at):
        return self.traits.freezes and (at + self.traits.seed * 0.37) % _FREEZE_EVERY < _FREEZE

    def advance(self, until):
        while self.frame <= until:
            if not self.is_frozen(self.frame):
                self.draw_frame(self.frame)
            self.frame += 1 / self.traits.frame_rate

    def change(self, **fields):
        self.now = replace(self.now, **fields)

    def draw_frame(self, at):
        self.follow_script(at)
        if self.their_turn_until and self.now.phase not in ENDINGS:
            self.let_them_play(at)
        if self.refill:
            board, drops, is_over = self.refill.at(at)
            self.change(board=board, drops=drops)
            if is_over:
                self.refill, self.best = None, self.words_on(board)
        self.dispatch(at)
        if self.late_press:
            self.late_press = self.begin(self.late_press)
        if self.reads == "poll":
            act = self.reach if self.is_holding else self.begin
            act(self.tile_at(self.pointer)) if self.is_down else self.end(at)
        elif self.reads == "animation":
            word = max(self.setup.solve(self.now.board), key=lambda word: word.score / (len(word.path) + 0.5))
            self.change(path=word.path[: max(int(at * 5) % 14 - 3, 0)])
        scene, levels = self.now, dict(self.now.levels)
        stride = (at - scene.at) / self.traits.fade if self.traits.fade else 1
        for cell in {*levels, *scene.path}:
            levels[cell] = min(levels.get(cell, 0) + (stride if cell in scene.path else -stride), 1)
        word = scene.board.spell(scene.path)
        self.change(
            at=at,
            levels=tuple((cell, level) for cell, level in sorted(levels.items()) if level > 0),
            verdict=(word in self.best) + (word in self.found) if word else scene.verdict,
            hover=self.tile_at(self.pointer) if self.traits.hover else None,
            figures=self.scoreboard.texts(at, scene.phase in ENDINGS),
            score=self.scoreboard.score.value,
        )
        self.scenes.append(self.now)

    def let_them_play(self, at):
        is_over = at > self.their_turn_until
        self.change(phase="countdown" if self.traits.dims and not is_over else "play")
        if is_over:
            path = self.rng.choice(self.setup.solve(self.now.board)).path
            self.refill, self.their_turn_until = Refill(self.traits, self.now.board, path, at, self.rng), 0

    def follow_script(self, at):
        traits, scene = self.traits, self.now
        elapsed = at - traits.countdown
        if (scene.phase == "countdown" and elapsed >= 0) or (
            scene.phase in ("popup", "modal") and at - scene.since > traits.cue_for
        ):
            self.change(phase="play", since=at)
        elif scene.phase not in ENDINGS and traits.clock and elapsed > traits.clock:
            self.enter("fall", at)
        elif self.cue and elapsed > traits.cue_at:
            self.cue = self.enter(self.cue, at)

    def enter(self, cue, at):
        scene, self.changed_at = self.now, at
        if cue not in ("popup", "modal"):
            self.is_holding = False
            self.change(path=(), levels=())
        if cue == "rotate":
            self.change(board=scene.board.rotated())
        elif cue == "move":
            first, last = ((x + 23, y + 67) for x, y in (scene.layout.first, scene.layout.last))
            self.change(layout=replace(scene.layout, first=first, last=last))
        elif cue == "real":
            self.reads, self.best = "events", self.words_on(self.other_board)
            self.scoreboard = Scoreboard(self.traits, self.best)
            self.change(board=self.other_board)
        else:
            self.change(phase=cue, since=at, board=self.other_board if cue == "next" else scene.board)

    def dispatch(self, at):
        drawn = self.now.path
        for kind, point in self.events:
            if kind == "up" and self.traits.takes_drawn_path and self.now.path[: len(drawn)] == drawn:
                self.change(path=drawn)
            self.pointer = point or self.pointer
            self.is_down = {"down": True, "up": False}.get(kind, self.is_down)
            cell = self.tile_at(self.pointer)
            if self.reads == "link" and kind == "up":
                self.cue, self.traits = "results", replace(self.traits, cue_at=at + 0.3)
            elif self.reads == "rectangles" and self.is_down and cell:
                self.select(cell if kind == "down" else self.now.path[0], cell)
            elif self.reads == "late" and kind == "down":
                self.late_press = cell
            elif self.reads in ("events", "late"):
                self.end(at) if kind == "up" else self.begin(cell) if kind == "down" else self.reach(cell)
        self.events = []

    def tile_at(self, point):
        layout = self.now.layout
        cell = tuple(round((point[axis] - layout.first[axis]) / layout.pitch[axis]) for axis in (1, 0))
        is_on_board = 0 <= min(cell) <= max(cell) < layout.rows and dist(point, layout.centre(cell)) <= TILE / 2
        return cell if is_on_board and self.now.board[cell] and self.now.phase == "play" else None

    def select(self, corner, other):
        rows, columns = (range(min(pair), max(pair) + 1) for pair in zip(corner, other, strict=True))
        self.change(path=(corner, *((r, c) for r in rows for c in columns if (r, c) != corner)))

    def begin(self, cell):
        if cell and not self.refill and not self.their_turn_until:
            self.is_holding = True
            self.change(path=(cell,))

    def reach(self, cell):
        path = self.now.path
        if not (cell and self.is_holding):
            return
        if self.traits.backs_up and path[-2:-1] == (cell,):
            self.change(path=path[:-1])
        elif cell not in path:
            self.change(path=path + ((cell,) if adjacent(path[-1], cell) else self.run_to(cell)))

    def run_to(self, goal):
        """The shortest run of unused tiles, in a game that fills in those skipped."""
        runs, queue = {self.now.path[-1]: ()}, [self.now.path[-1]]
        for cell in queue if self.traits.fills_gaps else ():
            for near in neighbours(self.now.board.size)[cell]:
                if near not in runs and near not in self.now.path and self.now.board[near]:
                    runs[near] = (*runs[cell], near)
                    queue.append(near)
        return runs.get(goal, ())

    def end(self, at):
        if self.is_holding and self.now.phase not in ENDINGS:
            self.take(at, self.now.board.spell(self.now.path), self.now.path)
        self.is_holding, self.late_press = False, None
        self.change(path=())

    def take(self, at, word, path):
        scene = self.now
        self.entries.append((at, word))
        if word not in self.best or word in self.found or self.traits.cancels:
            self.scoreboard.refuse(word, at)
            return False
        self.found[word] = self.setup.rules.score(scene.board, path, self.setup.language)
        self.scoreboard.accept(word, self.found[word], at)
        self.boards.append(scene.board)
        self.change(answers=(*scene.answers, Answer(at, path, self.rng.random() < 1 / 8)))
        if self.traits.changes:
            self.refill, self.changed_at = Refill(self.traits, scene.board, path, at, self.rng), at
            self.change(levels=())
            self.their_turn_until = self.traits.their_turn and at + self.traits.their_turn
        return True
