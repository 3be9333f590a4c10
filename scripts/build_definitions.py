"""Rebuild dictionaries/data/wordnet.zip from Debian's WordNet.

Run as `python -m scripts.build_definitions` on Debian 12. Users need not: the output is committed.
"""

import json
import re
import tempfile
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from dictionaries.definitions import ARCHIVE, member_for
from dictionaries.library import DATA
from scripts.build_word_lists import fetch

PACKAGE = "wordnet-base=1:3.0-37"
PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
PART_NUMBERS = dict(zip("12345", ("noun", "verb", "adjective", "adverb", "adjective"), strict=True))
SENSES_KEPT = 2  # for each part of speech; WordNet lists the commonest first
WORD = re.compile("[a-z]{2,}")
Entries = dict[str, dict[str, dict[str, list[str]]]]


def rows(path: Path) -> Iterator[str]:
    return (line for line in path.read_text("utf-8").splitlines() if not line.startswith(" "))


def senses(folder: Path, suffix: str) -> Iterator[tuple[str, list[str]]]:
    """Names and abbreviations, which have capitals, are no words in these games."""
    synsets = {}
    for row in rows(folder / f"data.{suffix}"):
        head, _, gloss = row.partition(" | ")
        offset, _, _, count, *rest = head.split()
        spellings = {word.partition("(")[0] for word in rest[: 2 * int(count, 16) : 2]}
        meaning = re.split(r'[;:,]\s*(?:e\.g\.,? )?"', gloss)[0].strip(" ;:")  # examples follow, in quotes
        synsets[offset] = spellings, meaning[0].upper() + meaning[1:].rstrip(".") + "."
    for word, _, count, *rest in map(str.split, rows(folder / f"index.{suffix}")):
        meanings = [
            meaning for spellings, meaning in map(synsets.__getitem__, rest[-int(count) :]) if word in spellings
        ]
        if meanings and WORD.fullmatch(word):
            yield word, meanings[:SENSES_KEPT]


def entries(folder: Path) -> Entries:
    found: Entries = defaultdict(lambda: defaultdict(dict))
    for suffix, part in PARTS.items():
        for word, meanings in senses(folder, suffix):
            found[word]["senses"][part] = meanings
        for word, *bases in map(str.split, rows(folder / f"{suffix}.exc")):
            if WORD.fullmatch(word):
                found[word]["bases"].setdefault(part, []).extend(bases)
    uses = Counter[tuple[str, str]]()
    for key, _, count in map(str.split, rows(folder / "cntlist.rev")):
        word, _, kind = key.partition("%")
        uses[word, PART_NUMBERS[kind[0]]] += int(count)
    for word, entry in found.items():  # the commonest part of speech first
        entry["senses"] = dict(sorted(entry["senses"].items(), key=lambda item: -uses[word, item[0]]))
    return found


def main() -> None:
    members: dict[str, Entries] = defaultdict(dict)
    with tempfile.TemporaryDirectory() as folder:
        package = fetch(PACKAGE, Path(folder, "package"))
        for word, entry in sorted(entries(package / "usr/share/wordnet").items()):
            members[member_for(word)][word] = entry
        notice = (package / "usr/share/doc/wordnet-base/copyright").read_text("utf-8").partition("Files: debian/")[0]
    origin = f"wordnet.zip is derived by scripts/build_definitions.py from Debian's {PACKAGE.replace('=', ' ')}."
    (DATA / "LICENSE-wordnet").write_text(f"{origin}\n\n{notice.strip()}\n", "utf-8")
    with zipfile.ZipFile(ARCHIVE, "w") as archive:
        for name, words in members.items():  # with no dates, so that the same source gives the same bytes
            archive.writestr(zipfile.ZipInfo(name), json.dumps(words, separators=(",", ":")), zipfile.ZIP_DEFLATED, 9)
    print(f"{sum(map(len, members.values())):,} words, {ARCHIVE.stat().st_size // 1000:,} kB")


if __name__ == "__main__":
    main()
