"""Reading and writing whole files safely."""

import os
import shutil
from pathlib import Path

from dictionaries.errors import DictionaryError

MAX_BYTES = 256 * 2**20


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            # A pipe reports no size, so the read is bounded as well.
            data = file.read(size or MAX_BYTES + 1) if size <= MAX_BYTES else b""
    except OSError as error:
        raise DictionaryError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if max(size, len(data)) > MAX_BYTES:
        raise DictionaryError(f"{path} is larger than {MAX_BYTES >> 20} MB. Use a shorter word list.")
    return data


def write_atomically(path: Path, data: bytes) -> None:
    """Leave either the old file or the new one, whenever the process dies. A link stays a link."""
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
