"""Step through many nodes of a trie at once, a symbol at a time."""

from typing import NamedTuple

import numpy as np

from dictionaries.trie import CODES, END, Trie


class Children(NamedTuple):
    """One entry for each edge."""

    parents: np.ndarray  # places among the nodes that were expanded
    symbols: np.ndarray  # places in the trie's alphabet
    nodes: np.ndarray


class Levels:
    def __init__(self, trie: Trie) -> None:
        self._edges, self._shape_bits = np.asarray(trie.edges), trie.shape_bits
        shapes = np.asarray(trie.shapes)
        self._ends = shapes & END > 0
        has_code = (shapes[:, None] >> np.arange(CODES, dtype=np.uint32) & 1).astype(bool)
        self._counts, self._codes = has_code.sum(axis=1), np.argsort(~has_code, axis=1, kind="stable")
        # By the codes so far and the next one: a symbol, or below 0 the row for those codes together.
        rows: dict[bytes, int] = {b"": 0}
        spelt = [trie.encode(symbol) or b"" for symbol in trie.alphabet]
        for start in (codes[:length] for codes in spelt for length in range(1, len(codes))):
            rows.setdefault(start, len(rows))
        self._table = np.zeros((len(rows), CODES), np.int32)
        for codes, entry in [
            *zip(spelt, range(len(spelt)), strict=True),
            *((one, -row) for one, row in rows.items() if one),
        ]:
            self._table[rows[codes[:-1]], codes[-1]] = entry
        self.root = np.array([trie.root], np.int64)

    def end_words(self, nodes: np.ndarray) -> np.ndarray:
        return np.asarray(self._ends[self._shapes_of(nodes)])

    def children(self, nodes: np.ndarray, rows: np.ndarray | None = None) -> Children:
        shapes = self._shapes_of(nodes)
        counts = self._counts[shapes]
        parents = np.repeat(np.arange(len(nodes)), counts)
        ranks = np.arange(len(parents)) - (np.cumsum(counts) - counts)[parents]
        reached = self._edges[(nodes >> self._shape_bits)[parents] + ranks].astype(np.int64)
        symbols = self._table[0 if rows is None else rows[parents], self._codes[shapes[parents], ranks]]
        found, is_partial = Children(parents, symbols, reached), symbols < 0
        if not is_partial.any():
            return found
        rest = self.children(reached[is_partial], -symbols[is_partial])
        rest = rest._replace(parents=parents[is_partial][rest.parents])
        return Children(*(np.concatenate([one[~is_partial], more]) for one, more in zip(found, rest, strict=True)))

    def _shapes_of(self, nodes: np.ndarray) -> np.ndarray:
        return np.asarray(nodes & ((1 << self._shape_bits) - 1))
