"""The work as it was described."""

from collections.abc import Iterator
from dataclasses import dataclass

import networkx as nx

from scheduling.calendars import Calendar, Places
from scheduling.errors import BadInput


@dataclass
class Task:
    places: Places
    start_from: int = 0
    finish_by: int | None = None


@dataclass(frozen=True)
class Link:
    before: str
    after: str
    kind: str
    least: int
    most: int | None
    calendar: Calendar

    def __post_init__(self) -> None:
        if self.kind not in ("FS", "SS", "FF", "SF"):
            raise BadInput(f"not a kind of link: {self.kind!r}")
        if self.most is not None and self.most < self.least:
            raise BadInput("the greatest lag is below the least")

    def demands(self) -> Iterator[tuple[str, str, int, str, str]]:
        """As least lags alone: (from, its end, lag, to, its end)."""
        first, second = self.kind
        yield self.before, first, self.least, self.after, second
        if self.most is not None:
            yield self.after, second, -self.most, self.before, first


class Work:
    """Tasks, in their groups."""

    def __init__(self) -> None:
        self.tasks: dict[str, Task] = {}
        self._tree = nx.DiGraph()

    def __contains__(self, name: str) -> bool:
        return name in self._tree

    def add(self, name: str, group: str | None, task: Task | None = None) -> None:
        if name in self:
            raise BadInput(f"{name} is taken")
        if group is not None and (group not in self or group in self.tasks):
            raise BadInput(f"there is no group {group}")
        self._tree.add_node(name)
        if group is not None:
            self._tree.add_edge(group, name)
        if task:
            self.tasks[name] = task

    def tasks_in(self, name: str) -> list[str]:
        if name in self.tasks:
            return [name]
        return [inner for inner in nx.descendants(self._tree, name) if inner in self.tasks]

    def with_groups(self, spans: dict[str, tuple[int, int]]) -> dict[str, tuple[int, int]]:
        spans = dict(spans)
        for name in reversed(list(self._tree)):  # a group is always added before what it holds
            inner = [spans[child] for child in self._tree[name] if child in spans]
            if inner:
                spans[name] = min(start for start, _ in inner), max(finish for _, finish in inner)
        return spans
