"""A meter, and its register at any moment."""

from dataclasses import dataclass, field
from datetime import date

import numpy as np
import pandas as pd

from metering.readings import Reading, Sieve


@dataclass
class Meter:
    holders: dict[date, str]
    max_watts: int
    export: bool
    wraps_at: int | None
    _readings: dict[int, Reading] = field(default_factory=dict)
    _accepted: list[Reading] | None = None

    def record(self, reading: Reading) -> None:
        if reading.wh is None:
            self._readings.pop(reading.second, None)
        else:
            self._readings[reading.second] = reading
        self._accepted = None

    def accepted(self) -> tuple[np.ndarray, np.ndarray]:
        """The seconds and registers of the accepted readings."""
        if self._accepted is None:
            self._accepted = Sieve(self.max_watts, self.wraps_at).select(list(self._readings.values()))
        seconds, registers, _ = np.array(self._accepted, dtype=np.int64).reshape(-1, 3).T
        return seconds, registers

    def verdicts(self) -> dict[Reading, str]:
        return Sieve(self.max_watts, self.wraps_at).verdicts(list(self._readings.values()))

    def held_by(self, account: str, clock: pd.DatetimeIndex) -> np.ndarray:
        """Whether the account has the meter at each local time."""
        days = sorted(self.holders)
        latest = (
            np.searchsorted(np.array(days, "datetime64[D]"), clock.to_numpy("datetime64[D]"), side="right")
            - 1
        )
        return np.array([self.holders[day] == account for day in days])[latest]

    def count_at(self, moments: np.ndarray) -> np.ndarray:
        seconds, registers = self.accepted()
        if len(seconds) < 2:
            return np.full_like(moments, registers.sum())
        if self.wraps_at:
            registers = np.append(0, np.diff(registers) % self.wraps_at).cumsum()
        moments = moments.clip(seconds[0], seconds[-1])
        before = np.searchsorted(seconds[:-1], moments, side="right") - 1
        span, elapsed = np.diff(seconds)[before], moments - seconds[before]
        # Dividing first keeps the products within 64 bits.
        whole, rest = np.divmod(np.diff(registers)[before], span)
        return registers[before] + whole * elapsed + rest * elapsed // span
