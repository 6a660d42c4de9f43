"""Keeping paid-for results from being overwritten: by a later run, or by one at the same time."""

import fcntl
import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from evaluation.errors import InputError


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handle = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise InputError(f"{folder} cannot be the results folder: {error.strerror}.") from None
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(
                f"Another `mihaco eval` is writing to {folder}. Wait, or give other --results."
            ) from None
        yield
    finally:
        os.close(handle)


def set_aside(path: Path) -> Path:
    """Renames results.json to the first free name of results.1.json, results.2.json and so on."""
    names = (path.with_suffix(f".{number}.json") for number in itertools.count(1))
    try:
        return path.rename(next(name for name in names if not name.exists()))
    except OSError as error:
        raise InputError(f"{path} cannot be renamed: {error.strerror}.") from None
