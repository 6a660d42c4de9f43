"""Quarter-hours of real time, with what the local clock calls them."""

from datetime import date

import numpy as np
import pandas as pd

SLOT_SECONDS = 900
DAY_MINUTES = 24 * 60


class Slots:
    """The slots of a range of local dates.

    They are cut from a wider range in UTC, since a local midnight can be skipped or repeated.
    """

    def __init__(self, zone: str, first: date, last: date) -> None:
        margin = pd.Timedelta(days=2)
        instants = pd.date_range(
            pd.Timestamp(first) - margin, pd.Timestamp(last) + margin, freq="15min", tz="UTC", unit="s"
        ).tz_convert(zone)
        clock = instants.tz_localize(None)
        inside = (clock >= pd.Timestamp(first)) & (clock < pd.Timestamp(last) + pd.Timedelta(days=1))
        self.starts = instants[inside]
        self.clock = clock[inside]

    @property
    def seconds(self) -> np.ndarray:
        return self.starts.astype("int64").to_numpy()

    @property
    def minute_of_week(self) -> np.ndarray:
        return (self.clock.dayofweek * DAY_MINUTES + self.clock.hour * 60 + self.clock.minute).to_numpy()

    @property
    def months(self) -> pd.PeriodIndex:
        return self.clock.to_period("M")
