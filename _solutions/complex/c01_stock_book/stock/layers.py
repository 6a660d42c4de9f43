"""Arithmetic on piles of goods."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from stock.errors import Shortage


class Age(NamedTuple):
    day: date
    posted: int
    receipt: str


@dataclass
class Layer:
    units: int = 0
    cents: int = 0


class Pile:
    """Goods by the receipt they came from: a site's stock, or an entry's parcels."""

    def __init__(self) -> None:
        self._layers: dict[Age, Layer] = {}

    def __iter__(self) -> Iterator[tuple[Age, Layer]]:
        return iter(sorted(self._layers.items()))

    @property
    def units(self) -> int:
        return sum(layer.units for layer in self._layers.values())

    @property
    def cents(self) -> int:
        return sum(layer.cents for layer in self._layers.values())

    def like_youngest(self, units: int) -> int:
        """What so many units are worth at the youngest layer's price."""
        youngest = self._layers[max(self._layers)] if self._layers else Layer(units=1)
        return youngest.cents * units // youngest.units

    def add(self, age: Age, units: int, cents: int) -> None:
        layer = self._layers.setdefault(age, Layer())
        layer.units += units
        layer.cents += cents

    def absorb(self, other: "Pile") -> None:
        for age, layer in other:
            self.add(age, layer.units, layer.cents)

    def take(self, units: int, *, youngest_first: bool = False) -> "Pile":
        if units > self.units:
            raise Shortage(f"{units} units are needed, and there are {self.units}")
        taken = Pile()
        for age in sorted(self._layers, reverse=youngest_first):
            if not units:
                break
            layer = self._layers[age]
            count = min(units, layer.units)
            cents = layer.cents * count // layer.units
            taken.add(age, count, cents)
            layer.units -= count
            layer.cents -= cents
            units -= count
            if not layer.units:
                del self._layers[age]
        return taken

    def spread(self, cents: int) -> None:
        """Add a cost in proportion to units, by largest remainder."""
        total = self.units
        layers = [layer for _, layer in self]
        left = cents - sum(cents * layer.units // total for layer in layers)
        layers.sort(key=lambda layer: -(cents * layer.units % total))
        for place, layer in enumerate(layers):
            layer.cents += cents * layer.units // total + (place < left)
