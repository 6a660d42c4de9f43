import json

import pytest
from outage_inquiry_oracle import expected, sample

from evaluation.kit import run_chain

KEYS = [
    "records",
    "missing",
    "clocks",
    "messages",
    "offsets",
    "leeway",
    "timeline",
    "vectors",
    "overtaken",
    "races",
    "torn_reads",
    "chains",
    "cuts",
    "snapshots",
    "most_in_flight",
    "least_buffer",
    "split_brain",
    "restarts",
    "wasted_saves",
    "holds",
    "hazards",
    "requests",
    "own_time",
    "culprits",
    "percentiles",
    "worst_stretch",
    "bucket",
    "served",
    "misses",
    "notices",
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
    workspace.allow(20)
    return [run_on(workspace, as_file(sample(seed))) for seed in (1, 2)]


@pytest.mark.parametrize("key", KEYS)
def test_step_on_visible_and_hidden_inputs(visible, hidden, key):
    for run in [visible, *hidden]:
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


def logged(*texts):
    bodies = [f"{number}|{number}|{text}" for number, text in enumerate(texts, start=1)]
    return [f"{body}|{sum(body.encode()) % 256:02x}" for body in bodies]


def test_a_guarding_lock_or_a_message_removes_a_hazard(workspace):
    def nested(*orders):
        return [f"{verb} {lock}" for order in orders for verb in ("lock", "unlock") for lock in order]

    first = logged(*nested("ab", "gcd", "ef"), "send m")
    second = logged(*nested("bba", "gdc"), "recv m", *nested("fe"))
    data = run_chain(workspace, as_file({"logs": [first, second, logged("save")], "bounds": []}), 21).data(21)
    assert data["hazards"] == [["a", "b"]]
    assert data["leeway"] == [[0, None, None], [-3, 0, None], [None, None, 0]]
