"""NumPy and pandas values on the wire. Neither library is imported until such a value crosses.

Both libraries coerce what they are given, and would spell out a range of a billion that took ten bytes to
send. So a builder passes a field on only if it has the type that `form_of` gives it.
"""

import datetime
import importlib
import re
import sys
from collections.abc import Callable
from typing import Any

Form = tuple[Any, ...]  # a tag, then its fields

# No object or structured type is ever built from raw bytes.
_RAW_DTYPE = re.compile(r"[<>|][biufcSU]\d+|[<>][mM]8(\[\w+\])?")
_EXTENSION_DTYPE = re.compile(r"U?Int\d+|Float\d+|boolean|string|str|interval|period\[[\w-]{1,40}\]")
_FREQUENCY = re.compile(r"[\w-]{1,40}")


def form_of(value: Any) -> Form | None:
    if (numpy := sys.modules.get("numpy")) and isinstance(value, numpy.ndarray | numpy.generic):
        return _numpy_form(numpy, value)
    pandas = sys.modules.get("pandas")
    return _pandas_form(pandas, value) if pandas else None


def _numpy_form(numpy: Any, value: Any) -> Form:
    if isinstance(value, numpy.generic):
        if value.dtype.kind in "mM":
            return "scalar", numpy.asarray(value)
        return "same", float(value) if value.dtype.kind == "f" else value.item()
    if _RAW_DTYPE.fullmatch(value.dtype.str):
        return "array", value.dtype.str, list(value.shape), value.tobytes()
    return "objects", list(value.shape), numpy.asarray(value).ravel().tolist()


def _pandas_form(pandas: Any, value: Any) -> Form | None:
    if value is pandas.NaT or value is pandas.NA:
        return "missing", value is pandas.NaT
    if isinstance(value, pandas.DataFrame):
        return "frame", value.index, value.columns, [_values_of(column) for _, column in value.items()]
    if isinstance(value, pandas.Series):
        return "series", _values_of(value), value.index, value.name
    if isinstance(value, pandas.RangeIndex):
        return "range_index", value.start, value.stop, value.step, value.name
    if isinstance(value, pandas.MultiIndex):
        return "multi_index", [_spelt_out(value.get_level_values(level)) for level in range(value.nlevels)]
    if isinstance(value, pandas.Index):
        frequency = None if isinstance(value, pandas.PeriodIndex) else getattr(value, "freqstr", None)
        return "index", _values_of(value), value.name, frequency
    if isinstance(value, pandas.Categorical):
        return "categorical", value.codes, _spelt_out(value.categories), value.ordered
    if isinstance(value, pandas.Period):
        return "period", value.ordinal, value.freqstr
    if isinstance(value, pandas.Interval):
        return "interval", value.left, value.right, value.closed
    if isinstance(value, pandas.api.extensions.ExtensionArray):
        return _extension_form(pandas, value)
    return None


def _extension_form(pandas: Any, value: Any) -> Form:
    if isinstance(value.dtype, pandas.DatetimeTZDtype):
        return "zoned", value.tz_convert(None).to_numpy(), value.tz
    dtype = "interval" if isinstance(value.dtype, pandas.IntervalDtype) else str(value.dtype)
    if _EXTENSION_DTYPE.fullmatch(dtype):
        return "extension", dtype, list(value)
    return "same", value.to_numpy()


def _spelt_out(index: Any) -> Any:
    pandas = _pandas()
    return pandas.Index(index.to_numpy(), name=index.name) if isinstance(index, pandas.RangeIndex) else index


def _values_of(column: Any) -> Any:
    return column.to_numpy() if isinstance(column.dtype, _numpy().dtype) else column.array


def _numpy() -> Any:
    return importlib.import_module("numpy")


def _pandas() -> Any:
    return importlib.import_module("pandas")


def _allowed(name: str, pattern: re.Pattern[str]) -> str:
    if not pattern.fullmatch(name):
        raise ValueError(f"the type {name} cannot cross")
    return name


