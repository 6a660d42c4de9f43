"""Which folders of a zip or a workspace hold which tasks."""

import enum
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import AnyStr

from evaluation.errors import InputError
from evaluation.suite.entries import Entry, Kind
from evaluation.suite.files import as_unix_text, folded
from evaluation.suite.tasks import MANIFEST, STATEMENT, Task

FINDER_SHADOW = "__macosx"  # repeats every folder's name, with none of its files
_STATEMENTS_READ = 2_000  # each costs an inflation, and no honest zip has more renamed tasks


class Clue(enum.IntEnum):
    """What ties a folder to a task. Of two folders for one task, the one with the better clue is taken."""

    DEFINITION = enum.auto()  # the task as a suite keeps it, which is never taken
    EMPTY = enum.auto()
    MODULE = enum.auto()
    STATEMENT = enum.auto()
    ID = enum.auto()


@dataclass(frozen=True)
class Match:
    task: Task
    folder: Entry
    clue: Clue


def find_matches(root: Entry, tasks: Sequence[Task]) -> list[Match]:
    """Every folder that could hold one of `tasks`."""
    matches = _Search(tasks, enter_junk=False).within(root)
    matches += _by_module(root, tasks, matches)
    # With nothing beside it, a folder called venv or the like may be the wrapper.
    return matches or _Search(tasks, enter_junk=True).within(root)


def choose(matches: Iterable[Match]) -> dict[str, Match]:
    """The one folder of each task, by id."""
    chosen: dict[str, Match] = {}
    for match in sorted(matches, key=lambda match: -match.clue):
        if match.clue is Clue.DEFINITION:
            continue
        best = chosen.setdefault(match.task.id, match)
        if best is not match and best.clue is match.clue is not Clue.EMPTY:
            raise InputError(
                f"There are two copies of {match.task.id}, in {best.folder.path} and in {match.folder.path}: "
                "keep only the one to be graded."
            )
    return chosen


class _Search:
    def __init__(self, tasks: Sequence[Task], *, enter_junk: bool) -> None:
        self._by_id = {folded(task.id): task for task in tasks}
        self._by_statement = _unique((_words(task.files[STATEMENT]), task) for task in tasks)
        self._enter_junk = enter_junk
        self._statements_left = _STATEMENTS_READ

    def within(self, folder: Entry) -> list[Match]:
        if task := self._by_id.get(folder.key):
            return self._named(folder, task)
        below = self._below(folder)
        task = self._stated(folder)
        if task is None or any(map(_is_laid_out, below)):
            return below
        if not folder.holds(task.module) and any(map(_is_filled, below)):
            return below
        return [Match(task, folder, Clue.DEFINITION if _is_definition(folder, task) else Clue.STATEMENT)]

    def _named(self, folder: Entry, task: Task) -> list[Match]:
        """A folder with a task's id is that task, unless it only wraps others, as when a zip is named so."""
        if _is_definition(folder, task):
            return [Match(task, folder, Clue.DEFINITION)]
        is_in_category = _is_in_category(folder, task)
        if is_in_category and folder.holds(task.module):
            return [Match(task, folder, Clue.ID)]
        below = self._below(folder)
        again = [match for match in below if match.task is task]
        is_bare = not _has_own_files(folder, task)
        if is_bare and (again or (not is_in_category and any(map(_is_filled, below)))):
            return below
        if not is_in_category and any(map(_is_laid_out, again)):
            return below
        # The finished folder was dropped into the one that was handed out.
        if not folder.holds(task.module) and any(match.folder.holds(task.module) for match in again):
            return again
        return [Match(task, folder, Clue.EMPTY if is_empty(folder) else Clue.ID)]

    def _below(self, folder: Entry) -> list[Match]:
        return [match for child in folder.children if self._enters(child) for match in self.within(child)]

    def _enters(self, entry: Entry) -> bool:
        if self._enter_junk:
            return entry.is_folder and entry.key != FINDER_SHADOW and not _is_installed(entry)
        return entry.is_folder and not entry.is_junk

    def _stated(self, folder: Entry) -> Task | None:
        statement = folder.at(STATEMENT)
        if statement is None or statement.kind is not Kind.FILE or not self._statements_left:
            return None
        self._statements_left -= 1
        return self._by_statement.get(_words(b"".join(islice(statement.chunks(), 1))))


def _by_module(root: Entry, tasks: Sequence[Task], matches: Sequence[Match]) -> list[Match]:
    found = {match.task.id for match in matches if match.clue > Clue.MODULE}
    sought: dict[str, list[Task]] = defaultdict(list)
    for module, task in _unique((folded(task.module), task) for task in tasks).items():
        if task.id not in found:
            sought[module.split("/")[0]].append(task)
    taken = {match.folder for match in matches}
    wrappers = {ancestor for folder in taken for ancestor in folder.ancestors()}

    def search(folder: Entry) -> Iterator[Match]:
        near = [task for child in folder.children for task in sought.get(child.key, ())]
        held = [] if folder in wrappers else [task for task in near if folder.holds(task.module)]
        yield from (Match(task, folder, Clue.MODULE) for task in held)
        for child in () if held else folder.children:
            if child.is_folder and not child.is_junk and child not in taken:
                yield from search(child)

    return list(search(root)) if sought and root not in taken else []


def is_empty(entry: Entry) -> bool:
    return entry.is_folder and all(child.is_junk or is_empty(child) for child in entry.children)


def _is_laid_out(match: Match) -> bool:
    return _is_in_category(match.folder, match.task) and _is_filled(match)


def _is_filled(match: Match) -> bool:
    return _has_own_files(match.folder, match.task)


def _has_own_files(folder: Entry, task: Task) -> bool:
    return any(map(folder.holds, (task.module, *task.visible)))


def _is_in_category(folder: Entry, task: Task) -> bool:
    return folder.parent is not None and folder.parent.key == folded(task.category)


def _is_definition(folder: Entry, task: Task) -> bool:
    grader = task.manifest.grader
    return bool(grader and folder.holds(MANIFEST) and folder.at(grader) and not folder.holds(task.module))


def _is_installed(entry: Entry) -> bool:
    # An environment may have this package installed, and with it a whole suite and its solutions.
    return entry.is_environment_part or entry.key == "site-packages"


def _words(statement: bytes) -> bytes:
    """Editors change line ends and trailing blanks. A long statement is known by its start."""
    return b" ".join(as_unix_text(statement).split(maxsplit=5_000)[:5_000])


def _unique(pairs: Iterable[tuple[AnyStr, Task]]) -> dict[AnyStr, Task]:
    groups = defaultdict(list)
    for key, task in pairs:
        groups[key].append(task)
    return {key: tasks[0] for key, tasks in groups.items() if len(tasks) == 1}
