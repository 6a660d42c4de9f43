"""Readings, and which of them to believe."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import pandas as pd

from metering.errors import BillingError

COLUMNS = ("meter", "at", "wh", "engineer")


class Reading(NamedTuple):
    second: int
    wh: int | None
    engineer: bool

    def mirrored(self) -> "Reading":
        """With time and register running backwards, which reverses every chain."""
        return Reading(-self.second, -self.wh, self.engineer)


def read_frame(frame: pd.DataFrame, wraps: Mapping[str, int | None]) -> Iterator[tuple[str, Reading]]:
    for column in COLUMNS:
        if column not in frame:
            raise BillingError(f"there is no column {column}")
    if frame.empty:
        return
    if not isinstance(frame["at"].dtype, pd.DatetimeTZDtype) or frame["at"].isna().any():
        raise BillingError("every reading needs a time with a zone")
    seconds = frame["at"].dt.as_unit("s").astype("int64")
    columns = frame["meter"], seconds, frame["wh"], frame["engineer"]
    for meter, second, wh, engineer in zip(*(column.tolist() for column in columns), strict=True):
        reading = Reading(second, None if pd.isna(wh) else int(wh), bool(engineer))
        if meter not in wraps:
            raise BillingError(f"there is no meter {meter}")
        if reading.wh is not None and not 0 <= reading.wh < (wraps[meter] or inf):
            raise BillingError(f"{meter} cannot read {wh}")
        yield meter, reading


class PrefixMaxima:
    """A Fenwick tree over the places 1 to size."""

    def __init__(self, size: int) -> None:
        self._tree = [0] * (size + 1)

    def raise_to(self, place: int, value: int) -> None:
        tree = self._tree
        while place < len(tree) and tree[place] < value:
            tree[place] = value
            place += place & -place

    def up_to(self, place: int) -> int:
        best = 0
        while place:
            best = max(best, self._tree[place])
            place &= place - 1
        return best


@dataclass(frozen=True)
class Sieve:
    """Finds the best plausible selection.

    Call a reading's slack the energy that the meter could have counted by then, less what it has. One
    reading may follow another exactly if neither register nor slack falls: a chain in two dimensions.
    A register that wraps may also fall, if the slack gains a whole turn. So slack never falls in a chain.
    """

    max_watts: int
    wraps_at: int | None

    @property
    def turn(self) -> float:
        return 3600 * self.wraps_at if self.wraps_at else inf

    def slack(self, reading: Reading) -> int:
        return self.max_watts * reading.second - 3600 * reading.wh

    def may_follow(self, earlier: Reading, later: Reading) -> bool:
        return self.slack(later) - self.slack(earlier) >= (0 if earlier.wh <= later.wh else self.turn)

    def select(self, readings: list[Reading]) -> list[Reading]:
        worth = self._worth(readings)
        onward = self._best_chains(worth)
        wanted = max(onward.values(), default=0)
        chosen: list[Reading] = []
        for reading in sorted(readings):
            if onward[reading] == wanted and (not chosen or self.may_follow(chosen[-1], reading)):
                chosen.append(reading)
                wanted -= worth[reading]
        return chosen

    def verdicts(self, readings: list[Reading]) -> dict[Reading, str]:
        """Every best chain tiles the range from 0 to its worth, and a reading always has the same tile.

        So a reading is in them all exactly if no other reading's tile overlaps its own.
        """
        worth = self._worth(readings)
        onward = self._best_chains(worth)
        backward = self._best_chains({reading.mirrored(): value for reading, value in worth.items()})
        best = max(onward.values(), default=0)
        tiles = sorted(
            (best - onward[reading], backward[reading.mirrored()], reading)
            for reading in readings
            if onward[reading] + backward[reading.mirrored()] - worth[reading] == best
        )
        verdicts = dict.fromkeys(sorted(readings), "wrong")
        covered = 0
        for place, (start, end, reading) in enumerate(tiles, start=1):
            next_start = tiles[place][0] if place < len(tiles) else best
            verdicts[reading] = "certain" if covered <= start and end <= next_start else "doubtful"
            covered = max(covered, end)
        return verdicts

    @staticmethod
    def _worth(readings: list[Reading]) -> dict[Reading, int]:
        """One engineer's reading outweighs all the others."""
        return {reading: 1 + len(readings) * reading.engineer for reading in readings}

    def _best_chains(self, worth: dict[Reading, int]) -> dict[Reading, int]:
        """The worth of the best chain that starts at each reading."""
        registers = sorted({reading.wh for reading in worth}, reverse=True)
        places = {wh: place for place, wh in enumerate(registers, start=1)}
        maxima = PrefixMaxima(len(registers))
        order = sorted(((self.slack(reading), reading.wh, reading) for reading in worth), reverse=True)
        onward: dict[Reading, int] = {}
        passed = best_after_a_turn = 0
        for slack, wh, reading in order:
            while order[passed][0] - slack >= self.turn:
                best_after_a_turn = max(best_after_a_turn, onward[order[passed][2]])
                passed += 1
            onward[reading] = worth[reading] + max(maxima.up_to(places[wh]), best_after_a_turn)
            maxima.raise_to(places[wh], onward[reading])
        return onward
