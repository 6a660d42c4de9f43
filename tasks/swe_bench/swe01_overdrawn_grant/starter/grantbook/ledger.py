"""The costs, in ledger order."""

from typing import NamedTuple


class LedgerError(ValueError):
    """A reference that is taken or unknown, or weights that cannot split anything."""


class Cost(NamedTuple):
    ref: str
    date: str
    cents: int
    issued: tuple | None = None  # its shares in the latest issue, in the order of the funds


class Ledger:
    """Never changes: each correction gives a new ledger."""

    def __init__(self, costs=()):
        self.costs = tuple(sorted(costs, key=lambda cost: cost.date))

    def adding(self, cost):
        if any(other.ref == cost.ref for other in self.costs):
            raise LedgerError(f"{cost.ref} is booked already")
        return Ledger((*self.costs, cost))

    def without(self, ref):
        if all(cost.ref != ref for cost in self.costs):
            raise LedgerError(f"{ref} is not booked")
        return Ledger(cost for cost in self.costs if cost.ref != ref)
