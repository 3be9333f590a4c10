"""Judge the way of entering words by its effect. Tiles may follow, and a selection clear, with none."""

from bot.entry import handin
from bot.entry.attempt import Entry
from bot.entry.handin import HandIn
from bot.errors import CannotEnter
from bot.game.board import Word
from bot.game.inputs import AGAIN, CLICK, DRAG, TYPE
from bot.game.setup import Setup
from bot.play.ending import NO_SCORE, RoundOver
from bot.play.options import Options
from bot.play.player import Player
from bot.tracking.feedback.observer import Observer
from bot.tracking.feedback.score import Effect

_FIRST_DRAGS, _FIRST_STEPWISE = 14, 4  # words before the trial
_SURE_WORDS = {DRAG: 12, CLICK: 5, TYPE: 22}  # in it, if the first had no effect; clicks may need several trials
_SURE_LENGTH = 4  # long enough for most games, and short enough to be known


class EntryTrial:
    """Runs once the first words are in, and again for each other way of handing a word in."""

    def __init__(
        self, observer: Observer, player: Player, entry: Entry, hand_in: HandIn, setup: Setup, options: Options
    ) -> None:
        self._observer, self._score, self._player, self._ledger = observer, observer.score, player, player.ledger
        self._entry, self._hand_in, self._setup, self._plays_on = entry, hand_in, setup, options.pace is not None
        self._first = 0  # attempt by the way that is on trial
        self.effect: Effect | None = None  # until the trial is over

    def is_due(self, is_last_chance: bool) -> bool:
        if self.effect:
            return False
        is_dragged = self._entry.way == DRAG
        tried = sum(is_dragged or attempt.answer.followed for attempt in self._ledger.attempts[self._first :])
        return tried >= (1 if is_last_chance else _FIRST_DRAGS if is_dragged else _FIRST_STEPWISE)

    def run(self) -> None:
        """Raises RoundOver or CannotEnter if words have no effect."""
        effect, hand_in, is_clicked = self._effect_so_far(), self._hand_in, self._entry.way == CLICK
        # At first a clicked word's own text, and the buttons that it pushes aside, look like a list that grows.
        if effect is Effect.NONE or (is_clicked and not self._score.counter and not self._observer.tracker.used):
            self._score.search_afresh()
            self._player.play_all(self._sure_words(), caution=1, is_enough=lambda: self._score.is_sure)
            self._score.settle()
            effect = self._effect_so_far()
        # A second click may as well cancel as submit, so even without a score the other ways get their turn.
        if is_clicked and (effect is Effect.NONE or (effect is Effect.UNKNOWN and hand_in.known in (AGAIN, None))):
            if hand_in.try_another():
                self._ledger.mark_lost(self._first)
                self._first = len(self._ledger.attempts)
                return
            hand_in.known = hand_in.known or (hand_in.cleared_first if effect is Effect.UNKNOWN else None)
        self.effect = effect
        if is_clicked and hand_in.known is None and effect is not Effect.SHOWN:
            raise CannotEnter("tiles can be clicked, but nothing that was tried handed a word in", handin.ADVICE)
        if effect is Effect.NONE and not self._plays_on:
            raise RoundOver(NO_SCORE)

    def _effect_so_far(self) -> Effect:
        return Effect.SHOWN if self._observer.tracker.used else self._score.effect()

    def _sure_words(self) -> list[Word]:
        """Those that any game should take."""
        easy, common = (self._setup.common_words(level) or () for level in ("easy", "hard"))
        words = self._ledger.due() or ([] if self._plays_on else self._ledger.unsure(0, None))
        words.sort(key=lambda one: (one.word not in easy, one.word not in common, abs(len(one.word) - _SURE_LENGTH)))
        return [*dict.fromkeys(words)][: _SURE_WORDS[self._entry.way]]
