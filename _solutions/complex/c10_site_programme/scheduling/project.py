"""The programme's public calls."""

from collections.abc import Iterable

from scheduling.analysis import Floats, tightest
from scheduling.calendars import Calendar
from scheduling.errors import BadInput, Infeasible
from scheduling.model import Link, Task, Work
from scheduling.network import Network

Schedule = dict[str, tuple[int, int]]


class Programme:
    def __init__(self, horizon: int) -> None:
        if horizon < 1:
            raise BadInput("the horizon is at least one day")
        self._horizon = horizon
        self._calendars: dict[str, Calendar] = {}
        self._work = Work()
        self._links: dict[str, Link] = {}
        self.add_calendar("always", "1")

    def add_calendar(self, name: str, pattern: str, holidays: Iterable[int] = ()) -> None:
        if name in self._calendars:
            raise BadInput(f"the calendar {name} is taken")
        self._calendars[name] = Calendar(pattern, holidays, self._horizon)

    def add_task(
        self,
        name: str,
        days: int,
        calendar: str = "always",
        *,
        unbroken: bool = False,
        group: str | None = None,
    ) -> None:
        if days < 0:
            raise BadInput("a task cannot take negative days")
        self._work.add(name, group, Task(self._calendar(calendar).places(days, unbroken)))

    def add_group(self, name: str, group: str | None = None) -> None:
        self._work.add(name, group)

    def window(self, task: str, start_from: int = 0, finish_by: int | None = None) -> None:
        if task not in self._work.tasks:
            raise BadInput(f"there is no task {task}")
        limited = self._work.tasks[task]
        limited.start_from, limited.finish_by = start_from, finish_by

    def link(
        self,
        name: str,
        before: str,
        after: str,
        kind: str = "FS",
        least: int = 0,
        most: int | None = None,
        calendar: str = "always",
    ) -> None:
        if name in self._links:
            raise BadInput(f"the link {name} is taken")
        for end in (before, after):
            if end not in self._work:
                raise BadInput(f"there is no task or group {end}")
        self._links[name] = Link(before, after, kind, least, most, self._calendar(calendar))

    def unlink(self, name: str) -> None:
        if self._links.pop(name, None) is None:
            raise BadInput(f"there is no link {name}")

    def earliest(self) -> Schedule:
        network = self._network(self._links)
        return self._work.with_groups(network.spans(network.least(*network.bounds(0, self._horizon))))

    def latest(self, end: int | None = None) -> Schedule:
        network = self._network(self._links)
        if end is None:
            end = network.end(network.least(*network.bounds(0, self._horizon)))
        return self._work.with_groups(network.spans(network.greatest(*network.bounds(0, end))))

    def tightest(self) -> Schedule:
        network = self._network(self._links)
        return self._work.with_groups(network.spans(tightest(network, self._horizon)))

    def floats(self) -> dict[str, tuple[int, int]]:
        floats = Floats(self._network(self._links), self._horizon)
        return {task: floats.of(task) for task in self._work.tasks}

    def conflict(self) -> list[str]:
        needed = set(self._links)
        if self._feasible(needed):
            return []
        for name in reversed(self._links):
            if not self._feasible(needed - {name}):
                needed.remove(name)
        return sorted(needed)

    def _calendar(self, name: str) -> Calendar:
        if name not in self._calendars:
            raise BadInput(f"there is no calendar {name}")
        return self._calendars[name]

    def _network(self, links: Iterable[str]) -> Network:
        return Network(self._work, [self._links[name] for name in links], self._calendars["always"])

    def _feasible(self, links: Iterable[str]) -> bool:
        network = self._network(links)
        try:
            network.least(*network.bounds(0, self._horizon))
        except Infeasible:
            return False
        return True
