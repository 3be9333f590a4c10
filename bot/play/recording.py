"""A round kept on disk: the frame, the boards, each drag's outcome, and pictures of those that went wrong."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from bot.errors import PictureError, WordbotError
from bot.play.report import Report
from bot.tracking.feedback.answer import Outcome
from calibration.errors import LayoutError
from calibration.layout import Box, Layout, Pixels, crop
from calibration.store import layout_from_json, layout_to_json
from dictionaries.files import write_atomically

FORMAT_VERSION = 2
_MOST_PICTURE_BYTES = 20 * 10**6
_INDEX, _FRAME = "round.json", "frame.png"


@dataclass(frozen=True)
class Recording:
    """A round as it is opened again."""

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


def save_round(folder: Path, report: Report, settings: dict[str, str], summary: dict[str, Any]) -> Path:
    """Into a new sub-folder, so that earlier rounds stay."""
    number = 1
    while (target := folder / f"round-{number:03}").exists():
        number += 1
    readings = list(dict.fromkeys([report.sighting.reading, *(attempt.reading for attempt in report.attempts)]))
    index = {"version": FORMAT_VERSION, "settings": settings, "layout": layout_to_json(report.sighting.reading.layout)}
    drags, room = [], _MOST_PICTURE_BYTES
    try:
        target.mkdir()
        Image.fromarray(report.sighting.frame).save(target / _FRAME, compress_level=3)
        for number, attempt in enumerate(sorted(report.attempts, key=lambda attempt: attempt.at), 1):
            drag = attempt.word.to_json() | {
                "at": round(attempt.at - report.began, 3),
                "outcome": attempt.answer.outcome,
            }
            drags.append(drag | {"board": readings.index(attempt.reading)})
            is_troubled = attempt.answer.outcome is not Outcome.CONFIRMED
            if is_troubled and attempt.pictures and (strip := _side_by_side(attempt.pictures)).nbytes < room:
                path = target / f"drag-{number:04}.png"
                drags[-1]["frames"] = path.name
                Image.fromarray(strip).save(path, compress_level=3)
                room -= path.stat().st_size
        index |= summary | {"boards": [reading.to_json() for reading in readings], "drags": drags}
        write_atomically(target / _INDEX, json.dumps(index, ensure_ascii=False).encode("utf-8"))
    except OSError as error:
        raise WordbotError(f"Cannot record to {target}: {error.strerror}. Choose another folder.") from error
    return target


def _side_by_side(pictures: Sequence[Pixels]) -> Pixels:
    """A board that was found again may have been measured at another size."""
    height = max(map(len, pictures))
    return np.hstack([crop(picture, Box(0, 0, picture.shape[1], height)) for picture in pictures])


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
        summary |= {key: index.get(key) for key in ("game_score", "game_words")}
        summary["boards"] = index.get("boards", [index["board"]])
        return Recording(folder / _FRAME, layout_from_json(index["layout"]), settings, summary)
    except (OSError, ValueError, KeyError, TypeError, LayoutError) as error:
        raise PictureError(f"{folder / _INDEX} is damaged ({error}). Replay {_FRAME} by itself.") from error
