import json

import pytest
from plasmid_check_oracle import expected, sample

from evaluation.kit import run_chain

KEYS = [
    "reads",
    "ours",
    "clipped",
    "trimmed",
    "distinct",
    "placed",
    "depth",
    "thin",
    "tiling",
    "consensus",
    "plasmid",
    "variants",
    "genes",
    "proteins",
    "coding",
    "cuts",
    "fragments",
    "digest",
    "repeat",
    "primers",
    "folds",
    "recoded",
    "pieces",
    "ancestry",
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


def test_reads_that_go_round_the_whole_ring(workspace):
    given = sample(3, small=True)
    ring, barcode = given["reference"], given["barcodes"][0]
    third = len(ring) // 3
    given["fastq"], given["adapter"] = [], "GGGGGGGGGG"
    for start, end in ((5, third + 5), (third + 5, 2 * third), (2 * third, len(ring) + 5), (0, 20)):
        bases = barcode + (ring * 2)[start:end]
        given["fastq"] += [f"@r{start}", bases, "+", "I" * len(bases)]
    data = run_chain(workspace, as_file(given), 9).data(9)
    assert (data["thin"], data["tiling"]) == ([[20, len(ring) - 20]], 3)


def test_recoding_against_sites_round_the_end_and_sites_that_must_stay(workspace):
    for seed in (3, 5, 40):
        given = sample(seed, small=True)
        ring = expected(given)["plasmid"]
        for site in (f"{ring[-3:]}^{ring[:2]}", f"{ring[-1]}^{ring[:3]}", "AT^G"):
            given["enzymes"] = {"E1": "GR^NTC", "E2": site}
            answers = json.loads(json.dumps(given | expected(given)))
            before = {key: answers[key] for key in answers if key not in KEYS[21:]}
            source = workspace.write("before.json", as_file(before, 21))
            assert workspace.run("--step", 22, "--in", source, "--out", "after.json").returncode == 0
            assert workspace.read_json("after.json")["data"]["recoded"] == answers["recoded"]


def test_coding_among_genes_that_overlap(workspace):
    for seed in (0, 1, 7, 13):
        given = sample(seed, small=True)
        answers = json.loads(json.dumps(given | expected(given)))
        before = {key: answers[key] for key in answers if key not in KEYS[14:]}
        source = workspace.write("before.json", as_file(before, 14))
        assert workspace.run("--step", 15, "--in", source, "--out", "after.json").returncode == 0
        assert workspace.read_json("after.json")["data"]["coding"] == answers["coding"]
