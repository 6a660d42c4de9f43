"""Parties, moves and agreements, as they were recorded."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import networkx as nx

from holdings.errors import RegisterError


class Account(NamedTuple):
    holder: str
    company: str
    share_class: str


class Balance:
    """One account's shares over time."""

    def __init__(self) -> None:
        self.changes: dict[int, int] = {}

    def on(self, day: int) -> int:
        return sum(change for when, change in self.changes.items() if when <= day)

    def spare_from(self, day: int) -> int:
        """The least that is held at the end of this day or any later one."""
        held = lowest = self.on(day)
        for when in sorted(when for when in self.changes if when > day):
            held += self.changes[when]
            lowest = min(lowest, held)
        return lowest

    def change(self, day: int, shares: int) -> None:
        self.changes[day] = self.changes.get(day, 0) + shares


@dataclass(frozen=True)
class Agreement:
    parties: frozenset[str]
    first: int
    last: int | None

    def in_force(self, day: int) -> bool:
        return self.first <= day and (self.last is None or day <= self.last)


class Records:
    def __init__(self) -> None:
        self.persons: set[str] = set()
        self.companies: dict[str, dict[str, int]] = {}
        self.agreements: list[Agreement] = []
        self._balances: defaultdict[Account, Balance] = defaultdict(Balance)

    def __contains__(self, name: str) -> bool:
        return name in self.persons or name in self.companies

    def require_parties(self, *names: str) -> None:
        for name in names:
            if name not in self:
                raise RegisterError(f"there is no party {name}")

    def require_company(self, name: str) -> None:
        if name not in self.companies:
            raise RegisterError(f"there is no company {name}")

    def add_party(self, name: str, classes: Mapping[str, int] | None) -> None:
        if name in self:
            raise RegisterError(f"{name} is taken")
        if classes is None:
            self.persons.add(name)
        elif any(votes < 0 for votes in classes.values()):
            raise RegisterError("a share cannot have negative votes")
        else:
            self.companies[name] = dict(classes)

    def move(
        self, day: int, company: str, share_class: str, shares: int, giver: str | None, taker: str | None
    ) -> None:
        self.require_company(company)
        self.require_parties(*(name for name in (giver, taker) if name is not None))
        if share_class not in self.companies[company]:
            raise RegisterError(f"{company} has no class {share_class}")
        if shares < 1 or giver == taker:
            raise RegisterError("nothing would move")
        if giver is not None:
            balance = self._balances[Account(giver, company, share_class)]
            if balance.spare_from(day) < shares:
                raise RegisterError(f"{giver} cannot spare {shares} shares from day {day} on")
            balance.change(day, -shares)
        if taker is not None:
            self._balances[Account(taker, company, share_class)].change(day, shares)

    def agree(self, parties: Iterable[str], first: int, last: int | None) -> None:
        agreement = Agreement(frozenset(parties), first, last)
        self.require_parties(*agreement.parties)
        if len(agreement.parties) < 2:
            raise RegisterError("an agreement needs two parties")
        if not agreement.in_force(first):
            raise RegisterError("an agreement cannot end before it begins")
        self.agreements.append(agreement)

    def eventful_days(self) -> list[int]:
        """The days on which anything may differ from the day before."""
        days = {day for balance in self._balances.values() for day in balance.changes}
        for agreement in self.agreements:
            days.add(agreement.first)
            if agreement.last is not None:
                days.add(agreement.last + 1)
        return sorted(days)

    def holdings(self, day: int) -> nx.DiGraph:
        """Edges from holder to company, with `shares` and `votes`. A company's own shares are left out."""
        graph = nx.DiGraph()
        graph.add_nodes_from([*self.persons, *self.companies])
        for (holder, company, share_class), balance in self._balances.items():
            shares = balance.on(day)
            if shares and holder != company:
                if not graph.has_edge(holder, company):
                    graph.add_edge(holder, company, shares=0, votes=0)
                edge = graph[holder][company]
                edge["shares"] += shares
                edge["votes"] += shares * self.companies[company][share_class]
        return graph
