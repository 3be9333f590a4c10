"""A round kept on disk: the frame, the board and each drag's outcome."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from bot.errors import PictureError, WordbotError
from calibration.errors import LayoutError
from calibration.layout import Layout, Pixels
from calibration.store import layout_from_json, layout_to_json
from dictionaries.files import write_atomically

FORMAT_VERSION = 1
_INDEX, _FRAME = "round.json", "frame.png"


@dataclass(frozen=True)
class Recording:
    frame: Path
    layout: Layout
    settings: dict[str, str]  # game, lang and dictionary
    summary: dict[str, Any]


def prepare_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / ".writable", b"")
        (folder / ".writable").unlink()
    except OSError as error:
        raise WordbotError(f"Cannot record to {folder}: {error.strerror}. Choose another folder.") from error


def save_round(folder: Path, frame: Pixels, layout: Layout, settings: dict[str, str], report: dict[str, Any]) -> Path:
    """Into a new sub-folder, so that earlier rounds stay."""
    number = 1
    while (target := folder / f"round-{number:03}").exists():
        number += 1
    index = {"version": FORMAT_VERSION, "settings": settings, "layout": layout_to_json(layout)} | report
    try:
        target.mkdir()
        Image.fromarray(frame).save(target / _FRAME, compress_level=3)
        write_atomically(target / _INDEX, json.dumps(index, ensure_ascii=False).encode("utf-8"))
    except OSError as error:
        raise WordbotError(f"Cannot record to {target}: {error.strerror}. Choose another folder.") from error
    return target


def rounds_in(folder: Path) -> list[Path]:
    return [folder] if (folder / _INDEX).is_file() else sorted(path.parent for path in folder.glob(f"*/{_INDEX}"))


def open_round(folder: Path) -> Recording:
    try:
        index = json.loads((folder / _INDEX).read_bytes())
        if index["version"] > FORMAT_VERSION:
            raise PictureError("The recording was made by a newer wordbot. Upgrade wordbot to open it.")
        settings = {key: str(index["settings"][key]) for key in ("game", "lang", "dictionary")}
        summary = {key: index[key] for key in ("board", "played", "points", "seconds", "stopped", "reason")}
        summary["drags"] = [drag | {key: str(drag[key]) for key in ("word", "outcome")} for drag in index["drags"]]
        return Recording(folder / _FRAME, layout_from_json(index["layout"]), settings, summary)
    except (OSError, ValueError, KeyError, TypeError, LayoutError) as error:
        raise PictureError(f"{folder / _INDEX} is damaged ({error}). Replay {_FRAME} by itself.") from error
