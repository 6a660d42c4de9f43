"""Accounts, their meters and their reports."""

from datetime import date

import numpy as np
import pandas as pd

from metering.errors import BillingError
from metering.meters import Meter
from metering.readings import read_frame
from metering.slots import SLOT_SECONDS, Slots
from metering.tariff import Statement, Tariff, week_of_prices


class Biller:
    def __init__(self, zone: str) -> None:
        self._zone = zone
        self._meters: dict[str, Meter] = {}
        self._accounts: set[str] = set()

    def add_meter(
        self, meter: str, account: str, max_watts: int, export: bool = False, wraps_at: int | None = None
    ) -> None:
        if meter in self._meters:
            raise BillingError(f"{meter} is known already")
        if max_watts < 1:
            raise BillingError("a meter passes at least one watt")
        if wraps_at is not None and wraps_at < 1:
            raise BillingError("a register shows at least one value")
        self._meters[meter] = Meter({}, max_watts, export, wraps_at)
        self.hand_over(meter, account, date.min)

    def hand_over(self, meter: str, account: str, day: date) -> None:
        self._meter(meter).holders[day] = account
        self._accounts.add(account)

    def load(self, frame: pd.DataFrame) -> None:
        wraps = {name: meter.wraps_at for name, meter in self._meters.items()}
        checked = list(read_frame(frame, wraps))
        for meter, reading in checked:
            self._meters[meter].record(reading)

    def accepted(self, meter: str) -> pd.DataFrame:
        seconds, registers = self._meter(meter).accepted()
        return pd.DataFrame({"at": pd.to_datetime(seconds, unit="s", utc=True), "wh": registers})

    def audit(self, meter: str) -> pd.DataFrame:
        verdicts = self._meter(meter).verdicts()
        seconds, registers, _ = np.array(list(verdicts), dtype=np.int64).reshape(-1, 3).T
        table = pd.DataFrame({"at": pd.to_datetime(seconds, unit="s", utc=True), "wh": registers})
        return table.assign(verdict=pd.array(list(verdicts.values()), dtype="str"))

    def usage(self, account: str, first: date, last: date) -> pd.DataFrame:
        slots = self._slots(first, last)
        used, fed = self._energy(account, slots)
        return pd.DataFrame({"start": slots.starts, "used": used, "fed": fed})

    def bills(self, account: str, tariff: Tariff, first: str, last: str) -> pd.DataFrame:
        slots = self._slots(pd.Period(first, "M").start_time.date(), pd.Period(last, "M").end_time.date())
        used, fed = self._energy(account, slots)
        table = pd.DataFrame({"net": used - fed, "price": week_of_prices(tariff)[slots.minute_of_week]})
        statement = Statement(tariff)
        return pd.DataFrame(
            statement.bill(month, rows["net"].to_numpy(), rows["price"].to_numpy())
            for month, rows in table.groupby(slots.months)
        )

    def _meter(self, name: str) -> Meter:
        if name not in self._meters:
            raise BillingError(f"there is no meter {name}")
        return self._meters[name]

    def _slots(self, first: date, last: date) -> Slots:
        if first > last:
            raise BillingError("the period ends before it begins")
        return Slots(self._zone, first, last)

    def _energy(self, account: str, slots: Slots) -> tuple[np.ndarray, np.ndarray]:
        meters = [meter for meter in self._meters.values() if account in meter.holders.values()]
        if account not in self._accounts:
            raise BillingError(f"there is no account {account}")
        starts = slots.seconds
        used, fed = np.zeros_like(starts), np.zeros_like(starts)
        for meter in meters:
            total = fed if meter.export else used
            counted = meter.count_at(starts + SLOT_SECONDS) - meter.count_at(starts)
            total += counted * meter.held_by(account, slots.clock)
        return used, fed
