"""Logs as `standoff guard` and `standoff identify` read them."""

import itertools
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from .arms import Pose


def header(names: Sequence[str]) -> str:
    return ",".join(["time", *names, *(f"{name}.measured" for name in names)]) + "\n"


def row(microseconds: int, command: Pose, reading: Pose) -> str:
    """With every digit, so that a replay gives the same bits."""
    return ",".join([f"{microseconds / 1e6:.6f}", *map(repr, command.tolist() + reading.tolist())]) + "\n"


def create(path: Path, names: Sequence[str]) -> TextIO:
    """Starts a log at `path` or, to spare an earlier one, at the first free of NAME-2, NAME-3 and so on."""
    path.parent.mkdir(parents=True, exist_ok=True)
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    free = next(candidate for candidate in itertools.chain([path], numbered) if not candidate.exists())
    # A line at a time, so that a crash leaves the ticks that led to it.
    file = free.open("x", buffering=1, encoding="utf-8")
    file.write(header(names))
    logging.getLogger(__name__).info("standoff: logging to %s", free)
    return file
