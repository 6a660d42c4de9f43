"""Reading what an agent has written, from outside its sandbox: no link is followed, and no pipe opened."""

import contextlib
import os
import stat
from pathlib import Path

from evaluation.errors import InputError
from evaluation.limits import MB, Limits
from evaluation.suite.files import Files, walk


def read_below(folder: Path, name: str, limit: int, start: int = 0) -> bytes | None:
    """At most `limit` bytes of a regular file, or None where there is none."""
    *parents, last = name.split("/")
    with contextlib.ExitStack() as stack:

        def enter(path: str | Path, flags: int, parent: int | None) -> int:
            descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | flags, dir_fd=parent)
            stack.callback(os.close, descriptor)
            return descriptor

        try:
            current = enter(folder, os.O_DIRECTORY, None)
            for part in parents:
                current = enter(part, os.O_DIRECTORY, current)
            descriptor = enter(last, os.O_NONBLOCK, current)
            facts = os.fstat(descriptor)
            if ".." in parents or not stat.S_ISREG(facts.st_mode):
                return None
            with open(descriptor, "rb", closefd=False) as file:
                file.seek(start)
                return file.read(min(limit, max(facts.st_size - start, 0)))
        except (OSError, ValueError):
            return None


def read_workspace(folder: Path, given: Files, limits: Limits) -> dict[str, bytes]:
    """Every regular file but junk. What differs from `given` must fit in a snapshot, or InputError."""
    files: dict[str, bytes] = {}
    room, count = limits.snapshot_mb * MB, 0
    try:
        for name, _ in walk(folder):
            content = read_below(folder, name, max(room, len(given.get(name, b""))) + 1)
            if content is None:
                continue
            files[name] = content
            if content != given.get(name):
                room, count = room - len(content), count + 1
            if room < 0:
                raise InputError(f"The agent's work is larger than {limits.describe('snapshot_mb')}.")
            if count > limits.snapshot_files:
                raise InputError(f"The agent's work has more files than {limits.describe('snapshot_files')}.")
    except OSError as error:
        raise InputError(f"The agent left a folder that cannot be read: {error.strerror}.") from None
    return files
