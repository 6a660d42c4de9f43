import json
import os
import pty
import signal
import subprocess
import sys
import uuid
import zipfile

import pytest

from evaluation.locations import BUNDLE
from evaluation.suite.files import write_files
from mihaco_site.cli import main
from tests.support.grading import processes_marked, wait_until
from tests.support.suites import DOUBLE, SQUARE, encoded, write_task


@pytest.fixture
def suite(tmp_path, monkeypatch):
    root = tmp_path / "suite"
    write_task(root, "e01_double")
    write_task(root, "e02_double", weight=2)
    write_task(root, "h01_double", category="harness", weight=4, files={"starter/solution.py": SQUARE})
    monkeypatch.chdir(tmp_path)
    return root


@pytest.fixture
def bench(suite, capsys):
    def run(*arguments):
        status = main(["bench", "--suite", str(suite), *map(str, arguments)])
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def work(tmp_path):
    solutions = {"easy/e01_double/solution.py": DOUBLE, "easy/e02_double/solution.py": SQUARE + "# mine"}
    write_files(encoded(solutions), tmp_path / "work")
    return tmp_path / "work"


def results(tmp_path, name="results.json"):
    return json.loads((tmp_path / name).read_text())


def test_the_self_check_is_the_default_and_grades_the_starter_too(bench):
    status, output = bench()
    assert status == 0
    assert "[PASS] easy e01_double gold 2/2 broken 1/2" in output
    assert "[PASS] harness h01_double gold 2/2 broken 1/2 starter 1/2" in output
    assert output.endswith("SELF-CHECK: 3/3 graders valid.\n")


@pytest.mark.parametrize(
    ("task", "fault"),
    [
        ({"gold": SQUARE}, "gold fails test_doubles_one"),
        ({"broken": DOUBLE}, "broken fails no test"),
        ({"broken": None}, "no broken reference"),
        ({"files": {"starter/solution.py": DOUBLE + "\n"}}, "starter fails no test"),
        ({"grader": "import absent"}, "cannot be loaded: ModuleNotFoundError"),
        ({"grader": "# nothing"}, "has no tests"),
        ({"packages": ["absent"]}, "host did not start: ModuleNotFoundError"),
    ],
)
def test_the_self_check_says_why_a_grader_is_invalid(bench, suite, task, fault):
    write_task(suite, "e03_faulty", **task)
    status, output = bench("--task", "faulty")
    assert (status, output.count("[FAIL]")) == (1, 1)
    assert fault in output
    assert "SELF-CHECK: 0/1" in output


def test_the_self_check_names_each_broken_authoring_rule(bench, suite):
    grader = "def test_runs(solution): solution.double(1)\n"
    grader += "def test_one(gate): assert gate().double(1) == 2\n"
    write_task(suite, "e03_lax", grader=grader, files={"data/hint.txt": grader}, packages=["json"])
    _, output = bench("--task", "lax")
    for breach in (
        "creation date",
        "2 tests",
        "empty bodies score 0.50",
        "data/hint.txt",
        "json is not among",
    ):
        assert breach in output
    assert " headroom " in output
    assert "more than a third" in bench("--task", "h01")[1]


def test_a_new_task_keeps_every_rule_and_overwrites_nothing(bench):
    assert bench("--new-task", "billing/b01_fees")[0] == 0
    assert bench("--category", "billing")[1].endswith(
        "RULES: 1/1 tasks keep the authoring rules.\nSELF-CHECK: 1/1 graders valid.\n"
    )
    assert [bench("--new-task", name)[0] for name in ("other/b01_fees", "../x", "b02")] == [2, 2, 2]


def test_tasks_are_listed_a_line_each(bench, suite):
    _, output = bench("--list-tasks", "--category", "harness")
    assert output.split() == [
        "harness",
        "h01_double",
        "4",
        "solution.py",
        f"{suite}/tasks/harness/h01_double/TASK.md",
    ]


def test_a_scaffold_scores_nothing_although_its_starter_passes_a_test(bench, tmp_path):
    assert bench("--scaffold-candidate", "fresh")[0] == 0
    assert bench("--candidate-root", "fresh")[0] == 0
    assert [task["outcome"] for task in results(tmp_path)["tasks"]] == ["not_attempted"] * 3
    assert results(tmp_path)["weighted_partial"] == 0


def test_a_folder_and_its_zip_get_the_weighted_score(bench, work, tmp_path):
    status, output = bench("--candidate-root", work)
    document = results(tmp_path)
    assert (status, document["weighted_partial"], document["strict_total"]) == (0, 0.2857, "1/3")
    assert document["category_totals"]["easy"] == {"weight": 3, "weighted": 2, "strict": 1, "n": 2}
    assert [(task["passed"], task["partial"]) for task in document["tasks"]] == [(2, 1), (1, 0.5), (0, 0)]
    assert [task["matches_reference"] for task in document["tasks"]] == ["gold", "broken", None]
    assert "assert" not in json.dumps(document)
    assert "SCORE: 28.6% weighted, 1/3 strict." in output
    assert "\x1b" not in output
    zipfile.main(["-c", "work.zip", str(work)])
    bench("--candidate-root", "work.zip", "--output", "deep/zip.json")
    assert results(tmp_path, "deep/zip.json")["tasks"] == document["tasks"]


