import json

import pytest
from subtitle_recut_oracle import expected, sample

from evaluation.kit import run_chain

KEYS = ["frames", "recut", "lines", "subtitles"]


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


def test_timecodes_at_the_tenth_minute_and_past_an_hour(workspace):
    cues = [["00:10:00;00", "00:11:00;02", "Wait"], ["01:00:59;29", "01:01:01;00", "Go"]]
    given = {"cues": cues, "edit": [["00:00:00;00", "02:00:00;00"]], "width": 9}
    data = run_chain(workspace, as_file(given), 4).data(4)
    assert data["frames"]["cues"] == [[17_982, 19_782], [109_691, 109_720]]
    assert data["subtitles"] == [cue[:2] for cue in cues]
