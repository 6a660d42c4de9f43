"""The first cases of benchmarks/fuzz.py, and what longer runs of it have found."""

import json
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.events import Event
from evaluation.agents.validation import validate
from evaluation.errors import InputError
from evaluation.kit.wire.channel import WireError
from evaluation.kit.wire.codec import decode, encode, tagged
from tests.support.fuzzing import TARGETS, run_case

# Not really vast, so that a decoder which spells it out fails the test and not the machine.
VAST = range(1000)


@pytest.mark.parametrize("target", TARGETS)
def test_damaged_input_is_taken_or_refused_and_nothing_else(target):
    assert {run_case(target, number) for number in range(300)} == {True, False}


@pytest.mark.parametrize(
    "form",
    [
        ("scalar", VAST),
        ("array", "|u1", [1000], 1000),
        ("objects", [1000], VAST),
        ("series", np.zeros(1000), VAST, None),
        ("frame", pd.RangeIndex(1000), pd.Index(["a"]), [np.zeros(1)]),
        ("multi_index", [pd.RangeIndex(1000)]),
        ("categorical", np.zeros(1, int), pd.RangeIndex(1000), False),
        ("range_index", 0, Decimal("1e3"), 1, None),
        ("extension", "Int64", VAST),
        ("extension", "str", [VAST, "a"]),
        ("period", 1, " " * 1000 + "M"),
    ],
    ids=lambda form: form[0],
)
def test_the_wire_spells_out_nothing_for_a_solution(form):
    with pytest.raises(WireError):
        decode(encode(tagged(*form)))


def test_labels_that_are_a_range_still_cross():
    levels = pd.MultiIndex.from_arrays([pd.RangeIndex(3, name="n"), ["a", "b", "c"]])
    pd.testing.assert_index_equal(decode(encode(levels)), levels)
    assert list(decode(encode(pd.Categorical.from_codes([1, 0], pd.RangeIndex(2))))) == [1, 0]


def test_a_line_with_a_deep_or_infinite_value_keeps_the_rest():
    event = Event.parse(f'{{"input": {"[" * 400}{"]" * 400}, "size": 1e999, "tokens": 7}}')
    assert event["tokens"].count == 7
    assert json.dumps(event.value, allow_nan=False).count("[") < 100


@pytest.mark.parametrize(
    "field",
    [
        {"instructions": "a\0"},
        {"workspace_files": {"a.md": "\0"}},
        {"options": ["--model", "\udc80"]},
        {"home_files": {"x/" * 3000 + "a": ""}},
    ],
)
def test_a_configuration_that_cannot_be_stored_or_laid_out_is_refused(field):
    with pytest.raises(InputError, match=f"^{next(iter(field))}: "):
        validate(AgentConfiguration(name="a", adapter="codex", **field))
