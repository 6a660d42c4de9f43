import json

import pytest
from meter_readings_oracle import expected, sample

from evaluation.kit import run_chain

KEYS = ["totals", "months"]


def as_file(data, step=0):
    return json.dumps({"step": step, "data": data}).encode()


def run_on(workspace, content):
    """The solution's chain, and the data that it should end with."""
    given = json.loads(content)["data"]
    return run_chain(workspace, content, len(KEYS)), json.loads(json.dumps(given | expected(given)))


def assert_step(run, key):
    chain, answers = run
    assert chain.data(KEYS.index(key) + 1)[key] == answers[key]


@pytest.fixture(scope="module")
def visible(workspace):
    return run_on(workspace, workspace.read_bytes("data/input.json"))


@pytest.fixture(scope="module")
def hidden(workspace):
    workspace.allow(30)
    return [run_on(workspace, as_file(sample(seed))) for seed in (1, 2, 3)]


@pytest.mark.parametrize("key", KEYS)
def test_step_on_the_visible_input(visible, key):
    assert_step(visible, key)


@pytest.mark.parametrize("key", KEYS)
def test_step_on_hidden_inputs(hidden, key):
    for run in hidden:
        assert_step(run, key)


def test_each_step_adds_one_key_and_changes_no_other(visible):
    chain, answers = visible
    for step in range(1, len(KEYS) + 1):
        assert chain.data(step) == {key: answers[key] for key in answers if key not in KEYS[step:]}


def test_the_last_step_needs_only_the_file_that_it_is_given(workspace):
    given = sample(40, small=True)
    answers = json.loads(json.dumps(given | expected(given)))
    before = {key: answers[key] for key in answers if key != KEYS[-1]}
    source = workspace.write("before.json", as_file(before, len(KEYS) - 1))
    assert workspace.run("--step", len(KEYS), "--in", source, "--out", "after.json").returncode == 0
    assert workspace.read_json("after.json")["data"] == answers


def billed(workspace, *entries):
    """The last data for a three-digit meter fitted on 31 January at 990."""
    log = [{"day": "2024-01-31", "kind": "fit", "dial": 990, "digits": 3}]
    log += [{"day": f"2024-{day}", "kind": kind, "dial": dial} for day, kind, dial in entries]
    return run_chain(workspace, as_file({"accounts": {"A": log}}), 2).data(2)


def test_a_reading_overrules_earlier_estimates(workspace):
    data = billed(workspace, ("02-05", "estimate", 400), ("02-09", "read", 15))
    assert data["totals"] == {"A": [["2024-01-31", 0], ["2024-02-09", 25]]}


def test_an_estimate_that_is_too_low_is_no_base_for_the_next(workspace):
    data = billed(workspace, ("02-05", "estimate", 490), ("02-09", "estimate", 489))
    assert data["totals"] == {"A": [["2024-01-31", 0], ["2024-02-09", 499]]}


def test_a_half_goes_to_the_even_total(workspace):
    assert billed(workspace, ("02-02", "read", 995))["months"] == {"A": {"2024-01": 2, "2024-02": 3}}


def test_a_reading_on_the_first_opens_no_month(workspace):
    assert billed(workspace, ("03-01", "read", 990))["months"] == {"A": {"2024-01": 0, "2024-02": 0}}
