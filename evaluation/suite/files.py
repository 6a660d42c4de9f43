"""A folder's content as a value: relative POSIX path to bytes, with no modes, times or links."""

import codecs
import hashlib
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

Files = Mapping[str, bytes]

_JUNK_NAMES = frozenset(
    {
        *("__macosx", ".ds_store", "thumbs.db", "desktop.ini", "icon\r"),
        *(".git", ".hg", ".svn", ".idea", ".vscode", ".ipynb_checkpoints"),
        *(".venv", "venv", "node_modules", ".tox", ".coverage", ".hypothesis"),
        *("__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache"),
    }
)
_JUNK_ENDINGS = (".pyc", ".pyo", ":zone.identifier")
_NAME_BYTES = 255
_PATH_BYTES = 1024  # leaves room, in Linux's 4,096, for the folder that it is written to
_NOT_TEXT = re.compile(r"[\x00-\x1f\ud800-\udfff]")


def folded(name: str) -> str:
    """A name as macOS and Windows compare it."""
    return unicodedata.normalize("NFC", name).casefold()


def is_storable(path: str) -> bool:
    """Whether a file of this path can be written to disk, and named in JSON and in the database."""
    if _NOT_TEXT.search(path):
        return False
    encoded = path.encode()
    return len(encoded) <= _PATH_BYTES and all(len(name) <= _NAME_BYTES for name in encoded.split(b"/"))


def is_junk(name: str) -> bool:
    """Whether a file or folder of this name is left by a tool, and so is no part of anyone's work."""
    key = name.casefold()
    return key in _JUNK_NAMES or key.startswith("._") or key.endswith(_JUNK_ENDINGS)


def walk(folder: Path) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Everything below `folder` that is neither junk nor a real folder. Links are listed, never followed."""
    pending = [("", str(folder))]
    while pending:
        prefix, current = pending.pop()
        with os.scandir(current) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
        for entry in entries:
            if is_junk(entry.name):
                continue
            if entry.is_dir(follow_symlinks=False):
                pending.append((f"{prefix}{entry.name}/", entry.path))
            else:
                yield prefix + entry.name, entry


def write_files(files: Files, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def overlay(lower: Files, upper: Files) -> dict[str, bytes]:
    """`upper` laid over `lower`. Where one has a file and the other a folder, `upper` wins too."""
    upper_folders = {folder for name in upper for folder in folders_of(name)}
    kept = {
        name: content
        for name, content in lower.items()
        if name not in upper_folders and not any(folder in upper for folder in folders_of(name))
    }
    return {**kept, **upper}


def folders_of(name: str) -> list[str]:
    return [str(parent) for parent in PurePosixPath(name).parents[:-1]]


def prefixed(prefix: str, files: Files) -> dict[str, bytes]:
    return {f"{prefix}/{name}": content for name, content in files.items()}


def digest(files: Files) -> str:
    hasher = hashlib.sha256()
    for name, content in sorted(files.items()):
        hasher.update(b"%s\0%d\0" % (name.encode(), len(content)))
        hasher.update(content)
    return hasher.hexdigest()


def as_unix_text(content: bytes) -> bytes:
    """Text without the BOM and CRLF that Windows adds. Binary content stays as it is."""
    if b"\0" in content or content.startswith(b"\x80"):  # a pickle need not hold a NUL
        return content
    return content.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
