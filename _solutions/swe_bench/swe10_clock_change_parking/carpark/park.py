"""One car park."""

from collections import defaultdict

from . import advice, billing, reports
from .clock import read, show
from .stays import stays_of


class CarPark:
    def __init__(self, zone, tariff):
        self._zone, self._tariff = zone, tariff
        self._readings = defaultdict(set)

    def record(self, plate, direction, when):
        if direction not in ("in", "out"):
            raise ValueError(f"{direction} is no direction")
        self._readings[plate].add((read(when), direction == "in"))

    def invoices(self, plate):
        """(entry, exit, cents) for each stay, earliest first."""
        return [
            (
                show(entry, self._zone),
                show(end, self._zone),
                billing.price(self._tariff, self._zone, entry, end),
            )
            for entry, end in stays_of(self._readings[plate])
        ]

    def paid_until(self, entry, cents):
        return show(billing.paid_until(self._tariff, self._zone, read(entry), cents), self._zone)

    def cheapest_entry(self, first, last, minutes):
        entry = advice.cheapest_entry(self._tariff, self._zone, read(first), read(last), minutes)
        return show(entry, self._zone)

    def occupancy(self, date):
        stays = [stay for readings in self._readings.values() for stay in stays_of(readings)]
        return reports.occupancy(stays, self._zone, date)
