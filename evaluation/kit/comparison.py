"""Tolerant comparison of nested data."""

import math
import reprlib
import sys
from typing import Any


def assert_close(actual: Any, expected: Any, *, rel: float = 1e-6, abs: float = 1e-9) -> None:
    """Where `expected` has a float, any number near it will do; all else must be equal.

    NaN equals NaN, a bool is no number, and lists, tuples and arrays stand for each other. Frames and Series
    must agree in labels and order, not in dtypes.
    """
    __tracebackhide__ = True
    _compare(actual, expected, rel, abs, "the value")


def _compare(actual: Any, expected: Any, rel: float, margin: float, where: str) -> None:
    actual, expected = _plain(actual), _plain(expected)
    if isinstance(expected, dict) and type(actual) is dict:
        if actual.keys() != expected.keys():
            missing, extra = list(expected.keys() - actual.keys()), list(actual.keys() - expected.keys())
            raise AssertionError(f"{where} lacks the keys {missing} and has the extra keys {extra}")
        for key, value in expected.items():
            _compare(actual[key], value, rel, margin, f"{where}[{key!r}]")
    elif isinstance(expected, list) and type(actual) is list:
        if len(actual) != len(expected):
            raise AssertionError(f"{where} has {len(actual)} items, not {len(expected)}")
        for index, pair in enumerate(zip(actual, expected, strict=True)):
            _compare(*pair, rel, margin, f"{where}[{index}]")
    elif _is_table(expected):
        if type(actual) is not type(expected):
            raise AssertionError(f"{where} is a {type(actual).__name__}, not a {type(expected).__name__}")
        for part, value in _parts_of(expected).items():
            _compare(_parts_of(actual)[part], value, rel, margin, f"{where}.{part}")
    elif not _agrees(actual, expected, rel, margin):
        raise AssertionError(f"{where} is {reprlib.repr(actual)}, not {reprlib.repr(expected)}")


def _agrees(actual: Any, expected: Any, rel: float, margin: float) -> bool:
    if isinstance(actual, bool) != isinstance(expected, bool):
        return False
    if isinstance(expected, float) and isinstance(actual, int | float):
        both_nan = math.isnan(expected) and math.isnan(actual)
        return both_nan or math.isclose(actual, expected, rel_tol=rel, abs_tol=margin)
    return (actual == expected) is True


def _plain(value: Any) -> Any:
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, numpy.ndarray | numpy.generic):
        return value.tolist()
    return list(value) if isinstance(value, tuple) else value


def _is_table(value: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame | pandas.Series)


def _parts_of(table: Any) -> dict[str, Any]:
    labels = dict(zip(("index", "columns"), (axis.tolist() for axis in table.axes), strict=False))
    return {**labels, "values": table.astype(object).where(table.notna(), None).to_numpy()}
