"""Temporary folders that name their process, so that those of a killed one can be found and removed."""

import contextlib
import os
import re
import tempfile
from pathlib import Path

import psutil

from evaluation.agents.keeper import remove_folder


def own_prefix(kind: str) -> str:
    return f"mihaco-{kind}-{_namespace()}-{os.getpid()}-"


def remove_abandoned_folders() -> None:
    for path in Path(tempfile.gettempdir()).glob("mihaco-*"):
        named = re.match(rf"mihaco-[a-z]+-{_namespace()}-(\d+)-", path.name)
        with contextlib.suppress(FileNotFoundError):  # another process is clearing up too
            ours = named and not path.is_symlink() and path.lstat().st_uid == os.geteuid()
            if named and ours and not _is_alive(int(named[1])):
                remove_folder(str(path))


def _namespace() -> int:
    """Containers can share a folder, and a process id means nothing outside its own."""
    try:
        return os.stat("/proc/self/ns/pid").st_ino
    except OSError:
        return 0


def _is_alive(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
