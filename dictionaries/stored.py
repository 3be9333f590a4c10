"""The two plain-text formats that hold a user's words: imported lists and edits."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from dictionaries.errors import DictionaryError
from dictionaries.files import read_bytes, write_atomically
from dictionaries.text import decode_text

FORMAT_VERSION = 1
_HEADER = re.compile(r"# wordbot (?:list|edits) (\d+)")


def write_list(path: Path, words: list[str]) -> None:
    _write(path, [_header("list"), *words])


def add_edits(path: Path, edits: Mapping[str, bool | None]) -> None:
    """They replace earlier lines on the same words, and None only drops those. Comments and blank lines stay."""
    lines = [line for line, word in _edit_lines(path) if word not in edits and not _HEADER.match(line)]
    lines += (("+" if added else "-") + word for word, added in edits.items() if added is not None)
    _write(path, [_header("edits"), *lines])


def read_edits(path: Path) -> dict[str, bool]:
    """Each edited word, oldest first, and whether it was added."""
    if path.is_symlink() and not path.exists():
        raise DictionaryError(f"{path} is a link to a file that is gone. Mend the link, or delete it.")
    edits: dict[str, bool] = {}
    for line, word in _edit_lines(path):
        if word:
            edits.pop(word, None)
            edits[word] = line.lstrip().startswith("+")
    return edits


def _edit_lines(path: Path) -> Iterator[tuple[str, str]]:
    """Each line as written, and its word if it has one."""
    text = decode_text(read_bytes(path), str(path)) if path.exists() else ""
    _check_version(path, text)
    for number, line in enumerate(text.splitlines(), 1):
        sign, word = line.strip()[:1], line.strip()[1:].strip()
        if sign in ("", "#"):
            yield line, ""
        elif sign in "+-" and word:
            yield line, word
        else:
            raise DictionaryError(f"{path}, line {number}: expected +word or -word. Correct that line.")


def check_list_version(path: Path) -> None:
    """A file that cannot be opened is reported when it is read."""
    with suppress(OSError), path.open(encoding="utf-8-sig", errors="replace") as file:
        _check_version(path, file.readline(80))


def _check_version(path: Path, text: str) -> None:
    header = _HEADER.match(text)
    if header and int(header[1]) > FORMAT_VERSION:
        raise DictionaryError(f"{path} was written by a newer wordbot. Upgrade wordbot to open it.")


def _header(kind: str) -> str:
    return f"# wordbot {kind} {FORMAT_VERSION}"


def _write(path: Path, lines: list[str]) -> None:
    write_atomically(path, "\n".join([*lines, ""]).encode("utf-8"))
