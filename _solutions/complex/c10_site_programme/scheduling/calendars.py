"""Working days, and the places where a task fits among them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from scheduling.errors import BadInput


class Places(NamedTuple):
    """Where a task can be, in order. Starts and finishes both rise."""

    starts: Sequence[int]
    finishes: Sequence[int]


class Calendar:
    def __init__(self, pattern: str, holidays: Iterable[int], horizon: int) -> None:
        if not pattern or set(pattern) - {"0", "1"}:
            raise BadInput(f"not a pattern: {pattern!r}")
        off = set(holidays)
        works = [pattern[day % len(pattern)] == "1" and day not in off for day in range(horizon)]
        # For each time, the working days before it.
        self.worked = [0, *accumulate(map(int, works))]
        self._starts = [day for day in range(horizon) if works[day]]
        self._finishes = [day + 1 for day in self._starts]
        self._places = {
            (0, unbroken): Places(range(horizon + 1), range(horizon + 1)) for unbroken in (False, True)
        }

    def places(self, days: int, unbroken: bool) -> Places:
        if (days, unbroken) not in self._places:
            finishes = self._finishes[days - 1 :]
            starts = self._starts[: len(finishes)]
            if unbroken:
                starts = [
                    start for start, finish in zip(starts, finishes, strict=True) if finish - start == days
                ]
                finishes = [start + days for start in starts]
            self._places[days, unbroken] = Places(starts, finishes)
        return self._places[days, unbroken]

    def first_time(self, after: int, lag: int) -> int:
        """The first time with at least that lag from `after`; past the horizon if there is none."""
        return bisect_left(self.worked, self.worked[after] + lag)

    def last_time(self, before: int, lag: int) -> int:
        """The last time from which `before` has at least that lag; -1 if there is none."""
        return bisect_right(self.worked, self.worked[before] - lag) - 1
