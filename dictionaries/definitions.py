"""What an English word means, from WordNet, and where to look up any other."""

import json
import zipfile
from functools import lru_cache
from urllib.parse import quote

from dictionaries.folding import Folding
from dictionaries.library import DATA

# Made by scripts/build_definitions.py. Each member holds the words that start with its name: under "senses" each
# one's meanings by part of speech, and under "bases" the words that it is an irregular form of.
ARCHIVE = DATA / "wordnet.zip"
_MOST_SENSES = 4
# Regular endings, each with what the base has in its place. The first that gives a word is taken.
_ENDINGS = {
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh oes:o men:man ies:y",
    "verb": "s: ies:y es: ed:e ed: ied:y ing:e ing:",
    "adjective": "er:e er: est:e est: ier:y iest:y",
}


def define(text: str, language: str = "en") -> list[str]:
    """The word's own first meanings, then those of the words that it is a form of."""
    word = Folding()(text.strip())
    if language != "en":
        return []
    entries = [(word, part) for part in _entry(word).get("senses", {})] + _bases(word)
    senses = [
        (rank, f"({part}{'' if base == word else f', from {base}'}) {sense}")
        for base, part in dict.fromkeys(entries)
        for rank, sense in enumerate(_entry(base)["senses"][part])
    ]
    return [sentence for _, sentence in sorted(senses, key=lambda sense: sense[0])][:_MOST_SENSES]


def wiktionary_link(word: str, language: str) -> str:
    """A search, since it finds a word whose accents and capital the tiles lack."""
    return f"https://{language}.wiktionary.org/w/index.php?search={quote(word, safe='', errors='replace')}"


def member_for(word: str) -> str:
    return f"{word[:2]}.json"


def _bases(word: str) -> list[tuple[str, str]]:
    irregular = _entry(word).get("bases", {})
    found = [(base, part) for part, bases in irregular.items() for base in bases if _is_word(base, part)]
    for part, endings in _ENDINGS.items():
        if part not in irregular and not word.endswith("ss"):
            rules = (rule.split(":") for rule in endings.split())
            bases = (word.removesuffix(ending) + stem for ending, stem in rules if word.endswith(ending))
            found += [(base, part) for base in bases if _is_word(base, part)][:1]
    return found


def _is_word(word: str, part: str) -> bool:
    return part in _entry(word).get("senses", {})


def _entry(word: str) -> dict[str, dict[str, list[str]]]:
    return _member(member_for(word)).get(word, {})


@lru_cache(maxsize=32)
def _member(name: str) -> dict[str, dict[str, dict[str, list[str]]]]:
    with zipfile.ZipFile(ARCHIVE) as archive:
        return json.loads(archive.read(name)) if name in archive.namelist() else {}
