"""The units that one patient has had."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from math import inf
from typing import NamedTuple

# Units a minute, by the patient they come from.
Air = Mapping[str, int]


class Piece(NamedTuple):
    start: float
    air: Air
    rate: int
    before: int  # all units up to its start

    def total_at(self, time: int) -> int:
        return self.before + (self.rate * (time - self.start) if self.rate else 0)


class Exposure:
    """A step function of time. Its last piece goes on until further notice."""

    def __init__(self, window: int) -> None:
        self._window = window
        self._pieces = [Piece(-inf, {}, 0, 0)]

    def breathe(self, now: int, air: Air) -> bool:
        """Note the air from now on, and say whether it is different."""
        if air == self._pieces[-1].air:
            return False
        self._pieces.append(Piece(now, air, sum(air.values()), self._pieces[-1].total_at(now)))
        return True

    def units(self, now: int) -> int:
        start = now - self._window
        return self._pieces[-1].total_at(now) - self._pieces[self._place(start)].total_at(start)

    def next_review(self, now: int, dose: int) -> int | None:
        """In this air: when the dose is reached, or another piece begins to leave the window."""
        place, rate = self._place(now - self._window), self._pieces[-1].rate
        if not rate or place == len(self._pieces) - 1:
            return None
        turn = self._pieces[place + 1].start + self._window
        gain = rate - self._pieces[place].rate
        return min(turn, now - (self.units(now) - dose) // gain) if gain > 0 else turn

    def _place(self, time: int) -> int:
        return bisect_right(self._pieces, time, key=lambda piece: piece.start) - 1

    def main_source(self, now: int) -> str:
        units: Counter[str] = Counter()
        for piece, minutes in self._window_before(now):
            units.update({source: rate * minutes for source, rate in piece.air.items()})
        return min(units, key=lambda source: (-units[source], source))

    def _window_before(self, now: int) -> Iterator[tuple[Piece, int]]:
        start = now - self._window
        pieces = self._pieces[self._place(start) :]
        for piece, end in zip(pieces, [*(later.start for later in pieces[1:]), now], strict=True):
            yield piece, end - max(start, piece.start)
