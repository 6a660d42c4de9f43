import collections
import contextlib
import datetime
import enum
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.kit.wire.channel import WireError
from evaluation.kit.wire.codec import decode, encode, is_deeper_than, tagged

HASHABLE = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.integers(min_value=2**64)
    | st.floats(allow_nan=False)
    | st.complex_numbers(allow_nan=False)
    | st.text(st.characters())
    | st.binary()
    | st.decimals(allow_nan=False)
    | st.fractions()
    | st.dates()
    | st.times()
    | st.datetimes()
    | st.timedeltas(),
    lambda inner: st.lists(inner, max_size=3).map(tuple),
    max_leaves=5,
)
DATA = st.recursive(
    HASHABLE, lambda inner: st.lists(inner) | st.dictionaries(HASHABLE, inner, max_size=3), max_leaves=10
)


def crossed(value):
    return decode(encode(value))


@given(DATA)
def test_data_arrives_with_its_value_and_exact_types(value):
    assert repr(crossed(value)) == repr(value)


@pytest.mark.parametrize(
    "value",
    [
        {1, (2, 3)},
        frozenset({"a"}),
        collections.deque([1, [2]]),
        range(2, 9, 3),
        slice(1, None, 2),
        Path("a/b"),
        datetime.datetime(2026, 10, 25, 2, 30, fold=1, tzinfo=ZoneInfo("Europe/Berlin")),
        datetime.datetime(2026, 1, 1, tzinfo=datetime.timezone(datetime.timedelta(hours=-3))),
        "\udc80",
        int,
    ],
    ids=ascii,
)
def test_rarer_data_arrives_too(value):
    assert repr(crossed(value)) == repr(value)


@pytest.mark.parametrize("value", [7, 1.5, "a", b"a", [1], (1,), {1: 2}, {1}, Decimal(1), Fraction(1, 3)])
def test_a_subclass_arrives_as_its_base(value):
    class AlwaysEqual(type(value)):
        def __eq__(self, other):
            return True

    arrived = crossed(AlwaysEqual(value))
    assert type(arrived) is type(value)
    assert arrived == value


def test_library_subclasses_and_scalars_arrive_as_built_in_types():
    point = collections.namedtuple("Point", "x y")(1, 2)
    level = enum.IntEnum("Level", "LOW")
    sent = [
        point,
        level.LOW,
        collections.Counter("aa"),
        np.float32(0.5),
        np.int8(3),
        np.True_,
        pd.Timestamp(0),
    ]
    assert repr(crossed(sent)) == repr([(1, 2), 1, {"a": 2}, 0.5, 3, True, datetime.datetime(1970, 1, 1)])


@pytest.mark.parametrize(
    "array",
    [
        np.arange(6).reshape(2, 3).T,
        np.array([1.5, np.nan], dtype=">f4"),
        np.array(["a", "bé"]),
        np.array(["2026-01-01"], dtype="M8[D]"),
        np.array([None, "a", 1], dtype=object),
        np.zeros((0, 2)),
        np.array(3),
    ],
    ids=lambda array: f"{array.dtype}{array.shape}",
)
def test_an_array_keeps_its_type_and_shape(array):
    np.testing.assert_array_equal(crossed(array), array, strict=True)


FRAME = pd.DataFrame(
    {
        "count": [1, 2],
        "text": ["a", None],
        "mixed": pd.Series(["a", "b"], dtype=object),
        "nullable": pd.array([1, None], "Int64"),
        "kind": pd.Categorical(["lo", None], ["lo", "hi"], ordered=True),
        "band": pd.cut([1, 5], [0, 3, 6]),
        "naive": pd.to_datetime(["2026-01-01", None]),
        "zoned": pd.date_range("2026-03-28", periods=2, tz="Europe/Oslo"),
        "month": pd.period_range("2026-01", periods=2, freq="M"),
        "span": pd.to_timedelta([1, 2], unit="h"),
    }
)


@pytest.mark.parametrize(
    "frame",
    [
        FRAME,
        FRAME.iloc[:0],
        FRAME[[]],
        FRAME[["count", "count"]],
        FRAME.set_index(["count", "mixed"]),
        FRAME.set_index("month"),
        FRAME.set_axis(pd.date_range("2026-01-01", periods=2, name="day")),
        FRAME.groupby("text").agg({"count": ["sum", "max"]}),
    ],
)
def test_a_frame_keeps_its_labels_and_dtypes(frame):
    pd.testing.assert_frame_equal(crossed(frame), frame)


@pytest.mark.parametrize("column", FRAME)
def test_a_series_keeps_its_name_and_dtype(column):
    series = FRAME.set_axis([5, 5])[column]
    pd.testing.assert_series_equal(crossed(series), series)


@pytest.mark.parametrize(
    "forged",
    [
        tagged("array", "|O", [1], b"\1" * 8),
        tagged("array", "|V8", [1], b"\1" * 8),
        tagged("extension", "Sparse[int]", [1]),
        tagged("type", "type"),
        tagged("zone", "../../etc/passwd"),
        tagged("eval", "1"),
    ],
)
def test_nothing_outside_the_closed_set_is_built(forged):
    with pytest.raises(WireError):
        crossed(forged)


@given(DATA, st.data())
def test_damaged_bytes_give_a_value_or_a_wire_error(value, data):
    payload = bytearray(encode(value))
    payload[data.draw(st.integers(0, len(payload) - 1))] = data.draw(st.integers(0, 255))
    with contextlib.suppress(WireError):
        decode(payload)
    with pytest.raises(WireError):
        decode(encode(value)[:-1])


def test_depth_counts_containers_and_their_keys():
    value = [{((),): 1}]
    assert [is_deeper_than(value, levels) for levels in (3, 4)] == [True, False]
