"""The two plain-text formats that hold a user's words: imported lists and edits."""

import re
from pathlib import Path

from dictionaries.errors import DictionaryError
from dictionaries.files import read_bytes, write_atomically
from dictionaries.wordfile import decode_text

FORMAT_VERSION = 1
_HEADER = re.compile(r"# wordbot (?:list|edits) (\d+)")


def write_list(path: Path, words: list[str]) -> None:
    _write(path, "list", words)


def write_edits(path: Path, edits: dict[str, bool]) -> None:
    _write(path, "edits", [("+" if added else "-") + word for word, added in edits.items()])


def read_edits(path: Path) -> dict[str, bool]:
    """Each edited word, oldest first, and whether it was added."""
    if not path.exists():
        return {}
    text = decode_text(read_bytes(path), str(path))
    _check_version(path, text)
    edits: dict[str, bool] = {}
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line or line.startswith("#"):
            continue
        word = line[1:].strip()
        if line[0] not in "+-" or not word:
            raise DictionaryError(f"{path}, line {number}: expected +word or -word. Correct that line.")
        edits.pop(word, None)
        edits[word] = line[0] == "+"
    return edits


def check_list_version(path: Path) -> None:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        _check_version(path, file.readline(80))


def _check_version(path: Path, text: str) -> None:
    header = _HEADER.match(text)
    if header and int(header[1]) > FORMAT_VERSION:
        raise DictionaryError(f"{path} was written by a newer wordbot. Upgrade wordbot to open it.")


def _write(path: Path, kind: str, lines: list[str]) -> None:
    write_atomically(path, "\n".join([f"# wordbot {kind} {FORMAT_VERSION}", *lines, ""]).encode("utf-8"))
