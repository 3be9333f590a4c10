"""How a written word maps onto a language's tiles."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from dictionaries.progress import batches

# Letters that Unicode does not take apart into a base and an accent.
_PLAIN_FORMS = {"ß": "ss", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ"}


@dataclass(frozen=True)
class Folding:
    """Lower-cases words and drops accents, except from the letters in `keep`."""

    keep: str = ""
    replace: tuple[tuple[str, str], ...] = ()
    exact: bool = False

    def __call__(self, word: str) -> str:
        if word.isascii():
            return word if self.exact else word.lower()
        word = unicodedata.normalize("NFC", word)
        if self.exact:
            return word
        word = word.lower()
        return word.translate({ord(letter): _fold_letter(self, letter) for letter in set(word)})

    def each(self, words: list[str]) -> Iterator[str]:
        """Many at a time, which is far quicker."""
        for batch in batches(words, len(words), "fitting it to the tiles"):
            yield from self("\n".join(batch)).split("\n")


@cache
def _fold_letter(folding: Folding, letter: str) -> str:
    if letter in folding.keep:
        return letter
    if replacement := dict(folding.replace).get(letter):
        return replacement
    parts = unicodedata.normalize("NFKD", letter)
    base = "".join(part for part in parts if not unicodedata.combining(part))
    return _PLAIN_FORMS.get(base, unicodedata.normalize("NFC", base))
