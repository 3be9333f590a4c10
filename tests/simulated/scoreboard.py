"""The figures that a simulated game shows around its board."""

import random
from math import inf

_COUNT_UP = 0.75  # seconds
_FORMS = {"plain": "{}", "label": "Score: {}", "zeros": "SCORE {:05}", "commas": "{:,}", "late": "{}", "total": "{}/{}"}


class Counting:
    """A figure that may take a while to get to its value."""

    def __init__(self, seconds):
        self.seconds, self.value, self.start, self.since = seconds, 0, 0, -inf

    def add(self, points, at):
        self.start, self.since, self.value = self.shown(at), at, self.value + points

    def shown(self, at):
        done = min((at - self.since) / self.seconds, 1) if self.seconds else 1
        return round(self.start + done * (self.value - self.start))


class Racing:
    """Each gain counts up by itself, a larger one for longer. The last to finish leaves its total on the page."""

    def __init__(self):
        self.value, self.gains = 0, []

    def add(self, points, at):
        gain = Counting(min(0.1 + abs(points) / 500, 1))
        gain.start = gain.value = self.value
        gain.add(points, at)
        self.value, self.gains = gain.value, self.gains[-20:] + [gain] * bool(points)

    def shown(self, at):
        latest = max(self.gains, key=lambda gain: (min(gain.since + gain.seconds, at), gain.since), default=None)
        return latest.shown(at) if latest else 0


class Scoreboard:
    def __init__(self, traits, best):
        self.traits, self.rng = traits, random.Random(traits.seed)
        seconds = _COUNT_UP * traits.counts_up
        self.score, self.rival = Racing() if seconds and traits.races else Counting(seconds), Counting(seconds)
        self.words, self.pill, self.rival_moves_at = [], "", traits.countdown + self.rng.uniform(0.3, 2)
        # The game also knows words that the bot does not, unless it is to be finished.
        self.most_words = len(best) + traits.extra_words
        self.most = sum(self.points(*pair) for pair in best.items()) + 7 * traits.extra_words

    def points(self, word, by_our_rules):
        return 10 * len(word) ** 2 if self.traits.own_rules else by_our_rules

    def accept(self, word, by_our_rules, at):
        self.score.add(points := self.points(word, by_our_rules), at)
        self.words.append(word)
        self.pill = f"{word.upper()}  {points}"

    def refuse(self, word, at):
        self.score.add(-min(self.traits.penalty, self.score.value), at)
        self.pill = word.upper()

    def texts(self, at, is_over):
        """(text, x, y, size, anchor) of each."""
        traits, score = self.traits, self.score.shown(at)
        if at > self.rival_moves_at and not is_over:
            self.rival.add(self.rng.randint(1, 60), at)
            self.rival_moves_at = at + self.rng.uniform(0.4, 3)
        left = int(180 - at)
        count = {"plain": "Words {}", "total": "{} / {}"}.get(traits.count, "").format(len(self.words), self.most_words)
        is_shown = traits.score and (traits.score != "late" or self.words)
        listed = [(word, 372, 110 + 16 * n, 12, "lm") for n, word in enumerate(self.words[:26] * traits.lists_words)]
        texts = [
            (_FORMS[traits.score].format(score, self.most) if is_shown else "", 120, 24, 20, "mm"),
            (count, 30, 56, 14, "lm"),
            (str(self.rival.shown(at)) * traits.opponent, 380, 24, 20, "mm"),
            ({"down": f"{left // 60}:{left % 60:02}", "up": str(int(at))}.get(traits.timer, ""), 280, 24, 16, "mm"),
            (f"Best {max(score, self.most // 3)}" * traits.best, 300, 56, 14, "lm"),
            (str(100 + len(self.words)) * traits.coins, 200, 56, 14, "lm"),
            (self.pill * traits.pill, 150, 84, 14, "mm"),
            *listed,
        ]
        return tuple(text for text in texts if text[0])
