import json

import pytest
from tiny_assembler_oracle import assembled, expected, sample, tangle

from evaluation.kit import run_chain

KEYS = [
    "constants",
    "expanded",
    "program",
    "threaded",
    "values",
    "pruned",
    "addresses",
    "image",
    "packed",
    "inputs",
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
    workspace.allow(40)
    return [run_on(workspace, as_file(sample(seed))) for seed in (1, 2, 4, 27)]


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


def chain_for(workspace, lines, steps):
    return run_chain(workspace, as_file({"source": lines, "wanted": []}), steps)


def test_a_short_jump_reaches_15_forward_and_16_back(workspace):
    lines = []
    for gap in (15, 16):
        lines += ["in", "jz 1f", *["in"] * gap, "1:", *["in"] * gap, "jnz 1b"]
    for source in ([*lines, "halt"], ["in", "in", "in", *lines, "halt"]):
        assert chain_for(workspace, source, 8).data(8)["image"] == assembled(source)["image"]


def test_a_jump_into_an_endless_loop_keeps_its_target(workspace):
    data = chain_for(workspace, ["in", "jz 1f", "1: jmp 2f", "2: jnz 2b", "jmp 2b", "halt"], 4).data(4)
    assert data["threaded"] == [["in", None], ["jz", 2], ["jmp", 3], ["jnz", 3], ["jmp", 3], ["halt", None]]


def test_packing_copies_from_the_first_byte_and_from_255_back_but_no_further(workspace):
    for distance in (255, 256):
        source = ["set 9", "add 8", *["out"] * (distance - 4), "set 9", "add 8", "halt"]
        answer = expected({"source": source, "wanted": []})["packed"]
        assert chain_for(workspace, source, 9).data(9)["packed"] == answer


def step_alone(workspace, key, before):
    step = KEYS.index(key) + 1
    source = workspace.write("before.json", as_file(before, step - 1))
    assert workspace.run("--step", step, "--in", source, "--out", "after.json").returncode == 0
    return workspace.read_json("after.json")["data"][key]


def test_layouts_of_tight_overlapping_loops(workspace):
    for seed in (0, 12, 30, 47, 248):  # mostly ones in which a jump that has grown can shrink again
        given = tangle(seed)
        answers = assembled(given["source"])
        before = given | {key: answers[key] for key in KEYS[:6]}
        assert step_alone(workspace, "addresses", before) == answers["addresses"]
