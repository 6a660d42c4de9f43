"""The state of the valves, and the jobs that are running."""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy
from math import inf
from typing import Any

from waterworks.districts import SUPPLY, Districts, wet_districts
from waterworks.emergencies import customers_behind, quickest_cut
from waterworks.errors import CannotIsolate, Refused, UnknownName
from waterworks.layout import Layout, Valve
from waterworks.planning import turned_valves

Work = dict[str, list[str]]


class Network:
    """A plan replaces the sets of valves instead of changing them, so a shallow copy can try one out."""

    def __init__(
        self,
        pipes: Mapping[str, tuple[str, str, int]],
        valves: Mapping[str, Mapping[str, Any]],
        reservoirs: Iterable[str],
    ) -> None:
        self._layout = Layout(pipes, valves, reservoirs)
        self._normally_shut = {name for name, valve in self._layout.valves.items() if valve.normal == "shut"}
        self._shut = set(self._normally_shut)
        self._stuck: set[str] = set()
        self._jobs: dict[str, set[str]] = {}

    def shut(self) -> list[str]:
        return sorted(self._shut)

    def dry(self) -> list[str]:
        districts = self._districts()
        wet = wet_districts(districts.open_passages(self._shut))
        return sorted(pipe for pipe, district in districts.of_pipe.items() if district not in wet)

    def seize(self, valve: str) -> None:
        if self._layout.valve(valve).passes != "both":
            raise Refused(f"{valve} is a one-way valve")
        self._stuck.add(valve)

    def free(self, valve: str) -> None:
        self._stuck.discard(self._layout.valve(valve).name)

    def start(self, job: str, pipes: list[str]) -> Work:
        if job in self._jobs:
            raise Refused(f"{job} is running already")
        if not pipes:
            raise Refused("a job needs a pipe")
        return self._plan(self._jobs | {job: self._layout.known_pipes(pipes)})

    def finish(self, job: str) -> Work:
        if job not in self._jobs:
            raise UnknownName(f"{job} is not running")
        return self._plan({name: pipes for name, pipes in self._jobs.items() if name != job})

    def replan(self) -> Work:
        return self._plan(self._jobs)

    def quickest(self, pipes: list[str]) -> list[str]:
        districts = self._districts()
        work = districts.holding(self._layout.known_pipes(pipes))
        return quickest_cut(districts.open_passages(self._shut), work)

    def risks(self) -> dict[str, int | None]:
        districts = self._districts()
        customers: Counter[int] = Counter()
        for pipe, district in districts.of_pipe.items():
            customers[district] += self._layout.customers[pipe]
        behind = customers_behind(districts.open_passages(self._shut), customers)
        return {
            pipe: None if district == SUPPLY else behind[district]
            for pipe, district in districts.of_pipe.items()
        }

    def fit(self, name: str, valve: Mapping[str, Any]) -> None:
        fitted = Valve(name, **valve)
        self._layout.fit(fitted)
        if fitted.normal == "shut":
            self._normally_shut.add(name)
            self._shut.add(name)

    def rehearse(self) -> dict[str, int | None]:
        """What it would cost if each shut valve failed to hold."""
        two_way = [name for name in self.shut() if self._layout.valves[name].passes == "both"]
        return {name: self._dry_customers_if_stuck_open(name) for name in two_way if name not in self._stuck}

    def best_site(self, pipe: str) -> tuple[str, str] | None:
        """Where one more valve would most lower a pipe's risk."""
        self._layout.known_pipes([pipe])
        best, lowest = None, self._risk(pipe)
        for end in self._layout.free_ends():
            trial = copy(self)
            trial._layout = self._layout.with_trial_valve(end)
            if (risk := trial._risk(pipe)) < lowest:
                best, lowest = end, risk
        return best

    def _risk(self, pipe: str) -> float:
        risk = self.risks()[pipe]
        return inf if risk is None else risk

    def _dry_customers_if_stuck_open(self, valve: str) -> int | None:
        trial = copy(self)
        trial._shut, trial._stuck = self._shut - {valve}, self._stuck | {valve}
        try:
            trial.replan()
        except CannotIsolate:
            return None
        return sum(self._layout.customers[pipe] for pipe in trial.dry())

    def _districts(self) -> Districts:
        return Districts(self._layout, self._shut, self._stuck)

    def _plan(self, jobs: dict[str, set[str]]) -> Work:
        turned = turned_valves(self._districts(), self._shut, set().union(*jobs.values()))
        shut = ((self._normally_shut ^ turned) - self._stuck) | (self._shut & self._stuck)
        work = {"shut": sorted(shut - self._shut), "open": sorted(self._shut - shut)}
        self._jobs, self._shut = jobs, shut
        return work
