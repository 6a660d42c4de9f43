"""When to come."""

from collections import defaultdict

from .billing import FREE, runs, stretches, week_of
from .clock import MINUTE


class _Bill:
    """The price of a set of units that grows and shrinks."""

    def __init__(self, tariff):
        self._daily_cap, self._weekly_cap = tariff.daily_cap, tariff.weekly_cap
        self._days, self._weeks, self.cents = defaultdict(int), defaultdict(int), 0

    def add(self, date, cents):
        before = self._days[date]
        self._days[date] = after = before + cents
        if before < self._daily_cap or after < self._daily_cap:
            week = week_of(date)
            old = self._weeks[week]
            self._weeks[week] = new = old + min(after, self._daily_cap) - min(before, self._daily_cap)
            self.cents += min(new, self._weekly_cap) - min(old, self._weekly_cap)


def cheapest_entry(tariff, zone, first, last, minutes):
    """Entries that are whole units apart share their units, so each such family is searched in one sweep."""
    if minutes * MINUTE <= FREE:
        return first
    window, timeline = (last - first) // MINUTE, []
    for stretch in stretches(tariff, zone, first):
        timeline.append(stretch)
        if stretch[2] > window + minutes + 2 * tariff.unit:
            break
    offers = (_sweep(tariff, timeline, wait, window, minutes) for wait in range(min(tariff.unit, window + 1)))
    return first + min(offers)[1] * MINUTE


def _sweep(tariff, timeline, wait, window, minutes):
    """(cents, wait). While neither end of the stay meets a boundary, its price is concave."""
    family = list(runs(timeline, tariff.unit, wait))
    bill, tail, head, missing = _Bill(tariff), iter(family), iter(family), -(-minutes // tariff.unit)
    while missing:
        new_date, new_rate, new_run = next(head)
        step = min(new_run, missing)
        bill.add(new_date, new_rate * step)
        new_run, missing = new_run - step, missing - step

    best, old_run, left = (bill.cents, wait), 0, (window - wait) // tariff.unit
    while left:
        if not old_run:
            old_date, old_rate, old_run = next(tail)
        if not new_run:
            new_date, new_rate, new_run = next(head)
        step = min(old_run, new_run, left)
        bill.add(old_date, -old_rate * step)
        bill.add(new_date, new_rate * step)
        old_run, new_run, left, wait = old_run - step, new_run - step, left - step, wait + step * tariff.unit
        if bill.cents < best[0]:
            best = (bill.cents, wait)
    return best
