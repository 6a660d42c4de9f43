"""A snapshot: the files in which a candidate's workspace differs from the one that it was given."""

import ast
import posixpath
import warnings
from typing import Literal

from evaluation.errors import InputError
from evaluation.limits import MB, Limits
from evaluation.suite.files import Files, as_unix_text, folded, folders_of, is_junk, is_storable, overlay
from evaluation.suite.tasks import Task

_REMEDY = "remove generated files from its folder."
_LARGEST_PARSED_BYTES = 200_000  # a syntax tree takes hundreds of times the memory of its text


def snapshot_of(task: Task, workspace: Files, limits: Limits | None = None) -> dict[str, bytes]:
    """Empty when the task was not attempted. The same work gives the same snapshot on any system."""
    snapshot = {}
    for name, content in _in_proper_case(task, workspace).items():
        if any(map(is_junk, name.split("/"))) or name in task.given or not is_storable(name):
            continue
        content = as_unix_text(content)
        if name not in task.visible or content != as_unix_text(task.visible[name]):
            snapshot[name] = content
    check_size(task, len(snapshot), sum(map(len, snapshot.values())), limits or Limits.from_environment())
    return snapshot


def _in_proper_case(task: Task, workspace: Files) -> dict[str, bytes]:
    """Files and folders that the task knows take its spelling, unless the workspace has that one too."""
    known = {
        folded(path): path for name in (*task.visible, task.module) for path in (name, *folders_of(name))
    }
    spelling = {"": ""}
    paths = {path for name in workspace for path in (name, *folders_of(name))}
    taken: set[str] = set()
    for path in sorted(paths):  # a folder sorts before its content
        folder, _, name = path.rpartition("/")
        plain = posixpath.join(spelling[folder], name)
        proper = posixpath.join(spelling[folder], posixpath.basename(known.get(folded(plain), name)))
        is_free = posixpath.join(folder, posixpath.basename(proper)) not in paths and proper not in taken
        spelling[path] = proper if is_free else plain
        taken.add(spelling[path])
    return {spelling[name]: content for name, content in sorted(workspace.items())}


def check_size(task: Task, files: int, size: int, limits: Limits) -> None:
    if files > limits.snapshot_files:
        raise InputError(f"{task.id} has more files than {limits.describe('snapshot_files')}: {_REMEDY}")
    if size > limits.snapshot_mb * MB:
        raise InputError(f"{task.id} is larger than {limits.describe('snapshot_mb')}: {_REMEDY}")


def workspace_of(task: Task, snapshot: Files) -> dict[str, bytes]:
    """What is graded: the snapshot over the starter, with the statement and the inputs restored."""
    return overlay(overlay(task.starter, snapshot), task.given)


def matching_reference(task: Task, snapshot: Files) -> Literal["gold", "broken"] | None:
    """The reference solution that this snapshot copies, whatever its comments, docstrings and layout."""
    if _holds(task, snapshot, task.gold):
        return "gold"
    return "broken" if _holds(task, snapshot, task.broken) else None


def _holds(task: Task, snapshot: Files, reference: Files | None) -> bool:
    sources = {
        name: text for name, text in snapshot_of(task, reference or {}).items() if name.endswith(".py")
    }
    return bool(sources) and all(
        name in snapshot and _code_of(snapshot[name]) == _code_of(text) for name, text in sources.items()
    )


def _code_of(source: bytes) -> str | bytes:
    if len(source) > _LARGEST_PARSED_BYTES:
        return source
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value = ast.Constant(None)
        return ast.dump(tree).replace("Expr(value=Constant(value=None)), ", "")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return source
