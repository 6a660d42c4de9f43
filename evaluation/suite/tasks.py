"""A suite's tasks, read from its folders."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from evaluation.errors import InputError
from evaluation.locations import BUNDLE
from evaluation.suite.aspects import ASPECTS, METHOD_VERSION
from evaluation.suite.files import Files, digest, overlay, prefixed, walk
from evaluation.suite.manifest import Manifest, read_manifest

STATEMENT = "TASK.md"
MANIFEST = "task.json"

# Marks a suite written for MiHaCoBench's own runner, whose graders import the solution themselves.
_IN_PROCESS_MARK = "_lib/grading_utils.py"
_CALIBRATION = "_solutions/minimalism/_calibration"
_IN_PROCESS_SUPPORT = ("conftest.py", "pytest.ini")


@dataclass(frozen=True)
class Task:
    manifest: Manifest
    folder: Path

    @property
    def id(self) -> str:
        return self.manifest.id

    @property
    def category(self) -> str:
        return self.manifest.category

    @property
    def group(self) -> str:
        """The category under which it is reported: its tier, where it has one."""
        return self.manifest.tier or self.category

    @property
    def weight(self) -> float:
        return self.manifest.weight

    @property
    def module(self) -> str:
        return self.manifest.entrypoints.module

    @property
    def path(self) -> str:
        """Where the task lies below tasks/, below _solutions/ and in a workspace."""
        return f"{self.category}/{self.id}"

    @property
    def suite_root(self) -> Path:
        return self.folder.parents[2]

    @cached_property
    def in_process(self) -> bool:
        return (self.suite_root / _IN_PROCESS_MARK).is_file()

    @cached_property
    def files(self) -> Files:
        """The whole of the task's folder, hidden files included."""
        return _read_folder(self.folder)

    @property
    def statement(self) -> str:
        return self.files[STATEMENT].decode("utf-8-sig", errors="replace")

    @cached_property
    def given(self) -> Files:
        """The statement and the inputs, which are restored whatever a candidate does to them."""
        return {name: content for name, content in self.files.items() if is_given(name)}

    @cached_property
    def starter(self) -> Files:
        return self.below("starter")

    @cached_property
    def visible(self) -> Files:
        return overlay(self.starter, self.given)

    @cached_property
    def gold(self) -> Files | None:
        """The whole workspace of the reference solution, or None where the task has none."""
        return self._reference(self.id, below=self.visible)

    @cached_property
    def broken(self) -> Files | None:
        return self._reference(f"{self.id}__broken", below=self.gold or self.visible)

    @cached_property
    def support(self) -> Files:
        """What an in-process suite's graders share, by path from the suite's root."""
        if not self.in_process:
            return {}
        present = [name for name in _IN_PROCESS_SUPPORT if (self.suite_root / name).is_file()]
        library = prefixed("_lib", _read_folder(self.suite_root / "_lib"))
        return library | {name: (self.suite_root / name).read_bytes() for name in present}

    @cached_property
    def visible_digest(self) -> str:
        """Changes when the agent would see something else, so that it must run again."""
        return digest(self.visible)

    @cached_property
    def grader_digest(self) -> str:
        """Changes when a stored snapshot must be graded again. The weight is no part of it."""
        hidden = {
            name: content
            for name, content in self.files.items()
            if name != MANIFEST and not is_given(name) and not name.startswith("starter/")
        }
        manifest = self.manifest
        settings = [self.module, manifest.grader, manifest.packages, manifest.budget_seconds, manifest.steps]
        settings += [manifest.tier, judging_digest(self.suite_root)] if manifest.tier else []
        return digest({**hidden, **prefixed("..", self.support), MANIFEST: json.dumps(settings).encode()})

    def below(self, folder: str) -> Files:
        prefix = f"{folder}/"
        return {
            name.removeprefix(prefix): text for name, text in self.files.items() if name.startswith(prefix)
        }

    def _reference(self, name: str, below: Files) -> Files | None:
        folder = self.suite_root / "_solutions" / self.category / name
        if not folder.is_dir():
            return None
        return overlay(self.given if self.in_process else below, _read_folder(folder))


