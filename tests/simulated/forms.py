"""Games whose words are clicked or typed, with the controls that stand under their boards."""

from math import inf

from bot.desktop.parts import BACKSPACE, ENTER
from bot.game.board import adjacent
from calibration.layout import Box
from tests.simulated.page import Page

_DOUBLE_CLICK = 0.5


def controls_of(traits, scene):
    """(role, box, text) of each."""
    left, top = round(scene.layout.first[0]) - 40, round(scene.layout.last[1]) + 36
    if traits.way == "type":
        role = "line" if traits.prompt is None else "box"
        row = [(role, 150, scene.text.upper()), ("other", 110, "New game")]
    elif traits.way == "click":
        word = scene.board.spell(scene.path).upper()
        text = {"echo": word, "again": None, "enter": None}.get(traits.hand_in, traits.hand_in)
        submit = [] if text is None else [("submit", 30 + 11 * len(text), text)]
        row = [("other", 80, "Shuffle"), *submit, ("other", 80, "Give up")]
    else:
        row = []
    controls = []
    for role, width, text in row:
        controls.append((role, Box(left, top, width, 30), text))
        left += width + 8
    return tuple(controls)


class FormPage(Page):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.busy_until, self.has_focus = -inf, False

    def role_at(self, point):
        spot = Box(*map(round, point), 1, 1)
        return next((role for role, box, _ in controls_of(self.traits, self.now) if box.meets(spot)), None)

    def is_live(self, point):
        return self.tile_at(point) or self.role_at(point) in ("submit", "box")

    def enter(self, cue, at):
        if cue == "focus":
            self.has_focus = False
            self.change(has_caret=False)
        else:
            super().enter(cue, at)

    def send(self, at, kind, point=None):
        self.advance(at)
        if kind == "key" and not self.has_focus:
            self.keys_elsewhere.append(point)
        else:
            self.has_focus |= kind == "down"
            super().send(at, kind, point)

    def dispatch(self, at):
        for kind, detail in self.events:
            if kind != "key":
                self.pointer = detail or self.pointer
                self.is_down = {"down": True, "up": False}.get(kind, self.is_down)
            if self.now.phase == "play" and at >= self.busy_until and not self.refill:
                self.on_key(at, detail) if kind == "key" else self.on_mouse(at, kind)
        self.events = []


class ClickedPage(FormPage):
    pressed, last_click = None, (None, -inf)

    def on_key(self, at, key):
        if key == ENTER and self.traits.hand_in == "enter":
            self.hand_in(at)

    def on_mouse(self, at, kind):
        target, path = self.tile_at(self.pointer) or self.role_at(self.pointer), self.now.path
        self.pressed = target if kind == "down" else self.pressed
        if kind == self.traits.selects_on and target == self.pressed:
            self.click(at, target)
        elif kind == "move" and self.is_down and self.traits.drag_extends and path and isinstance(target, tuple):
            self.change(path=path + (target,) * (target not in path and adjacent(path[-1], target)))

    def click(self, at, target):
        (last_target, last_at), self.last_click, path = self.last_click, (target, at), self.now.path
        if target and target == last_target and at - last_at < _DOUBLE_CLICK - 0.15 * self.traits.freezes:
            self.double_clicks += 1
        elif target == "submit" or ((target,) == path[-1:] and self.traits.hand_in == "again" and len(path) > 1):
            self.hand_in(at)
        elif target in path and self.traits.takes_back in ("all", "never"):
            self.change(path=path * (self.traits.takes_back == "never"))
        elif (target,) == path[-1:]:
            self.change(path=path if len(path) == 1 and self.traits.restarts else path[:-1])
        elif target in path:
            if self.traits.takes_back == "trim" or self.traits.hand_in == "again":
                self.change(path=path[: path.index(target) + 1])
        elif isinstance(target, tuple) and len(path) < self.traits.most_tiles:
            is_next = not path or adjacent(path[-1], target)
            self.change(path=(*path, target) if is_next else (target,) if self.traits.restarts else path)

    def hand_in(self, at):
        path = self.now.path
        if path and (self.take(at, self.now.board.spell(path), path) or not self.traits.keeps_refused):
            self.busy_until = at + self.traits.busy
            self.change(path=())


class TypedPage(FormPage):
    def on_mouse(self, at, kind):
        if kind == "down":
            self.change(has_caret=self.role_at(self.pointer) == "box")

    def on_key(self, at, key):
        text = self.now.text
        if self.traits.prompt is not None and not self.now.has_caret:
            return
        if key != ENTER:
            self.change(text=text[:-1] if key == BACKSPACE else text + key, typed_at=at)
            return
        path = next((word.path for word in self.setup.solve(self.now.board) if word.word == text), ())
        if self.take(at, text, path) or not self.traits.keeps_refused:
            self.busy_until = at + self.traits.busy
            self.change(text="")


PAGES = {"drag": Page, "click": ClickedPage, "type": TypedPage}
