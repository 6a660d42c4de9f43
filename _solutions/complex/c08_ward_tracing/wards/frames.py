"""Between frames and plain values. Inside the package, a time is a count of minutes."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from wards.errors import RecordError

NAME, TIME, NUMBER = "str", "datetime64[us]", "int64"
EPOCH = pd.Timestamp(0, unit="s")
MINUTE = pd.Timedelta(minutes=1)

Columns = Mapping[str, str]


def minute_of(moment: pd.Timestamp) -> int:
    return (pd.Timestamp(moment) - EPOCH) // MINUTE


def read(frame: pd.DataFrame, columns: Columns, optional: Iterable[str] = ()) -> list[tuple[Any, ...]]:
    """The rows, with None for what is missing."""
    values = []
    for name, kind in columns.items():
        if name not in frame:
            raise RecordError(f"there is no column {name}")
        missing = frame[name].isna().to_numpy()
        if missing.any() and name not in optional:
            raise RecordError(f"a row has no {name}")
        if kind == TIME:
            column = pd.to_datetime(frame[name]).to_numpy().astype("datetime64[m]").astype(np.int64)
        else:
            column = frame[name].to_numpy(dtype=object)
        values.append([None if gap else value for value, gap in zip(column.tolist(), missing, strict=True)])
    return list(zip(*values, strict=True))


def write(rows: Iterable[tuple[Any, ...]], columns: Columns) -> pd.DataFrame:
    frame = pd.DataFrame(list(rows), columns=list(columns))
    for name, kind in columns.items():
        if kind == TIME:
            frame[name] = frame[name].to_numpy(dtype=np.int64).astype("datetime64[m]")
    return frame.astype(columns)
