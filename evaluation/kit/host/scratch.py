"""The solution's files, as the host writes, reads and wipes them."""

import os
import shutil
import stat
from pathlib import Path


class Refused(Exception):
    pass


def mounts_in(folder: Path) -> list[Path]:
    """A Python that is installed below /tmp is mounted in the middle of the scratch folder."""
    if not folder.is_dir() or folder.is_symlink():
        return []
    return [
        mount
        for entry in folder.iterdir()
        for mount in ([entry] if os.path.ismount(entry) else mounts_in(entry))
    ]


def wipe(folder: Path, mounts: list[Path]) -> None:
    for entry in set(folder.iterdir()).difference(mounts):
        if entry.is_symlink() or not entry.is_dir():
            entry.unlink()
        elif any(mount.is_relative_to(entry) for mount in mounts):
            wipe(entry, mounts)
        else:
            shutil.rmtree(entry)


def write(workspace: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        path = _unlinked(workspace, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)  # it may be a pipe, which would block
        path.write_bytes(content)


def read(workspace: Path, name: str, largest: int) -> bytes:
    descriptor = os.open(_unlinked(workspace, name), os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    try:
        if not stat.S_ISREG(os.fstat(descriptor).st_mode):
            raise Refused(f"{name} is not a regular file")
        with open(descriptor, "rb", closefd=False) as file:
            content = file.read(largest + 1)
    finally:
        os.close(descriptor)
    if len(content) > largest:
        raise Refused(f"{name} is larger than {largest:,} bytes")
    return content


def names(workspace: Path, folder: str) -> list[str]:
    top = _unlinked(workspace, folder)
    return sorted(
        str(Path(parent, name).relative_to(top)) for parent, _, found in os.walk(top) for name in found
    )


def _unlinked(workspace: Path, name: str) -> Path:
    path = Path(os.path.normpath(workspace / name))
    if os.path.realpath(path) != str(path):
        raise Refused(f"{name} is a link, or lies behind one")
    return path