@dataclass(frozen=True)
class Suite:
    root: Path
    tasks: tuple[Task, ...]

    def select(
        self, *, track: str | None = None, categories: Iterable[str] = (), names: Iterable[str] = ()
    ) -> tuple[Task, ...]:
        """The tasks of `track` and `categories` whose id holds one of `names`. Each is optional."""
        tasks = self.tasks
        if track:
            _require_known("track", [track], [task.manifest.track for task in tasks])
            tasks = tuple(task for task in tasks if task.manifest.track == track)
        if wanted := [category.casefold() for category in categories]:
            _require_known("category", wanted, [task.group.casefold() for task in tasks])
            tasks = tuple(task for task in tasks if task.group.casefold() in wanted)
        parts = [name.casefold() for name in names]
        for part in parts:
            if not any(part in task.id.casefold() for task in tasks):
                raise InputError(f"No selected task has {part!r} in its id. See: mihaco bench --list-tasks")
        return tuple(task for task in tasks if not parts or any(part in task.id.casefold() for part in parts))


def is_given(name: str) -> bool:
    return name == STATEMENT or name.startswith("data/")


def calibration_folder(suite_root: Path) -> Path:
    """A suite without reference pairs of its own uses the bundled ones."""
    return (suite_root if (suite_root / _CALIBRATION).is_dir() else BUNDLE) / _CALIBRATION


def judging_digest(suite_root: Path) -> str:
    """Changes when a judge of minimalism must be calibrated again."""
    method = repr((METHOD_VERSION, ASPECTS)).encode()
    return digest({**_read_folder(calibration_folder(suite_root)), "": method})


def load_suite(root: Path) -> Suite:
    root = root.expanduser().resolve()
    tasks = tuple(load_task(path.parent) for path in sorted(root.glob(f"tasks/*/*/{MANIFEST}")))
    if not tasks:
        raise InputError(f"{root} is not a suite: it has no tasks/<category>/<task>/{MANIFEST}.")
    name, count = Counter(task.id.casefold() for task in tasks).most_common(1)[0]
    if count > 1:
        raise InputError(f"{root} has {count} tasks with the id {name}. Rename all but one.")
    return Suite(root, tasks)


def load_task(folder: Path) -> Task:
    task = Task(read_manifest(folder / MANIFEST), folder)
    if task.path != f"{folder.parent.name}/{folder.name}":
        raise InputError(
            f"{folder / MANIFEST}: its category and id say that it belongs in tasks/{task.path}."
        )
    if STATEMENT not in task.files:
        raise InputError(f"{folder} has no {STATEMENT}.")
    if task.manifest.grader and not (folder / task.manifest.grader).exists():
        raise InputError(f"{folder / MANIFEST}: the grader {task.manifest.grader} does not exist.")
    _check_starter(task)
    return task


def _check_starter(task: Task) -> None:
    graders = {content for name, content in task.files.items() if name.startswith("grader/") and content}
    for name, content in task.starter.items():
        if name == MANIFEST or name.startswith(("grader/", "expected/")) or content in graders:
            raise InputError(
                f"{task.folder / 'starter' / name} would show the agent what is meant to be hidden."
            )
        if is_given(name):
            raise InputError(f"{task.folder / 'starter' / name} belongs beside starter/, not inside it.")


def _read_folder(folder: Path) -> Files:
    files = {}
    for name, entry in walk(folder):
        if not entry.is_file(follow_symlinks=False):
            raise InputError(f"{entry.path} is a link or a special file. A suite holds regular files only.")
        files[name] = Path(entry.path).read_bytes()
    return files


def _require_known(kind: str, wanted: list[str], known: list[str]) -> None:
    for name in wanted:
        if name not in known:
            raise InputError(f"There is no {kind} {name!r}. Choose from: {', '.join(sorted(set(known)))}.")
