"""The records of one hospital, and the reports on them."""

from collections.abc import Mapping

import pandas as pd

from wards import occupancy
from wards.errors import RecordError
from wards.frames import NAME, NUMBER, TIME, minute_of, read, write
from wards.outbreak import Disease, Outbreak
from wards.timeline import Stay, resolve

SPANS = {"patient": NAME, "room": NAME, "start": TIME, "end": TIME}
CENSUS = {"room": NAME, "day": TIME, "peak": NUMBER, "minutes": NUMBER}
CONTACTS = {"first": NAME, "second": NAME, "minutes": NUMBER, "longest": NUMBER}
INFECTIONS = {"patient": NAME, "infected": TIME, "source": NAME, "generation": NUMBER}


class Hospital:
    def __init__(self, stays: pd.DataFrame, cleanings: pd.DataFrame, now: pd.Timestamp) -> None:
        rows = [Stay(*row) for row in read(stays, SPANS | {"entered": TIME}, optional=("room", "end"))]
        self._now = minute_of(now)
        self._patients = {stay.patient for stay in rows}
        self._spans = resolve(rows, self._now)
        self._cleanings = read(cleanings, {"room": NAME, "at": TIME})

    def timeline(self) -> pd.DataFrame:
        return write(self._spans, SPANS)

    def census(self) -> pd.DataFrame:
        return write(occupancy.census(self._spans), CENSUS)

    def contacts(self) -> pd.DataFrame:
        return write(occupancy.contacts(self._spans), CONTACTS)

    def trace(
        self,
        cases: Mapping[str, pd.Timestamp],
        *,
        latent: int,
        infectious: int,
        linger: int,
        window: int,
        dose: int,
        immune: int | None = None,
    ) -> pd.DataFrame:
        if strangers := cases.keys() - self._patients:
            raise RecordError(f"there is no patient {min(strangers)}")
        outbreak = Outbreak(
            Disease(latent, infectious, linger, window, dose, immune), self._spans, self._cleanings
        )
        known = {patient: minute_of(moment) for patient, moment in cases.items()}
        return write(outbreak.run(known, self._now), INFECTIONS)
