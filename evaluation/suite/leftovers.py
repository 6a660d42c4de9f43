"""What a zip or a folder holds outside the tasks that were taken, put into words."""

import difflib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from evaluation.suite.entries import Entry, Kind
from evaluation.suite.files import folded
from evaluation.suite.matching import FINDER_SHADOW, Clue, Match, is_empty
from evaluation.suite.tasks import STATEMENT, Task

MAX_IGNORED = 50

_OUTSIDE = "outside any task"
_ARCHIVES = (".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".7z", ".rar")


@dataclass(frozen=True)
class Ignored:
    path: str
    reason: str


class Leftovers:
    def __init__(
        self, root: Entry, tasks: Sequence[Task], matches: Sequence[Match], chosen: Mapping[str, Match]
    ) -> None:
        self._root = root
        self._ids = {folded(task.id): task.id for task in tasks}
        self._categories = {folded(task.category) for task in tasks}
        self._chosen = chosen
        self._taken = {match.folder for match in chosen.values()}
        self._passed_over = {match.folder: match for match in matches if match.folder not in self._taken}
        self._wrappers = {ancestor for match in matches for ancestor in match.folder.ancestors()}

    def listed(self, inside_tasks: Collection[Ignored]) -> tuple[Ignored, ...]:
        """A bounded list, in which what may be lost work comes before stray files."""
        outside = sorted(self._outside(self._root), key=self._urgency)
        items = [
            *inside_tasks,
            *(Ignored(entry.path, self._reason(entry)) for entry in outside[:MAX_IGNORED]),
        ]
        total = len(inside_tasks) + len(outside)
        if total <= MAX_IGNORED:
            return tuple(items)
        return (*items[: MAX_IGNORED - 1], Ignored("…", f"and {total - MAX_IGNORED + 1:,} more"))

    def why_none(self) -> str:
        """The cause and the remedy, when no task was taken."""
        for match in self._passed_over.values():
            if match.clue is not Clue.DEFINITION:
                return (
                    f"{match.task.id} belongs to {match.task.category}, so choose that category or name none"
                )
        if self._passed_over:
            return "these are a suite's task definitions, so send a filled-in starter workspace instead"
        entries = list(islice(_breadth_first(self._root), 200))
        files = [entry for entry in entries if not entry.is_folder]
        if files and all(entry.key.endswith(_ARCHIVES) for entry in files):
            return f"it holds only another archive, {files[0].path}, so unpack that and use its content"
        for entry in entries:
            if entry.kind not in (Kind.FILE, Kind.FOLDER):
                return f"{entry.path} is {entry.kind.value}, so put the files themselves there"
            if entry.is_folder and (nearest := self._nearest(entry)):
                return f"{entry.path} is no task's id, so rename it if you meant {nearest}"
        seen = f"{files[0].path} is in no task's folder" if files else "there are no files but tools' junk"
        return f"{seen}, so put each solution in a folder named by its task's id, as in the starter workspace"

    def _outside(self, entry: Entry) -> Iterator[Entry]:
        if entry in self._taken:
            return
        is_category = entry.is_folder and entry.key in self._categories and entry not in self._passed_over
        if entry in self._wrappers or is_category:
            for child in entry.children:
                if child in self._wrappers or not child.is_junk:
                    yield from self._outside(child)
                elif self._hides_tasks(child):
                    yield child
        elif not is_empty(entry):
            yield entry

    def _hides_tasks(self, junk: Entry) -> bool:
        if junk.key == FINDER_SHADOW or junk.is_environment_part:
            return False
        return any(child.key in self._ids or child.key in self._categories for child in junk.children)

    def _urgency(self, entry: Entry) -> int:
        match = self._passed_over.get(entry)
        if match and (match.clue is Clue.DEFINITION or match.task.id not in self._chosen):
            return 2
        return 1 if entry.kind is Kind.FILE else 0

    def _reason(self, entry: Entry) -> str:
        if match := self._passed_over.get(entry):
            if match.clue is Clue.DEFINITION:
                return "the task's definition, not a solution"
            if match.task.id in self._chosen:
                return f"another copy of {match.task.id}; {self._chosen[match.task.id].folder.path} is graded"
            return f"a task of {match.task.category}, outside the named category"
        if not entry.is_folder:
            return _OUTSIDE if entry.kind is Kind.FILE else entry.kind.value
        if entry.is_junk:
            return "named like a tool's folder; rename it if it holds your work"
        nearest = self._nearest(entry)
        return f"not a known task; the nearest id is {nearest}" if nearest else _OUTSIDE

    def _nearest(self, folder: Entry) -> str | None:
        in_category = folder.parent is not None and folder.parent.key in self._categories
        cutoff = 0 if in_category or folder.holds(STATEMENT) else 0.6
        close = difflib.get_close_matches(folder.key[:100], self._ids, n=1, cutoff=cutoff)
        return self._ids[close[0]] if close else None


def _breadth_first(root: Entry) -> Iterator[Entry]:
    folders = [root]
    for folder in folders:
        for child in folder.children:
            if not child.is_junk:
                folders.append(child)
                yield child
