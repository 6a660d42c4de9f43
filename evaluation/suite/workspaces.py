"""Starter workspaces, for a harness or a person to fill in."""

import io
import zipfile
from collections.abc import Iterable
from pathlib import Path

from evaluation.errors import InputError
from evaluation.locations import BUNDLE
from evaluation.suite.files import folders_of, prefixed, write_files
from evaluation.suite.tasks import Task


def scaffold(tasks: Iterable[Task], root: Path) -> int:
    """Write what each task's folder lacks, and change nothing else. Returns how many lacked anything."""
    tasks = tuple(tasks)
    for private in {BUNDLE, *(task.suite_root for task in tasks)}:
        if root.resolve().is_relative_to(private):
            raise InputError(
                f"{root} is inside {private}, where an agent would find the graders. "
                "Choose a folder elsewhere."
            )
    written = 0
    for task in tasks:
        files = prefixed(task.path, task.visible)
        lacking = {name: content for name, content in files.items() if _is_free(root, name)}
        try:
            write_files(lacking, root)
        except OSError as error:
            raise InputError(f"Cannot write {error.filename}: {error.strerror}.") from None
        written += bool(lacking)
    return written


def starter_zip(tasks: Iterable[Task]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for task in tasks:
            for name, content in sorted(prefixed(f"workspace/{task.path}", task.visible).items()):
                entry = zipfile.ZipInfo(name)
                entry.external_attr = 0o100644 << 16
                archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _is_free(root: Path, name: str) -> bool:
    # An agent may have left a link, and writing through it would land outside the workspace.
    along = [root / part for part in (name, *folders_of(name))]
    return not along[0].exists() and not any(path.is_symlink() for path in along)