def only(kind: Any, value: Any) -> Any:
    if not isinstance(value, kind):
        raise TypeError(f"a {type(value).__name__} is out of place")
    return value


def _each(kind: Any, values: Any) -> list[Any]:
    return [only(kind, value) for value in only(list, values)]


def _column(values: Any) -> Any:
    # pandas would call methods on anything else, and so let a handle answer for itself.
    if not isinstance(values, _numpy().ndarray | _pandas().api.extensions.ExtensionArray):
        raise TypeError("a column must be an array")
    return values


def _labels(index: Any) -> Any:
    if isinstance(index, _pandas().RangeIndex):
        raise TypeError("these labels must be spelt out")
    return only(_pandas().Index, index)


def _array(dtype: str, shape: list[int], content: bytes) -> Any:
    flat = _numpy().frombuffer(bytearray(only(bytes, content)), _allowed(dtype, _RAW_DTYPE))
    return flat.reshape(_each(int, shape))


def _objects(shape: list[int], items: list[Any]) -> Any:
    return _numpy().fromiter(only(list, items), object, len(items)).reshape(_each(int, shape))


def _series(values: Any, index: Any = None, name: Any = None) -> Any:
    if index is not None and len(only(_pandas().Index, index)) != len(_column(values)):
        raise ValueError("a column must be as long as its index")
    return _pandas().Series(values, index=index, name=name, dtype=_column(values).dtype)


def _frame(index: Any, labels: Any, columns: list[Any]) -> Any:
    pandas = _pandas()
    rows = pandas.RangeIndex(len(only(pandas.Index, index)))
    content = {number: _series(column, rows) for number, column in enumerate(only(list, columns))}
    frame = pandas.DataFrame(content, index=rows)
    return frame.set_axis(index, axis=0).set_axis(only(pandas.Index, labels), axis=1)


def _index(values: Any, name: Any, frequency: str | None) -> Any:
    index = _pandas().Index(values, name=name, dtype=_column(values).dtype)
    return index if frequency is None else type(index)(index, freq=_allowed(frequency, _FREQUENCY))


def _categorical(codes: Any, names: Any, ordered: bool) -> Any:
    return _pandas().Categorical.from_codes(_column(codes), _labels(names), only(bool, ordered))


def _period(ordinal: int, frequency: str) -> Any:
    return _pandas().Period(ordinal=only(int, ordinal), freq=_allowed(frequency, _FREQUENCY))


def _zoned(moments: Any, zone: datetime.tzinfo) -> Any:
    if _column(moments).dtype.kind != "M":
        raise TypeError("only moments have a zone")
    return _pandas().DatetimeIndex(moments, tz="UTC").tz_convert(only(datetime.tzinfo, zone)).array


def _extension(dtype: str, items: list[Any]) -> Any:
    pandas = _pandas()
    present = (
        (str,)
        if _allowed(dtype, _EXTENSION_DTYPE).startswith("str")
        else (int, pandas.Period, pandas.Interval)
    )
    return pandas.array(_each((*present, float, type(pandas.NA), type(pandas.NaT)), items), dtype)


BUILDERS: dict[str, Callable[..., Any]] = {
    "same": lambda value: value,
    "scalar": lambda array: only(_numpy().ndarray, array)[()],
    "array": _array,
    "objects": _objects,
    "missing": lambda is_time: _pandas().NaT if only(bool, is_time) else _pandas().NA,
    "frame": _frame,
    "series": _series,
    "index": _index,
    "range_index": lambda start, stop, step, name: _pandas().RangeIndex(range(start, stop, step), name=name),
    "multi_index": lambda levels: _pandas().MultiIndex.from_arrays([*map(_labels, only(list, levels))]),
    "categorical": _categorical,
    "period": _period,
    "interval": lambda left, right, closed: _pandas().Interval(left, right, only(str, closed)),
    "zoned": _zoned,
    "extension": _extension,
}
