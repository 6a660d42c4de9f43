"""An untrusted zip as entries. Nothing is written to disk, and a file is inflated only when it is read."""

import os
import re
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from evaluation.errors import InputError
from evaluation.limits import MB, Limits
from evaluation.suite.entries import CHUNK_BYTES, MAX_DEPTH, Entry, Kind, printable
from evaluation.suite.files import is_junk

_ENTRY_MARK = b"PK\x01\x02"
_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_DOS_FOLDER_FLAG = 0x10
# zipfile can also read bzip2 and LZMA, but it inflates them with no bound on memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_OTHER_METHODS = {9: "Deflate64", 12: "bzip2", 14: "LZMA", 93: "Zstandard", 95: "xz", 98: "PPMd"}
_OTHER_FORMATS = {
    rb"\x1f\x8b": "a gzip (.tar.gz) archive",
    rb"BZh": "a bzip2 archive",
    rb"\xfd7zXZ": "an xz archive",
    rb"\x28\xb5\x2f\xfd": "a Zstandard archive",
    rb"Rar!": "a RAR archive",
    rb"7z\xbc\xaf": "a 7z archive",
    rb"(?s).{257}ustar": "a tar archive",
}
# What zipfile lets through when a header or a stream makes no sense.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError),
    *(ValueError, OverflowError, RuntimeError),
)
_DAMAGED = "The zip is damaged or was cut short{where}: make it again and send the whole of it."
_REMEDY = "zip the workspace folder and send that."


class _CappedList(list[zipfile.ZipInfo]):
    def __init__(self, limits: Limits) -> None:
        self._limits = limits

    def append(self, info: zipfile.ZipInfo) -> None:
        _check_count(len(self) + 1, self._limits)
        super().append(info)


class _CappedZip(zipfile.ZipFile):
    """Counts entries while zipfile parses them, since the count that a zip declares may be false."""

    def __init__(self, file: BinaryIO, limits: Limits) -> None:
        self._limits = limits
        super().__init__(file)

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, _CappedList(self._limits) if name == "filelist" else value)


class ZipEntry(Entry):
    def __init__(self, name: str, kind: Kind, parent: Entry | None, archive: zipfile.ZipFile) -> None:
        super().__init__(name, kind, parent)
        self.archive = archive
        self.info: zipfile.ZipInfo | None = None
        self.members: dict[str, ZipEntry] = {}

    def listing(self) -> Iterator[Entry]:
        return iter(self.members.values())

    def chunks(self) -> Iterator[bytes]:
        assert self.info is not None
        try:
            with self.archive.open(self.info) as file:
                while chunk := file.read(CHUNK_BYTES):
                    yield chunk
        except _DAMAGE:
            raise InputError(_DAMAGED.format(where=f" (at {self.path})")) from None


@contextmanager
def open_zip(file: BinaryIO, limits: Limits) -> Iterator[Entry]:
    file.seek(0, os.SEEK_END)
    size = file.tell()
    if size > limits.zip_mb * MB:
        raise InputError(
            f"The zip is larger than {limits.describe('zip_mb')}: leave out environments and large data."
        )
    try:
        archive = _CappedZip(file, limits)
    except _DAMAGE:
        raise InputError(_why_unreadable(file)) from None
    with archive:
        # Entries that share their bytes would have the same bytes inflated over and over.
        overlap = sum(info.compress_size for info in archive.infolist()) > size
        # A damaged length makes zipfile take the entries that follow for a comment.
        if overlap or any(_ENTRY_MARK in info.comment for info in archive.infolist()):
            raise InputError(_DAMAGED.format(where=""))
        yield _tree_of(archive, limits)


def _why_unreadable(file: BinaryIO) -> str:
    file.seek(0)
    head = file.read(512)
    if head.startswith(b"PK"):
        return _DAMAGED.format(where="")
    for magic, name in _OTHER_FORMATS.items():
        if re.match(magic, head):
            return f"The file is {name}, not a zip: {_REMEDY}"
    return f"The file is {'not a zip' if head else 'empty'}: {_REMEDY}"


