"""From an uploaded zip or a filled-in folder to one snapshot a task. See docs/uploads.md."""

import codecs
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from evaluation.errors import InputError
from evaluation.limits import MB, Limits
from evaluation.suite.archives import open_zip
from evaluation.suite.disk import open_folder
from evaluation.suite.entries import Entry, Kind, printable
from evaluation.suite.files import Files, folded, is_junk, is_storable
from evaluation.suite.leftovers import Ignored, Leftovers
from evaluation.suite.matching import Match, choose, find_matches
from evaluation.suite.snapshots import check_size, snapshot_of
from evaluation.suite.tasks import Task

__all__ = ["Ignored", "Submission", "read_folder", "read_zip"]


@dataclass(frozen=True)
class Submission:
    """Each task covered is in exactly one of `snapshots`, `missing` and `refused`."""

    snapshots: Mapping[str, Files]  # by task id; empty for a task that is as it was handed out
    tasks: tuple[Task, ...]
    missing: tuple[str, ...]
    ignored: tuple[Ignored, ...]
    refused: Mapping[str, str] = field(default_factory=dict)  # task id to reason; a zip is refused whole


def read_zip(
    file: BinaryIO | Path,
    tasks: Iterable[Task],
    *,
    category: str | None = None,
    limits: Limits | None = None,
) -> Submission:
    """`file` must be seekable, and is left open."""
    if isinstance(file, Path):
        with _open_file(file) as opened:
            return read_zip(opened, tasks, category=category, limits=limits)
    limits = limits or Limits.from_environment()
    with open_zip(file, limits) as root:
        return _submission(root, tuple(tasks), category, _Reader(limits, is_zip=True))


def read_folder(
    root: Path, tasks: Iterable[Task], *, category: str | None = None, limits: Limits | None = None
) -> Submission:
    """A task that cannot be taken is listed in `refused`, and the others are still read."""
    reader = _Reader(limits or Limits.from_environment(), is_zip=False)
    return _submission(open_folder(root), tuple(tasks), category, reader)


def _submission(root: Entry, tasks: tuple[Task, ...], category: str | None, reader: "_Reader") -> Submission:
    wanted = _of_category(tasks, category)
    wanted_ids = {task.id for task in wanted}
    matches = find_matches(root, tasks)
    chosen = choose(match for match in matches if match.task.id in wanted_ids)
    leftovers = Leftovers(root, tasks, matches, chosen)
    if not chosen:
        what = f"No task of {wanted[0].group}" if category else "No task"
        raise InputError(
            f"{what} was found in the {'zip' if reader.is_zip else 'folder'}: {leftovers.why_none()}."
        )
    categories = {match.task.group for match in chosen.values()}
    covered = tuple(task for task in wanted if task.group in categories)
    snapshots, refused = {}, {}
    for match in (chosen[task.id] for task in covered if task.id in chosen):
        try:
            snapshots[match.task.id] = reader.snapshot(match)
        except InputError as error:
            if reader.is_zip:
                raise
            refused[match.task.id] = str(error)
    missing = tuple(task.id for task in covered if task.id not in chosen)
    return Submission(snapshots, covered, missing, leftovers.listed(reader.ignored), refused)


class _Reader:
    """Reads tasks' folders, and stops at a limit as the bytes arrive."""

    def __init__(self, limits: Limits, *, is_zip: bool) -> None:
        self.is_zip = is_zip
        self.ignored: list[Ignored] = []
        self._limits = limits
        self._inflated = 0

    def snapshot(self, match: Match) -> Files:
        task = match.task
        given = {folded(name) for name in task.given}
        # The starter's own files are no part of a snapshot, and CRLF can double their size.
        count, size = -len(task.starter), -2 * sum(map(len, task.starter.values()))
        workspace: dict[str, bytes] = {}
        for name, entry in self._files(match.folder, ""):
            if folded(name) in given:
                self._verify(entry)
                continue
            count += 1
            check_size(task, count, size, self._limits)
            content = bytearray()
            for chunk in self._chunks(entry):
                size += len(chunk)
                check_size(task, count, size, self._limits)
                content += chunk
            if workspace.setdefault(name, bytes(content)) != content:
                raise InputError(f"Two files are called {entry.path}, with different content: remove one.")
        snapshot = snapshot_of(task, workspace, self._limits)
        _check_encoding(task, snapshot)
        return snapshot

    def _files(self, folder: Entry, prefix: str) -> Iterator[tuple[str, Entry]]:
        for entry in folder.children:
            name = prefix + entry.name
            if is_junk(entry.name) or entry.is_environment:
                continue
            if entry.is_environment_part:
                self.ignored.append(Ignored(entry.path, "part of a virtual environment"))
            elif not is_storable(name):
                self.ignored.append(Ignored(entry.path, "its name is too long or is not plain UTF-8 text"))
            elif entry.is_folder:
                yield from self._files(entry, f"{name}/")
            elif entry.kind is Kind.FILE:
                yield name, entry
            else:
                self.ignored.append(Ignored(entry.path, entry.kind.value))

    def _verify(self, entry: Entry) -> None:
        """The statement and the inputs are restored for grading, but their checksums show a damaged zip."""
        if self.is_zip:
            for _ in self._chunks(entry):
                pass

    def _chunks(self, entry: Entry) -> Iterator[bytes]:
        for chunk in entry.chunks():
            self._inflated += len(chunk)
            if self.is_zip and self._inflated > self._limits.unpacked_mb * MB:
                raise InputError(
                    f"The zip unpacks to more than {self._limits.describe('unpacked_mb')}: "
                    "leave out generated files and large data."
                )
            yield chunk


def _check_encoding(task: Task, snapshot: Files) -> None:
    for name, content in snapshot.items():
        if folded(name).endswith(".py") and content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise InputError(
                f"{task.id}/{printable(name)} is saved as UTF-16, which Python cannot run: save it as UTF-8 "
                "(in PowerShell, with Out-File -Encoding utf8)."
            )


def _of_category(tasks: tuple[Task, ...], category: str | None) -> tuple[Task, ...]:
    if not category:
        return tasks
    if wanted := tuple(task for task in tasks if folded(task.group) == folded(category.strip())):
        return wanted
    known = ", ".join(sorted({task.group for task in tasks}))
    raise InputError(f"There is no category '{printable(category)}': choose from {known}.")


def _open_file(path: Path) -> BinaryIO:
    if not os.path.isfile(path):  # opening a pipe would wait for ever
        raise InputError(f"{path} is not a file: name a zip.")
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path} ({error.strerror}): make it readable.") from None
