"""Prices, and the charges of successive months."""

from collections import deque
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from metering.slots import DAY_MINUTES

WEEK_MINUTES = 7 * DAY_MINUTES
CREDIT_MONTHS = 3
RATCHET_MONTHS = 3
RATCHET_PERCENT = 80
TENTHS_PER_CENT = 10
KILO = 1000

Tariff = Mapping[str, Any]


def week_of_prices(tariff: Tariff) -> np.ndarray:
    """The price at each minute of the clock, from Monday 00:00."""
    prices = np.full(WEEK_MINUTES, tariff["price"], dtype=np.int64)
    for band in reversed(tariff["bands"]):
        start = _minutes(band["from"])
        length = (_minutes(band["to"]) - start) % DAY_MINUTES or DAY_MINUTES
        for day in band["days"]:
            prices[(day * DAY_MINUTES + start + np.arange(length)) % WEEK_MINUTES] = band["price"]
    return prices


def _minutes(clock: str) -> int:
    hours, minutes = clock.split(":")
    return int(hours) * 60 + int(minutes)


def _cents(tenths: int, divisor: int = 1) -> int:
    divisor *= TENTHS_PER_CENT
    return (2 * tenths + divisor) // (2 * divisor)


class CreditBank:
    """Energy fed back, by month, oldest first."""

    def __init__(self) -> None:
        self._credits = deque([0] * (CREDIT_MONTHS - 1))

    def settle(self, banked: int, bought: int) -> tuple[int, int]:
        """Pass a month, and return what was offset and what expired."""
        self._credits.append(banked)
        offset = 0
        for place in range(CREDIT_MONTHS):
            spent = min(self._credits[place], bought - offset)
            self._credits[place] -= spent
            offset += spent
        return offset, self._credits.popleft()


class Statement:
    """Bills one month after another, carrying credit and peaks along."""

    def __init__(self, tariff: Tariff) -> None:
        self._tariff = tariff
        self._bank = CreditBank()
        self._peaks: deque[int] = deque(maxlen=RATCHET_MONTHS)

    def bill(self, month: pd.Period, net: np.ndarray, prices: np.ndarray) -> dict[str, Any]:
        purchases = net.clip(min=0)
        bought, banked = int(purchases.sum()), int((purchases - net).sum())
        offset, expired = self._bank.settle(banked, bought)
        peak = int(np.convolve(purchases, np.ones(4, dtype=np.int64), mode="valid").max())
        charges = {
            "energy": self._energy(purchases, prices, offset),
            "demand": self._demand(peak),
            "standing": _cents(self._tariff["daily"] * month.days_in_month),
        }
        figures = {"bought": bought, "banked": banked, "offset": offset, "expired": expired, "peak": peak}
        return {"month": str(month), **figures, **charges, "total": sum(charges.values())}

    def _energy(self, purchases: np.ndarray, prices: np.ndarray, offset: int) -> int:
        above = (purchases.cumsum() - self._tariff["allowance"]).clip(0, purchases)
        amounts = pd.Series(np.concatenate([purchases - above, above]))
        by_price = amounts.groupby(np.concatenate([prices, prices + self._tariff["surcharge"]])).sum()
        cost = 0
        for price, wh in by_price.iloc[::-1].items():
            cancelled = min(offset, int(wh))
            offset -= cancelled
            cost += int(price) * (int(wh) - cancelled)
        return _cents(cost, KILO)

    def _demand(self, peak: int) -> int:
        hundredths = max(100 * peak, RATCHET_PERCENT * max(self._peaks, default=0))
        self._peaks.append(peak)
        return _cents(hundredths * self._tariff["demand"], 100 * KILO)
