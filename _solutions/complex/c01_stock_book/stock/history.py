"""Replays entries to find what everything is worth."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from stock.errors import Shortage
from stock.layers import Age, Pile
from stock.storage import Entry


class Step(NamedTuple):
    day: date
    order: tuple[int, ...]
    action: str
    entry: Entry


def timeline(entries: Sequence[Entry]) -> list[Step]:
    steps = []
    for entry in entries:
        if entry.kind != "charge":
            steps.append(Step(entry.day, (1, entry.id, 0), entry.kind, entry))
        if entry.to is not None:
            order = (0, entry.id) if entry.travel_days else (1, entry.id, 1)
            steps.append(Step(entry.day + timedelta(entry.travel_days), order, "arrival", entry))
    return sorted(steps, key=lambda step: (step.day, step.order))


class History:
    """The stock of one SKU, advanced step by step."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.sites: defaultdict[str, Pile] = defaultdict(Pile)
        self.road: dict[str, Pile] = {}
        self.costs = {entry.ref: entry.cents for entry in entries}
        self.sold: Counter[date] = Counter()
        self._issued: defaultdict[str, Pile] = defaultdict(Pile)
        self._losses: defaultdict[str, Pile] = defaultdict(Pile)
        self._expected: Counter[str] = Counter()
        self._steps = timeline(entries)[::-1]
        for entry in entries:
            if entry.kind == "charge":
                self.costs[entry.parent] += entry.cents

    def until(self, day: date = date.max) -> "History":
        while self._steps and self._steps[-1].day <= day:
            self._apply_next()
        return self

    def _apply_next(self) -> None:
        step = self._steps.pop()
        actions = {
            "receipt": self._receive,
            "issue": self._issue,
            "transfer": self._transfer,
            "top_up": self._top_up,
            "count": self._count,
            "arrival": self._arrive,
            "take_back": self._take_back,
        }
        actions[step.action](step.entry)

    def _receive(self, entry: Entry) -> None:
        cents = self.costs[entry.ref]
        if cents < 0:
            raise Shortage(f"the rebates on {entry.ref} exceed its cost")
        self.sites[entry.site].add(Age(entry.day, entry.id, entry.ref), entry.units, cents)

    def _issue(self, entry: Entry) -> None:
        parcels = self._issued[entry.ref] = self.sites[entry.site].take(entry.units)
        self.costs[entry.ref] = parcels.cents
        self.sold[entry.day] += parcels.cents

    def _transfer(self, entry: Entry) -> None:
        self._send(entry, entry.units)

    def _top_up(self, entry: Entry) -> None:
        self._send(entry, max(0, entry.units - self.sites[entry.to].units - self._expected[entry.to]))

    def _send(self, entry: Entry, units: int) -> None:
        parcels = self.road[entry.ref] = self.sites[entry.site].take(units)
        parcels.spread(entry.cents)
        self.costs[entry.ref] = parcels.cents
        self._expected[entry.to] += units

    def _arrive(self, entry: Entry) -> None:
        parcels = self.road.pop(entry.ref)
        self.sites[entry.to].absorb(parcels)
        self._expected[entry.to] -= parcels.units

    def _count(self, entry: Entry) -> None:
        stock, losses = self.sites[entry.site], self._losses[entry.site]
        before, surplus = stock.cents, entry.units - stock.units
        if surplus < 0:
            losses.absorb(stock.take(-surplus))
        else:
            stock.absorb(losses.take(min(surplus, losses.units), youngest_first=True))
        if unexplained := entry.units - stock.units:
            stock.add(Age(entry.day, entry.id, entry.ref), unexplained, stock.like_youngest(unexplained))
        self.costs[entry.ref] = before - stock.cents
        self.sold[entry.day] += before - stock.cents

    def _take_back(self, entry: Entry) -> None:
        parcels = self._issued[entry.parent].take(entry.units, youngest_first=True)
        self.sites[entry.site].absorb(parcels)
        self.costs[entry.ref] = parcels.cents
        self.sold[entry.day] -= parcels.cents
