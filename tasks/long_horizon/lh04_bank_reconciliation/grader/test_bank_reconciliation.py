import json
from pathlib import Path

import pytest
from bank_reconciliation_oracle import SEASONS, expected, sample, season

from evaluation.kit import run_chain

KEYS = ["lines", "ledger", "standing", "matches", "batches", "cleared", "interest", "cushion"]
BATCHES = json.loads((Path(__file__).parents[1] / "expected" / "batches.json").read_text())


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
    return [run_on(workspace, as_file(sample(seed))) for seed in (1, 2, 7)]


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


def step_alone(workspace, key, before):
    step = KEYS.index(key) + 1
    source = workspace.write("before.json", as_file(before, step - 1))
    assert workspace.run("--step", step, "--in", source, "--out", "after.json").returncode == 0
    return workspace.read_json("after.json")["data"][key]


def assert_batches(workspace, family):
    for arguments, answer in zip(SEASONS[family], BATCHES[family], strict=True):
        assert step_alone(workspace, "batches", season(*arguments)) == answer


def test_credits_that_compete_for_invoices(workspace):
    assert_batches(workspace, "competing")


def test_batches_in_a_busy_season(workspace):
    assert_batches(workspace, "busy")


def test_one_more_pair_outweighs_any_number_of_days(workspace):
    given = {
        "opening": 0,
        "exports": [[f"{14 * n};SUBS;5.00;{5 * n}.00" for n in (1, 2, 3)]],
        "invoices": [[0, 500], [14, 500], [28, 500]],
        "holidays": [],
        "budget": 0,
    }
    assert run_chain(workspace, as_file(given), 4).data(4)["matches"] == [0, 1, 2]
