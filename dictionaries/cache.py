"""Compiled tries on disk. A cached file is used only when it is whole and matches its source."""

import hashlib
import mmap
from contextlib import suppress
from pathlib import Path

from dictionaries.files import read_bytes, write_atomically
from dictionaries.folding import Folding
from dictionaries.trie import Trie, compile_trie
from dictionaries.wordfile import parse_word_file

_READER_VERSION = 1  # raise it when the same source would give other words


def open_trie(source: Path, folding: Folding, folder: Path, encoding: str | None = None) -> Trie:
    data = read_bytes(source)
    recipe = repr((_READER_VERSION, str(source.absolute()), folding, encoding)).encode()
    digest = hashlib.sha256(recipe + data).digest()
    cached = folder / f"{hashlib.sha256(recipe).hexdigest()[:24]}.trie"
    with suppress(OSError, ValueError), cached.open("rb") as file:
        trie = Trie(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        if trie.source_digest == digest:
            return trie
        del trie  # Windows cannot replace a mapped file

    parsed = parse_word_file(data, str(source), encoding, folding.exact)
    compiled = compile_trie(map(folding, parsed.words), digest)
    with suppress(OSError):  # a read-only cache costs only time
        write_atomically(cached, compiled)
    return Trie(compiled)
