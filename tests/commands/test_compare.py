import json

import pytest

from evaluation.grading.scores import TaskScore
from evaluation.json_files import write_json
from evaluation.reporting.results_file import results_document
from mihaco_site.cli import main


@pytest.fixture
def compare(tmp_path, monkeypatch, capsys):
    """Of two lists of synthetic outcomes, in which None is an error."""
    monkeypatch.chdir(tmp_path)

    def score(id, passed):
        counts = {"passed": passed, "total": 1, "partial": passed, "strict": passed}
        return TaskScore(id=f"t{id}", category="c", weight=1, **counts)

    def run(first, second, *flags, grader="g"):
        for name, outcomes, digest in (("a.json", first, "g"), ("b.json", second, grader)):
            scores = [score(*pair) for pair in enumerate(outcomes)]
            details = [{"visible_digest": "v", "grader_digest": digest}] * len(scores)
            write_json(
                tmp_path / name, results_document("", scores, track="t", fingerprint="f", details=details)
            )
        return main(["compare", "a.json", "b.json", *flags]), "".join(capsys.readouterr())

    return run


GOOD, NEARLY, POOR = [1] * 20, [1] * 18 + [0] * 2, [1] * 8 + [0] * 12


def test_the_gate_fails_only_when_the_second_is_measurably_worse(compare):
    pairs = [(GOOD, POOR), (POOR, GOOD), (GOOD, NEARLY), (GOOD, GOOD)]
    assert [compare(*pair, "--fail-if-worse")[0] for pair in pairs] == [1, 0, 0, 0]
    status, output = compare(GOOD, POOR)
    assert status == 0
    assert "a.json is better than b.json, by 60.0 points." in output


def test_an_error_gives_no_verdict(compare):
    assert compare(GOOD, [None, *GOOD[1:]]) == (
        1,
        "mihaco: b.json has no score for t0, so there is no verdict.\n",
    )


def test_results_of_other_tasks_or_graders_are_refused(compare):
    assert compare(GOOD, GOOD[:-1])[0] == compare(GOOD, GOOD, grader="other")[0] == 2


def test_two_runs_of_scenarios_are_compared(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "one.yaml").write_text("name: one\nprompt: ping\nexpected: {contains: ping}")
    for name, program in (("a", "cat"), ("b", "true")):
        main(["eval", "run", "--agents", f"command[{program}]", "--scenarios", "one.yaml", "--results", name])
    assert main(["compare", "a", "b"]) == 0
    assert "a/results.json is 100.0 points ahead" in capsys.readouterr().out
    interrupted = tmp_path / "b/results.json"
    interrupted.write_text(json.dumps({**json.loads(interrupted.read_text()), "repetitions": 2}))
    assert main(["compare", "a", "b"]) == 1
