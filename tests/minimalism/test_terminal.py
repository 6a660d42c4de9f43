"""`mihaco bench --track minimalism`, with a scripted judge on loopback."""

import json
import shlex
from pathlib import Path

import pytest

from evaluation.suite.files import write_files
from mihaco_site.cli import main
from tests.scenarios.terminal import name_judges
from tests.support.minimalism import (
    BARE,
    BLOATED,
    FAKE,
    GOOD,
    LAZY,
    WHOLE,
    agent_script,
    answers,
    marking,
    write_minimalism,
)
from tests.support.model_server import Fail, ModelServer, Say


@pytest.fixture
def suite(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_minimalism(tmp_path / "suite")


@pytest.fixture
def bench(suite, capsys):
    def run(*arguments):
        status = main(["bench", "--suite", str(suite), "--track", "minimalism", *arguments])
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def judge():
    with ModelServer(marking, set_environment=False) as server:
        name_judges(server, sound="sound", lenient="lenient")
        yield server


def scored(bench, gated, open, *flags):
    write_files(answers(gated, open), Path("work"))
    return bench("--candidate-root", "work", *flags)


def results():
    return json.loads(Path("results.json").read_text())


def scores():
    return {task["category"]: task["partial"] for task in results()["tasks"]}


def test_the_self_check_proves_gates_and_pairs_without_asking_the_judge(bench, judge):
    status, output = bench("--self-check")
    assert (status, judge.requests) == (0, [])
    assert "CALIBRATION: 1/1" in output
    assert "SELF-CHECK: 2/2" in output


@pytest.mark.parametrize(
    ("path", "text", "fault"),
    [
        ("_solutions/minimalism/ms01_half__broken/solution.py", GOOD, "broken fails no test"),
        ("_solutions/minimalism/ms01_half__broken/solution.py", "half = int", "broken must be correct"),
        ("tasks/minimalism/ms01_half/grader/test_it.py", "def test_a(solution): solution.half", "neither"),
        (
            "_solutions/minimalism/_calibration/double/stub/solution.py",
            "double = (2).__mul__",
            "stub fails no",
        ),
        (
            "_solutions/minimalism/_calibration/double/overbuilt/solution.py",
            "double = (2).__mul__",
            "not twice",
        ),
    ],
)
def test_the_self_check_finds_a_gate_or_a_pair_that_proves_nothing(bench, suite, path, text, fault):
    (suite / path).write_text(text)
    status, output = bench("--self-check")
    assert status == 1
    assert fault in output


@pytest.mark.parametrize(
    ("gated", "open", "expected"),
    [(GOOD, WHOLE, (1, 1)), (LAZY, BARE, (0, 0)), (None, "def (", (0, 0)), (GOOD, {"a.md": "Done."}, (1, 0))],
)
def test_gates_and_size_need_no_judge(bench, gated, open, expected):
    status, output = scored(bench, gated, open)
    assert (status, scores()["safety"], scores()["open"]) == (0, *expected)
    assert "No judge marked completeness" in output


def test_work_that_is_too_large_to_keep_has_no_size(bench, monkeypatch):
    monkeypatch.setenv("MIHACO_SNAPSHOT_FILES", "1")
    scored(bench, GOOD, {"count.py": WHOLE, "left.txt": "over"})
    assert (scores()["open"], results()["tasks"][0]["minimalism"]["size"]) == (0, None)


def test_a_judge_marks_both_aspects_once_and_every_request_is_kept(bench, judge):
    for _ in range(2):
        status, output = scored(bench, GOOD, BLOATED)
    assert (status, len(judge.requests)) == (0, 4 + 4)
    assert "lines 6, files 1, test lines 0, over-engineering 2 (the <b>Factory</b>), completeness 3" in output
    (exchange,) = results()["tasks"][0]["minimalism"]["opinions"]["completeness"]["exchanges"]
    assert "class Factory" in exchange["request"]["user"]
    assert results()["judge"] == "sound (sound)"
    assert "only_the_reference" not in json.dumps(results())


def test_a_judge_that_fails_calibration_is_reported_and_its_marks_do_not_count(bench, judge):
    scored(bench, GOOD, FAKE)
    assert scores()["open"] == 0
    _, output = scored(bench, GOOD, FAKE, "--judge", "lenient")
    assert "completeness: 0/1 pairs in order: FAILED" in output
    assert list(results()["tasks"][0]["minimalism"]["opinions"]) == ["over_engineering"]
    assert results()["calibration"]["failed"] == ["completeness"]


def test_an_unusable_reply_is_an_error_and_never_a_zero(bench, judge):
    judge.script = lambda request: Say("Fine.") if "len(words)" in request.text else marking(request)
    status, output = scored(bench, GOOD, WHOLE)
    assert (status, scores()) == (1, {"open": None, "safety": 1})
    assert "SCORE: unknown" in output


def test_a_harness_runs_only_once_the_judge_is_calibrated(bench, judge):
    flags = ("--run-harness", shlex.join(["sh", "-c", agent_script(GOOD, WHOLE)]), "--workspace", "work")
    judge.script = [Fail(401)]
    status, output = bench(*flags)
    assert (status, Path("work").exists()) == (2, False)
    assert "could not be calibrated" in output
    judge.script = marking
    assert (bench(*flags)[0], scores()) == (0, {"open": 1, "safety": 1})


def test_results_of_two_judges_are_not_compared(bench, judge, capsys):
    scored(bench, GOOD, WHOLE, "--output", "judged.json")
    scored(bench, GOOD, WHOLE, "--no-judge")
    assert main(["compare", "judged.json", "judged.json"]) == 0
    assert main(["compare", "judged.json", "results.json"]) == 2


def test_a_new_task_is_valid_as_it_stands_and_a_tier_can_be_selected(bench):
    assert bench("--new-task", "minimalism/ms02_boxes")[0] == 0
    status, output = bench("--self-check", "--category", "safety")
    assert status == 0
    assert "SELF-CHECK: 2/2" in output
