"""Slow work on a word list tells the log how far it is."""

import logging
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

_Item = TypeVar("_Item")
_FIRST_AFTER, _THEN_EVERY = 0.3, 2.0  # seconds; a job has several steps, so each is soon to speak


def tell(step: str) -> None:
    logging.getLogger(__name__).info("Preparing a word list: %s", step)


def batches(items: Iterable[_Item], total: int, step: str, size: int = 20_000) -> Iterator[list[_Item]]:
    remaining, done, due = iter(items), 0, time.monotonic() + _FIRST_AFTER
    while batch := list(islice(remaining, size)):
        if time.monotonic() > due:
            tell(f"{step}, {100 * done // total}%")
            due = time.monotonic() + _THEN_EVERY
        yield batch
        done += len(batch)


def tracked(items: Iterable[_Item], total: int, step: str) -> Iterator[_Item]:
    return (item for batch in batches(items, total, step) for item in batch)
