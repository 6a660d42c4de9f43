"""One view of what a zip or a folder holds, so that both are searched for tasks in the same way."""

import enum
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property

from evaluation.suite.files import folded, is_junk

CHUNK_BYTES = 1 << 18
MAX_DEPTH = 100  # the searches recurse

_SHOWN_CHARACTERS = 200
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_ENVIRONMENT_PARTS = frozenset(
    {
        *_ENVIRONMENT_MARKS,
        *("bin", "scripts", "lib", "lib64", "include", "share", "etc", "cachedir.tag", ".gitignore"),
    }
)


class Kind(enum.Enum):
    FILE = "a file"
    FOLDER = "a folder"
    LINK = "a link, and links are never followed"
    SPECIAL = "a pipe, socket or device"
    CLOSED = "a folder that may not be read"
    TOO_DEEP = f"more than {MAX_DEPTH} folders deep"


class Entry(ABC):
    """A file, folder or link. The root has no parent, and a name only where it is a folder on disk."""

    def __init__(self, name: str, kind: Kind, parent: "Entry | None") -> None:
        self.name = unicodedata.normalize("NFC", name)  # Finder writes NFD
        self.key = folded(name)
        self.parent = parent
        self.depth: int = parent.depth + 1 if parent else 0
        self.kind = Kind.TOO_DEEP if kind is Kind.FOLDER and self.depth >= MAX_DEPTH else kind

    @abstractmethod
    def listing(self) -> Iterator["Entry"]:
        """What a folder holds, in any order."""

    @abstractmethod
    def chunks(self) -> Iterator[bytes]:
        """A file's content, piece by piece, so that the reader can stop at a limit."""

    @cached_property
    def children(self) -> Sequence["Entry"]:
        return sorted(self.listing(), key=lambda child: child.name) if self.is_folder else ()

    @property
    def is_folder(self) -> bool:
        return self.kind is Kind.FOLDER

    @property
    def is_junk(self) -> bool:
        return is_junk(self.name) or self.is_environment_part

    @cached_property
    def is_environment(self) -> bool:
        return any(mark in self._by_key for mark in _ENVIRONMENT_MARKS)

    @property
    def is_environment_part(self) -> bool:
        """After `python -m venv .`, these lie among the work, which must not be dropped with them."""
        return self.key in _ENVIRONMENT_PARTS and self.parent is not None and self.parent.is_environment

    @property
    def path(self) -> str:
        """From the root, fit to print and to store whatever the names hold."""
        names = [entry.name for entry in (self, *self.ancestors()) if entry.parent]
        return printable("/".join(reversed(names))) or "."

    def ancestors(self) -> Iterator["Entry"]:
        entry = self.parent
        while entry:
            yield entry
            entry = entry.parent

    def at(self, path: str) -> "Entry | None":
        """What lies at this path below a folder, in any letter case."""
        entry: Entry | None = self
        for key in folded(path).split("/"):
            entry = entry._by_key.get(key) if entry else None
        return entry

    def holds(self, path: str) -> bool:
        entry = self.at(path)
        return entry is not None and not entry.is_folder

    @cached_property
    def _by_key(self) -> dict[str, "Entry"]:
        return {child.key: child for child in self.children}


def printable(path: str) -> str:
    if len(path) > _SHOWN_CHARACTERS:
        path = f"{path[: _SHOWN_CHARACTERS // 2]}…{path[-_SHOWN_CHARACTERS // 2 :]}"
    return "".join(character if character.isprintable() else "\ufffd" for character in path)
