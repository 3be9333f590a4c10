"""The words that might fit the board, each with the most that it could score.

That is first reckoned as if each word lay on all the best badges. Only those that then lead are checked for the badges
that they can reach together.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heapify, heappop
from math import inf, prod
from typing import NamedTuple

import numpy as np

from bot.game.swaps.reach import Reach
from bot.game.swaps.tiles import Tile, Tiles, badge_factors
from dictionaries.levels import Levels
from dictionaries.trie import Trie

_BATCH_BYTES = 400_000  # of bitmaps, so that a batch stays in the processor's cache
_FIRST_BAND, _WIDEST_BAND = 2000, 32_000  # words whose badges are checked at a time
_MOST_LAYERS = 128  # bitmaps for one word


class Candidate(NamedTuple):
    """The best sort first."""

    negated_points: int
    fewest_swaps: int
    word: str


class _Beginnings(NamedTuple):
    """Of one length. The last axis of each array goes through them."""

    nodes: np.ndarray
    letters: np.ndarray  # by place in the word
    lacking: np.ndarray  # how many of them the tiles cannot supply
    ends: np.ndarray

    def part(self, chosen: np.ndarray) -> "_Beginnings":
        return _Beginnings(*(array.take(chosen, axis=-1) for array in self))


class Candidates:
    def __init__(self, trie: Trie, tiles: Tiles, swaps: int) -> None:
        self._levels, self._reach, self._tiles = Levels(trie), Reach(tiles, trie.alphabet, swaps), tiles
        self._wild = swaps + sum(tile.is_blank for tile in tiles.tiles)
        self._supply = np.array([tiles.supply(letter) for letter in trie.alphabet])
        self._values = np.array([tiles.most_value(letter) for letter in trie.alphabet], np.float32)
        self._alphabet = trie.alphabet
        self._badged = sorted(
            (tile for tile in tiles.tiles if tile.letter_factor * tile.word_factor > 1),
            key=lambda tile: (-tile.word_factor, -tile.letter_factor),
        )
        room = _MOST_LAYERS // prod(self._reach.anywhere.shape[:2])
        self._checked = min(len(self._badged), room.bit_length() - 1)

    def __iter__(self) -> Iterator[Candidate]:
        by_length = defaultdict(list)
        for letters in self._words():
            by_length[len(letters)].append(letters)
        groups = [np.hstack(batches) for batches in by_length.values()]
        bounds = [self._most_points(letters, self._badged) for letters in groups]
        ranked, waiting = np.sort(np.concatenate([[], *bounds]))[::-1], list[Candidate]()
        done, above = 0, inf
        while done < len(ranked):
            least = ranked[min(done + min(max(done, _FIRST_BAND), _WIDEST_BAND), len(ranked)) - 1]
            for letters, points in zip(groups, bounds, strict=True):
                band = np.flatnonzero((least <= points) & (points < above))
                for part in self._batches(band, 1 << self._checked):
                    waiting += self._with_badges_checked(letters[:, part])
                done += len(band)
            above = least
            heapify(waiting)
            while waiting and (-waiting[0].negated_points >= least or done == len(ranked)):
                yield heappop(waiting)

    def _batches(self, places: np.ndarray, layers: int) -> list[np.ndarray]:
        size = max(_BATCH_BYTES // (layers * self._reach.anywhere.nbytes), 1)
        return [places[start : start + size] for start in range(0, len(places), size)]

    def _words(self) -> Iterator[np.ndarray]:
        """Batches of one length, from a walk of the whole trie."""
        no_letters = np.zeros((0, 1), np.min_scalar_type(len(self._alphabet)))
        due = [_Beginnings(self._levels.root, no_letters, np.zeros(1, np.int16), self._reach.anywhere)]
        longest = sum(tile.width for tile in self._tiles.tiles)
        while due:
            longer = self._lengthened(due.pop())
            alive = np.flatnonzero(longer.ends[-1, -1].any(axis=0) & (longer.lacking <= self._wild))
            if len(longer.letters) >= self._tiles.rules.min_length:
                yield longer.letters[:, alive[self._levels.end_words(longer.nodes[alive])]]
            if len(longer.letters) < longest:
                due += map(longer.part, self._batches(alive, 1))

    def _lengthened(self, short: _Beginnings) -> _Beginnings:
        parents, symbols, nodes = self._levels.children(short.nodes)
        letters, last = short.letters.take(parents, axis=1), symbols.astype(short.letters.dtype)
        lacking = short.lacking[parents] + ((letters == last).sum(axis=0, dtype=np.int16) >= self._supply[symbols])
        near = self._reach.onward(short.ends) if len(letters) else short.ends
        ends = self._reach.taking(symbols, near.take(parents, axis=-1))
        return _Beginnings(nodes, np.vstack([letters, last]), lacking, ends)

    def _with_badges_checked(self, letters: np.ndarray) -> Iterator[Candidate]:
        """A further axis goes through the sets of badges that a path has passed."""
        reach, checked, others = self._reach, self._badged[: self._checked], self._badged[self._checked :]
        near = np.zeros((1 << len(checked), *reach.anywhere.shape), reach.anywhere.dtype)
        near[0] = reach.anywhere
        bitmaps = [reach.bitmap([tile]) for tile in checked]
        for symbols in letters:
            ends = reach.taking(symbols, near)
            for index, bitmap in enumerate(bitmaps):
                halves = ends.reshape(-1, 2, 1 << index, *ends.shape[1:])
                halves[:, 1] |= halves[:, 0] & bitmap
            near = reach.onward(ends)
        fits = np.asarray(ends[:, :, -1].any(axis=2))
        sets = ([tile for index, tile in enumerate(checked) if bits >> index & 1] for bits in range(len(fits)))
        points = np.array([self._most_points(letters, badges + others) for badges in sets]) * fits[:, -1]
        words = ("".join([self._alphabet[symbol] for symbol in word]) for word in letters.T.tolist())
        return map(
            Candidate, [-int(most) for most in points.max(axis=0).tolist()], fits[0].argmax(axis=0).tolist(), words
        )

    def _most_points(self, letters: np.ndarray, badged: list[Tile]) -> np.ndarray:
        """With each word's dearest letters on the greatest badges."""
        length, values, rules = len(letters), self._values[letters], self._tiles.rules
        extras, times = (factors[:length] for factors in badge_factors(badged))
        points = values.sum(axis=0, dtype=float)
        if extras:
            dearest = np.sort(values, axis=0)[::-1] if len(extras) > 1 else values.max(axis=0, initial=0)[None]
            points += (dearest[: len(extras)] * np.array(extras)[:, None]).sum(axis=0)
        return np.asarray(
            np.floor(points * float(prod(times)) * rules.length_times[length]) + rules.length_points[length]
        )