def _tree_of(archive: zipfile.ZipFile, limits: Limits) -> Entry:
    root = ZipEntry("", Kind.FOLDER, None, archive)
    folders = 0
    for info in archive.infolist():
        path = _path_of(info)
        _check_readable(info, path)
        kind = _kind_of(info, path)
        names = _names_in(path)
        if not any(map(is_junk, names)):
            _check_header(archive, info)
        entry = root
        for depth, name in enumerate(names[:MAX_DEPTH], 1):
            parent, known = entry, len(entry.members)
            entry = _place(parent, name, kind if depth == len(names) else Kind.FOLDER, info)
            # One name can imply a hundred folders, and each costs as much memory as an entry.
            folders += entry.is_folder and len(parent.members) > known
        _check_count(folders, limits)
    return root


def _place(parent: ZipEntry, name: str, kind: Kind, info: zipfile.ZipInfo) -> ZipEntry:
    if kind is Kind.FOLDER and name in parent.members and parent.members[name].info is None:
        return parent.members[name]
    new = ZipEntry(name, kind, parent, parent.archive)
    new.info = None if kind is Kind.FOLDER else info
    old = parent.members.setdefault(new.name, new)
    if old is new or _content_of(old) == _content_of(new):
        return old
    folder, other = (old, new) if old.info is None else (new, old)
    # Some archivers write a folder's own entry as an empty file.
    is_marker = folder.info is None and _content_of(other) == (Kind.FILE, 0, 0)
    if is_marker or any(is_junk(entry.name) for entry in (new, *new.ancestors())):
        parent.members[new.name] = folder
        return folder
    clash = "twice, with different content" if folder.info else "both as a file and as a folder"
    raise InputError(f"The zip holds {new.path} {clash}: make a new zip instead of adding to an old one.")


def _content_of(entry: ZipEntry) -> tuple[Kind, int, int] | None:
    return (entry.kind, entry.info.file_size, entry.info.CRC) if entry.info else None


def _path_of(info: zipfile.ZipInfo) -> str:
    path = info.orig_filename  # `filename` is cut at a NUL, and would pass for another file
    if not info.flag_bits & _UTF8_FLAG:
        # Finder writes UTF-8 without saying so, which zipfile takes for code page 437.
        path = path.encode("cp437").decode("utf-8", "surrogateescape")
    return path.replace("\\", "/")


def _names_in(path: str) -> list[str]:
    names = [name for name in path.split("/") if name not in ("", ".")]
    if names and (path.startswith("/") or ".." in names or re.match(r"[A-Za-z]:", names[0])):
        raise InputError(
            f"The path {printable(path)} escapes the zip's own folder: "
            "make the zip from inside the workspace, with relative paths."
        )
    return names


def _kind_of(info: zipfile.ZipInfo, path: str) -> Kind:
    mode = info.external_attr >> 16
    if stat.S_ISLNK(mode):
        return Kind.LINK
    if path.endswith("/") or (
        not info.file_size and (stat.S_ISDIR(mode) or info.external_attr & _DOS_FOLDER_FLAG)
    ):
        return Kind.FOLDER
    return Kind.FILE


def _check_readable(info: zipfile.ZipInfo, path: str) -> None:
    if info.flag_bits & _ENCRYPTED_FLAG:
        raise InputError("The zip is encrypted: make it again without a password.")
    if info.compress_type not in _METHODS:
        method = _OTHER_METHODS.get(info.compress_type, f"method {info.compress_type}")
        raise InputError(
            f"{printable(path)} is compressed with {method}, which is not supported: "
            "make the zip again with the standard method, Deflate."
        )


def _check_header(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> None:
    """No checksum covers a name, and a damaged one would move a file out of its task unnoticed."""
    try:
        archive.open(info).close()  # compares the name with its second copy, and inflates nothing
    except _DAMAGE:
        raise InputError(_DAMAGED.format(where="")) from None


def _check_count(count: int, limits: Limits) -> None:
    if count > limits.zip_entries:
        raise InputError(
            f"The zip has more entries than {limits.describe('zip_entries')}: "
            "leave out environments, node_modules and .git."
        )