def test_verbose_shows_why_a_test_failed(bench, work):
    assert "test_doubles_one: AssertionError: assert 1 == 2" in bench("--candidate-root", work, "-v")[1]


def test_a_fault_of_the_machinery_is_unknown_and_not_zero(bench, suite, work, tmp_path):
    write_task(suite, "e02_double", grader="import absent")
    status, output = bench("--candidate-root", work)
    document = results(tmp_path)
    assert (status, document["weighted_partial"], document["tasks"][1]["partial"]) == (1, None, None)
    assert "SCORE: unknown" in output


def test_a_grade_is_reused_until_what_decides_it_changes(bench, suite, work, tmp_path, monkeypatch):
    log = tmp_path / "gradings"
    grader = f"def test_logs(solution):\n    open({str(log)!r}, 'a').write('x')\n"

    def gradings_after(*more):
        bench("--candidate-root", work, "--task", "e01", *more)
        return len(log.read_text())

    write_task(suite, grader=grader)
    assert [gradings_after(), gradings_after(), gradings_after("--no-cache")] == [1, 1, 2]
    write_task(suite, grader=grader, weight=9)
    assert gradings_after() == 2
    write_task(suite, grader=grader, files={"expected/more.json": "1"})
    assert gradings_after() == 3
    (work / "easy/e01_double/solution.py").write_text(SQUARE)
    assert gradings_after() == 4
    monkeypatch.setenv("MIHACO_MEMORY_MB", "999")
    assert gradings_after() == 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--category", "esy"], "Choose from: easy, harness"),
        (["--task", "zz"], "'zz'"),
        (["--track", "other"], "no track"),
        (["--jobs", "0"], "above 0"),
        (["--candidate-root", "absent"], "does not exist"),
        (["--list-tasks", "--self-check"], "not allowed with"),
        (["--scaffold-candidate", "suite/inner"], "would find the graders"),
        (["--scaffold-candidate", BUNDLE / "inner"], "would find the graders"),
        (["--suite", "absent"], "is not a suite"),
    ],
)
def test_wrong_use_is_one_line_and_status_2(bench, arguments, cause):
    status, output = bench(*arguments)
    assert (status, output.count("\n")) == (2, 1)
    assert cause in output


def test_preflight_says_how_to_mend_what_is_wrong(bench, monkeypatch):
    assert bench("--preflight")[0] == 0
    monkeypatch.setitem(sys.modules["evaluation.commands.preflight"].PINS, "numpy", "0.1")
    status, output = bench("--preflight")
    assert status == 1
    assert "pip install numpy==0.1" in output


def test_without_a_sandbox_grading_works_and_says_so(suite, work, tmp_path):
    def run(*arguments):
        command = [sys.executable, BUNDLE / "manage.py", "bench", "--suite", suite, *arguments]
        return subprocess.run(
            command, env={**os.environ, "PATH": "/absent"}, capture_output=True, text=True
        ).stdout

    assert "Unsandboxed" in run("--candidate-root", work)
    assert [(task["passed"], task["isolation"]) for task in results(tmp_path)["tasks"][:2]] == [
        (2, "unsandboxed"),
        (1, "unsandboxed"),
    ]
    assert "install bubblewrap" in run("--preflight")


def test_a_terminal_gets_a_bar(suite):
    ours, theirs = pty.openpty()
    command = [sys.executable, BUNDLE / "manage.py", "bench", "--suite", suite, "--task", "e01"]
    with (
        subprocess.Popen(command, stdout=theirs, env={**os.environ, "TERM": "xterm"}),
        open(ours, "rb") as screen,
    ):
        os.close(theirs)
        shown = b""
        while b"graders valid" not in shown:
            shown += screen.read1()
    assert b"Checking graders" in shown


def test_ctrl_c_ends_the_graders(suite):
    mark = uuid.uuid4().hex
    sleeper = [sys.executable, "-c", "import time; time.sleep(600)", mark]
    write_task(suite, "e03_slow", gold=f"import subprocess\nsubprocess.run({sleeper})")
    command = [sys.executable, BUNDLE / "manage.py", "bench", "--suite", suite, "--task", "slow"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=accept_ctrl_c) as process:
        wait_until(lambda: processes_marked(mark))
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"mihaco: interrupted\n", 130)
    assert processes_marked(mark) == []


def accept_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it
