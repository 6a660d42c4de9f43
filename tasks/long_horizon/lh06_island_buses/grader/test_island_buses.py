import json

import pytest
from island_buses_oracle import expected, sample

from evaluation.kit import run_chain

KEYS = [
    "running",
    "offsets",
    "trips",
    "walks",
    "longest_gaps",
    "earliest",
    "leave_by",
    "least_walking",
    "cheapest",
    "worst_case",
    "fleet",
    "inspections",
]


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
    return [run_on(workspace, as_file(sample(seed))) for seed in (2, 6, 13)]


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


def test_a_short_walk_does_not_shorten_a_change(workspace):
    given = sample(0, small=True) | {"change": 4, "paths": [[1, 2, 1]], "queries": [[0, 3, 0]]}
    given["routes"] = [
        {"calendar": 0, "fare": 100, "calls": [[0, 0, 0], [1, 500, 10]], "departures": [[0, 1, 1]]},
        {"calendar": 0, "fare": 100, "calls": [[2, 0, 0], [3, 500, 10]], "departures": [[13, 16, 1]]},
    ]
    assert run_chain(workspace, as_file(given), 6).data(6)["earliest"] == [[24, 2]]


def test_paying_for_a_free_ride_can_be_cheaper(workspace):
    given = sample(0, small=True) | {"paths": [], "queries": [[0, 4, 0]]}
    given["routes"] = [
        {
            "calendar": 0,
            "fare": fare,
            "calls": [[stop, 0, 0], [stop + 1, 500, 5]],
            "departures": [[start, 60, 60]],
        }
        for stop, (start, fare) in enumerate([(0, 240), (25, 240), (35, 100), (55, 150)])
    ]
    assert run_chain(workspace, as_file(given), 9).data(9)["cheapest"] == [480]
