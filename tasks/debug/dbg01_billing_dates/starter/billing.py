"""When subscriptions are billed, and what is refunded on leaving."""

import calendar
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta


def add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


@dataclass(frozen=True)
class Period:
    start: date
    end: date  # the first day of the next period
    cents: int


class Subscription:
    def __init__(self, start: date, months: int, cents: int) -> None:
        self._months, self._cents = months, cents
        self._settled: list[Period] = []  # up to the period of the last change
        self._anchor = start  # where the periods that follow the current plan begin
        self._last_change = start

    def bills(self, until: date) -> list[tuple[date, int]]:
        return [(period.start, period.cents) for period in self._periods(until)]

    def refund(self, day: date) -> int:
        self._check(day)
        period = self._periods(day)[-1]
        return period.cents * (period.end - day).days // (period.end - period.start).days

    def change_plan(self, day: date, months: int, cents: int) -> None:
        self._settle(day)
        self._months, self._cents = months, cents

    def extend(self, day: date, days: int) -> None:
        if days < 0:
            raise ValueError("a period cannot be shortened")
        self._settle(day)
        self._anchor += timedelta(days=days)
        self._settled[-1] = replace(self._settled[-1], end=self._anchor)

    def _check(self, day: date) -> None:
        if day < self._last_change:
            raise ValueError(f"{day} is before {self._last_change}")

    def _settle(self, day: date) -> None:
        self._check(day)
        self._settled = self._periods(day)
        self._anchor = self._settled[-1].end
        self._last_change = day

    def _periods(self, until: date) -> list[Period]:
        return [period for period in [*self._settled, *self._planned(until)] if period.start <= until]

    def _planned(self, day: date) -> Iterator[Period]:
        start = self._anchor
        while (end := add_months(start, self._months)) <= day:
            yield Period(start, end, self._cents)
            start = end
        yield Period(start, end, self._cents)
