"""A message from a solution is decoded or is a WireError. Being short, it takes little time and memory."""

import datetime
import functools
import warnings
from collections import deque
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import msgpack
import numpy as np
import pandas as pd

from evaluation.kit.handles import Remote
from evaluation.kit.wire import codec
from evaluation.kit.wire.channel import WireError
from evaluation.limits import Limits
from tests.support.fuzzing.mutation import damaged_bytes, damaged_tree


def _tree(value):
    """As it travels, with its tags left unbuilt."""
    return msgpack.unpackb(codec.encode(value), strict_map_key=False)


@functools.cache
def _valid():
    days = pd.date_range("2026-01-01", periods=2, tz="UTC")
    values = [
        *({1: (2, "a")}, {1.5}, frozenset({b"a"}), deque([None]), 2**70, 1j, range(3), slice(1), int),
        *(Decimal("1.5"), Fraction(1, 3), Path("a"), datetime.timedelta(1), datetime.UTC),
        datetime.datetime(2026, 1, 1, tzinfo=ZoneInfo("Europe/Berlin")),
        *(np.eye(2), np.array(["a"]), np.array([None, 1]), np.datetime64("2026-01-01"), np.int8(1)),
        *(pd.Series([1, 2], name="n"), pd.DataFrame({"a": [1, 2], "b": ["x", "y"]}), days, pd.NaT),
        *(pd.MultiIndex.from_tuples([(1, "a"), (2, "b")]), pd.Categorical(["a", "b"]), pd.cut([1, 2], 2)),
        *(pd.period_range("2026-01", periods=2, freq="M"), pd.array([1, None]), pd.Series([1, 2], days)),
    ]
    error = codec.tagged("class", 0, "builtins", "OSError", [])
    raised = codec.tagged("error", 1, error, [2], "text", {"errno": 2}, None, "solution.py:1")
    return [*map(_tree, values), raised, codec.tagged("mine", 0)]


@functools.cache
def _oddities():
    """With the valid values, some that are short to send and vast to spell out."""
    vast = [range(10**8), range(10**30), Decimal("1e99999999"), pd.RangeIndex(10**8), [range(10**8)], 10**9]
    return [*_valid(), *map(_tree, vast * 4), "<U99999999", "|O", "99999999D", "period[99999999D]"]


def case(random):
    tree = damaged_tree(random, random.choice(_valid()), _oddities())
    payload = msgpack.packb(["return", tree], default=_as_tagged, unicode_errors="surrogatepass")
    payload = damaged_bytes(random, payload) if random.random() < 0.2 else payload
    with warnings.catch_warnings(action="ignore"):
        try:
            Remote(SimpleNamespace(receive=lambda: payload), 0, None, Limits()).receive()
        except WireError as refusal:
            assert "MemoryError" not in str(refusal), refusal
            return False
    return True


def _as_tagged(number):
    return codec.tagged("int", hex(number))
