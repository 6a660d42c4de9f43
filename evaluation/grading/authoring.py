"""The rules of docs/writing-tasks.md that a program can check."""

import ast
import datetime
from collections.abc import Iterator, Mapping

from evaluation.errors import EngineError
from evaluation.grading.environment import PINS
from evaluation.grading.grades import Grade
from evaluation.grading.self_check import GOLD, STARTER
from evaluation.suite.files import Files
from evaluation.suite.snapshots import snapshot_of
from evaluation.suite.tasks import Task

EMPTY = "empty"

_TEST_COUNTS = range(10, 41)
_MOST_FOR_EMPTY_BODIES = 0.1
_MOST_FOR_THE_STARTER = 1 / 3
_TELLING_BYTES = 64  # a smaller file may equal a hidden one by chance


def extra_variants_of(task: Task) -> dict[str, Files]:
    """The gold's names with empty bodies, for a task that is solved from nothing."""
    if task.in_process or task.manifest.tier or task.starter or task.gold is None:
        return {}
    sources = {name: text for name, text in snapshot_of(task, task.gold).items() if name.endswith(".py")}
    try:
        return {EMPTY: {name: _emptied(text) for name, text in sources.items()}}
    except SyntaxError:
        return {}


def breaches_in(task: Task, results: Mapping[str, Grade | EngineError]) -> list[str]:
    if task.in_process:
        return []
    grades = {name: result for name, result in results.items() if isinstance(result, Grade)}
    return [
        *_in_manifest(task),
        *_in_visible_files(task),
        *(() if task.manifest.tier else _in_grades(grades)),
    ]


def _in_manifest(task: Task) -> Iterator[str]:
    manifest = task.manifest
    if not manifest.title:
        yield "task.json has no title"
    if manifest.created is None or manifest.created > datetime.date.today() + datetime.timedelta(days=1):
        yield "task.json needs a creation date that is not in the future"
    elif manifest.created.isoformat() not in task.statement:
        yield f"TASK.md does not give the creation date, {manifest.created}"
    if manifest.grader and task.module not in task.statement and task.module not in task.starter:
        yield f"TASK.md does not name {task.module}"
    for package in manifest.packages:
        if package.casefold() not in map(str.casefold, PINS):
            yield f"{package} is not among the pinned packages"


def _in_visible_files(task: Task) -> Iterator[str]:
    hidden = [content for name, content in task.files.items() if name.startswith(("grader/", "expected/"))]
    hidden += snapshot_of(task, task.gold or {}).values()
    for name, content in task.visible.items():
        if any(len(secret) >= _TELLING_BYTES and secret.strip() in content for secret in hidden):
            yield f"the visible {name} holds the whole of a hidden file"


def _in_grades(grades: Mapping[str, Grade]) -> Iterator[str]:
    if GOLD in grades and grades[GOLD].runnable not in _TEST_COUNTS:
        yield f"it has {grades[GOLD].runnable} tests, not {_TEST_COUNTS[0]} to {_TEST_COUNTS[-1]}"
    if EMPTY in grades and grades[EMPTY].partial > _MOST_FOR_EMPTY_BODIES:
        yield f"empty bodies score {grades[EMPTY].partial:.2f}, more than {_MOST_FOR_EMPTY_BODIES}"
    if STARTER in grades and grades[STARTER].partial > _MOST_FOR_THE_STARTER:
        yield f"the untouched starter scores {grades[STARTER].partial:.2f}, more than a third"


def _emptied(source: bytes) -> bytes:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.body = [ast.Pass()]
    # A statement that needs a body must not make the import fail, which would score 0 and show nothing.
    ignore = [ast.ExceptHandler(None, None, [ast.Pass()])]
    tree.body = [
        ast.Try([node], ignore, [], []) for node in tree.body if getattr(node, "module", "") != "__future__"
    ]
    return f"from __future__ import annotations\n{ast.unparse(tree)}".encode()
