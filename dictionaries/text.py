"""From a file's bytes to its text."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable
from math import inf

from dictionaries.errors import DictionaryError
from dictionaries.files import MAX_BYTES

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def decode_text(data: bytes, name: str, encoding: str | None = None) -> str:
    try:
        readings = [data.decode(encoding)] if encoding else _readings(data)
    except LookupError as error:
        raise DictionaryError(f"Unknown encoding {encoding!r}. Try utf-8, cp1250 or iso-8859-2.") from error
    except UnicodeError:
        readings = []
    for text in readings:
        if not _CONTROL.search(text):
            return text.removeprefix("\ufeff")
    raise DictionaryError(
        f"{name} is a binary file, or not {encoding or 'UTF-8, UTF-16, UTF-32 or Windows-1252'} text. "
        "Save it as plain UTF-8 text, or name a word list's encoding with --encoding."
    )


def _readings(data: bytes) -> Iterable[str]:
    """The commonest encodings first: the library ranks by likeness to prose, and would garble "ÉTÉ" in UTF-8."""
    from charset_normalizer import from_bytes  # slow to import, and most commands read no text file

    groups = from_bytes(data, threshold=inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    matches = [match for group in groups for match in (group, *group.submatch)]
    return map(str, sorted(matches, key=lambda match: (match.encoding != "utf_8", match.encoding != "cp1252")))


def unzipped(data: bytes, name: str) -> bytes:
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
