"""A folder on disk as entries. Folders are listed on demand, so junk is never walked."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from evaluation.errors import InputError
from evaluation.suite.entries import CHUNK_BYTES, Entry, Kind, printable


class DiskEntry(Entry):
    def __init__(self, location: Path, kind: Kind, parent: Entry | None) -> None:
        super().__init__(location.name, kind, parent)
        self._location = location

    def listing(self) -> Iterator[Entry]:
        try:
            with os.scandir(self._location) as found:
                for item in found:
                    yield DiskEntry(Path(item.path), _kind_of(item), self)
        except OSError as error:
            raise self._unreadable(error.strerror) from None

    def chunks(self) -> Iterator[bytes]:
        try:
            with open(self._location, "rb", opener=_open_in_place) as file:
                if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                    raise self._unreadable("It is no longer a regular file")
                while chunk := file.read(CHUNK_BYTES):
                    yield chunk
        except OSError as error:
            raise self._unreadable(error.strerror) from None

    def _unreadable(self, cause: str | None) -> InputError:
        return InputError(
            f"Cannot read {printable(str(self._location))} ({cause}): make it readable or remove it."
        )


def open_folder(root: Path) -> Entry:
    # The caller named the root, so it alone may be reached through a link.
    location = Path(os.path.realpath(os.path.expanduser(root)))
    if not os.path.isdir(location):
        raise InputError(f"{root} is not a folder: name the folder that holds the tasks.")
    return DiskEntry(location, Kind.FOLDER, None)


def _kind_of(item: os.DirEntry[str]) -> Kind:
    if item.is_symlink():
        return Kind.LINK
    if item.is_dir(follow_symlinks=False):
        return Kind.FOLDER if os.access(item.path, os.R_OK | os.X_OK) else Kind.CLOSED
    return Kind.FILE if item.is_file(follow_symlinks=False) else Kind.SPECIAL


def _open_in_place(path: str, flags: int) -> int:
    # A process that is still running may have put a link or a pipe where the listing saw a file.
    return os.open(path, flags | os.O_NOFOLLOW | os.O_NONBLOCK)
