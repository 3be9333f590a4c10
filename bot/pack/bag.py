"""The tiles that a grid may use."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from bot.errors import UsageError

SCRABBLE = "E12 A9 I9 O8 N6 R6 T6 D4 L4 S4 U4 G3 B2 C2 F2 H2 M2 P2 V2 W2 Y2 J1 K1 Q1 X1 Z1"
MOST_KINDS = 60  # the search keeps a set of letters in one machine word
_ENTRY = re.compile(r"([^\W\d_]+)(?::?(\d{1,4}))?(?:[=:](\d{1,3}))?")


@dataclass(frozen=True)
class Bag:
    counts: Counter[str]
    values: Mapping[str, int]

    def holds(self, letters: str) -> bool:
        return all(letters.count(letter) <= self.counts[letter] for letter in letters)


def parse_bag(text: str, usual_values: Mapping[str, int]) -> Bag:
    """Entries are letters, then a count for each (default 1), then =value: "E12 AI9 Q1=10", or "aabbc"."""
    counts: Counter[str] = Counter()
    values: dict[str, int] = {}
    for entry in filter(None, re.split(r"[\s,;]+", unicodedata.normalize("NFC", text).lower())):
        match = _ENTRY.fullmatch(entry)
        if not match:
            raise UsageError(f'Cannot read {entry[:30]!r} in the bag. Give a file, or tiles as in "E12 A9 Q1=10".')
        for letter in match[1]:
            counts[letter] += int(match[2] or 1)
            values[letter] = int(match[3]) if match[3] else values.get(letter, usual_values.get(letter, 1))
    counts = +counts
    if not 0 < len(counts) <= MOST_KINDS:
        raise UsageError(f"The bag has {len(counts)} different letters. Give it 1 to {MOST_KINDS}.")
    return Bag(counts, values)
