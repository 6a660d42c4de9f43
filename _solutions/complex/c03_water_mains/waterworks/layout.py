"""The fixed facts: what is laid in the ground, and where."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Any

from waterworks.errors import BadNetwork, UnknownName

# ("pipe", name) or ("junction", name), since the two kinds may share names.
Part = tuple[str, str]


@dataclass(frozen=True)
class Valve:
    name: str
    pipe: str
    at: str
    normal: str = "open"
    minutes: int = 1
    passes: str = "both"

    def __post_init__(self) -> None:
        if self.normal not in ("open", "shut"):
            raise BadNetwork(f"{self.name} must normally be open or shut")
        if self.passes not in ("both", "in", "out"):
            raise BadNetwork(f"{self.name} must pass both ways, in or out")
        if self.minutes < 1:
            raise BadNetwork(f"{self.name} must take at least a minute")

    def directions(self) -> list[tuple[Part, Part]]:
        inward = ("junction", self.at), ("pipe", self.pipe)
        return {"in": [inward], "out": [inward[::-1]], "both": [inward, inward[::-1]]}[self.passes]


class Layout:
    def __init__(
        self,
        pipes: Mapping[str, tuple[str, str, int]],
        valves: Mapping[str, Mapping[str, Any]],
        reservoirs: Iterable[str],
    ) -> None:
        self.customers: dict[str, int] = {}
        self.valves: dict[str, Valve] = {}
        self.ends: dict[tuple[str, str], Valve | None] = {}
        self.reservoirs = list(reservoirs)
        for name, pipe in pipes.items():
            self._lay(name, *pipe)
        for name, fields in valves.items():
            self.fit(Valve(name, **fields))
        stray = set(self.reservoirs) - {junction for _, junction in self.ends}
        if stray:
            raise BadNetwork(f"no pipe touches {min(stray)}")

    def _lay(self, name: str, first: str, second: str, customers: int) -> None:
        if first == second or customers < 0:
            raise BadNetwork(f"{name} is not a possible pipe")
        self.customers[name] = customers
        self.ends[name, first] = self.ends[name, second] = None

    def fit(self, valve: Valve) -> None:
        if valve.name in self.valves:
            raise BadNetwork(f"{valve.name} is taken")
        end = valve.pipe, valve.at
        if end not in self.ends or self.ends[end]:
            raise BadNetwork(f"there is no place for {valve.name}")
        self.valves[valve.name] = self.ends[end] = valve

    def free_ends(self) -> list[tuple[str, str]]:
        return sorted(end for end, valve in self.ends.items() if valve is None)

    def with_trial_valve(self, end: tuple[str, str]) -> "Layout":
        """A copy with one more valve, under a name longer than any other."""
        trial = copy(self)
        trial.valves, trial.ends = dict(self.valves), dict(self.ends)
        trial.fit(Valve(max(self.valves, key=len, default="") + "+", *end))
        return trial

    def valve(self, name: str) -> Valve:
        if name not in self.valves:
            raise UnknownName(f"there is no valve {name}")
        return self.valves[name]

    def known_pipes(self, names: Iterable[str]) -> set[str]:
        pipes = set(names)
        if unknown := pipes - self.customers.keys():
            raise UnknownName(f"there is no pipe {min(unknown)}")
        return pipes
