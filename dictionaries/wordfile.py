"""Word lists as people have them: any common encoding, with titles, comments and notes."""

import codecs
import gzip
import io
import re
import unicodedata
import zlib
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from dictionaries.errors import DictionaryError
from dictionaries.files import MAX_BYTES, read_bytes

MAX_WORDS = 5_000_000
MAX_WORD_LENGTH = 64

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_FIELD_BREAK = re.compile(r"[\s,;:|]+")
_TWELVE_DICTS_MARKS = "%!^&#=<$+~*@>"
_INVISIBLE = "\ufeff\u200b\x1a"


@dataclass
class WordFile:
    """The words kept, as written, and how many entries were skipped for each reason."""

    words: list[str] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)

    def summary(self) -> str:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.skipped.most_common())
        counts = f"kept {len(self.words):,}, skipped {self.skipped.total():,}"
        return f"{counts} ({reasons})" if reasons else counts


def read_word_file(path: Path, encoding: str | None = None, exact: bool = False) -> WordFile:
    return parse_word_file(read_bytes(path), str(path), encoding, exact)


def parse_word_file(data: bytes, name: str, encoding: str | None = None, exact: bool = False) -> WordFile:
    text = unicodedata.normalize("NFC", decode_text(_unzip(data, name), name, encoding))
    for character in _INVISIBLE:
        text = text.replace(character, "")
    lines = [line for line in map(str.strip, text.splitlines()) if line]
    result = WordFile()
    comment_marks = ("# ",) if exact else ("#", "//", ";", "%")
    entries = [line for line in lines if not line.startswith(comment_marks)]
    result.skipped["comment"] = len(lines) - len(entries)
    if len(entries) > MAX_WORDS + 1:  # one more for a title
        raise DictionaryError(f"{name} has more than {MAX_WORDS:,} entries. Use a shorter word list.")

    seen: set[str] = set()
    for word in _first_words(entries, exact, result.skipped):
        key = word if exact else word.lower()
        if reason := fault_of(word, exact) or ("duplicate" if key in seen else None):
            result.skipped[reason] += 1
        else:
            seen.add(key)
            result.words.append(word)
    result.skipped = +result.skipped
    if not result.words:
        cause = f"holds no words: {result.summary()}" if lines else "is empty"
        raise DictionaryError(f"{name} {cause}. Put one word on each line.")
    return result


def fault_of(word: str, exact: bool) -> str | None:
    """Why `word` cannot be in a list, or None."""
    if len(word) > MAX_WORD_LENGTH:
        return f"longer than {MAX_WORD_LENGTH} letters"
    if exact:
        return None if word.isprintable() and word.split() == [word] else "with spaces or control codes"
    return None if word.isalpha() else "not only letters"


def decode_text(data: bytes, name: str, encoding: str | None = None) -> str:
    """UTF-8 or UTF-16 where the bytes say so, otherwise Windows-1252."""
    try:
        text = data.decode(encoding or _guess_encoding(data))
    except LookupError as error:
        raise DictionaryError(f"Unknown encoding {encoding!r}. Try utf-8, cp1250 or iso-8859-2.") from error
    except UnicodeError as error:
        if encoding or not _CONTROL.search(data[:65536].decode("latin-1")):
            raise DictionaryError(
                f"{name} is not {encoding or 'UTF-8, UTF-16 or Windows-1252'} text. "
                "Save it as UTF-8, or name its encoding with --encoding."
            ) from error
        text = "\0"
    if _CONTROL.search(text):
        raise DictionaryError(f"{name} is a binary file, not text. Save it as plain text.")
    return text.removeprefix("\ufeff")


def _guess_encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0" in data[:4096]:
        # Unmarked UTF-16: in alphabetic scripts, every other byte is tiny.
        for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
            high_bytes = data[offset:4096:2]
            if sum(byte < 8 for byte in high_bytes) > 0.9 * len(high_bytes):
                return encoding
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def _unzip(data: bytes, name: str) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        with gzip.open(io.BytesIO(data)) as file:
            plain = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise DictionaryError(f"{name} is a damaged gzip file. Download or pack it again.") from error
    if len(plain) > MAX_BYTES:
        raise DictionaryError(f"{name} unpacks to more than {MAX_BYTES >> 20} MB. Use a shorter word list.")
    return plain


def _first_words(entries: list[str], exact: bool, skipped: Counter[str]) -> list[str]:
    def fields(line: str) -> list[str]:
        return line.split() if exact else [part for part in _FIELD_BREAK.split(line) if part] or [line]

    if len(entries) == 1:  # the whole list on one line
        words = fields(entries[0])
    else:
        following = entries[1:51]
        if following and not exact and entries[0].isdecimal():
            skipped["Hunspell count line"] += 1
            entries = entries[1:]
        # Most lines, not all: real lists hold the odd phrase.
        elif following and len(fields(entries[0])) > 1 and _mostly_single(map(fields, following)):
            skipped["title"] += 1
            entries = entries[1:]
        words = [entry if entry.isalpha() else fields(entry)[0] for entry in entries]
    return words if exact else [word if word.isalpha() else _bare(word) for word in words]


def _mostly_single(lines: "map[list[str]]") -> bool:
    singles = [len(fields) == 1 for fields in lines]
    return sum(singles) >= 0.9 * len(singles)


def _bare(word: str) -> str:
    """Without spreadsheet quotes, Hunspell flags and 12dicts marks."""
    return word.strip('"').partition("/")[0].rstrip(_TWELVE_DICTS_MARKS)
