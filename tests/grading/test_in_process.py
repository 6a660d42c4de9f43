"""A small synthetic suite in the format of MiHaCoBench's own runner."""

import os
import subprocess
import sys
import venv
from xml.etree import ElementTree

import pytest

from evaluation.errors import EngineError
from evaluation.grading.grader import grade
from evaluation.suite.files import write_files
from evaluation.suite.snapshots import snapshot_of
from tests.support.grading import outcomes
from tests.support.suites import encoded, write_task

SUPPORT = {
    "pytest.ini": "[pytest]\nmarkers =\n    soft: advisory\n",
    "conftest.py": "import pathlib, sys\nsys.path.insert(0, str(pathlib.Path(__file__).parent))\n",
    "_lib/__init__.py": "",
    "_lib/grading_utils.py": """
        import contextlib, os, pathlib, runpy, signal
        ROOT = pathlib.Path(__file__).resolve().parents[1]

        def solution_dir():
            folder = pathlib.Path(os.environ["PYBENCH_SOLUTION_DIR"]).resolve()
            assert not folder.is_relative_to(ROOT / "tasks")
            return folder

        def load(name):
            return runpy.run_path(str(solution_dir() / "solution.py"))[name]

        @contextlib.contextmanager
        def time_limit(seconds):
            def ring(*_): raise TimeoutError
            signal.signal(signal.SIGALRM, ring)
            signal.alarm(seconds)
            try: yield
            finally: signal.alarm(0)
    """,
}
GRADER = """
    import pathlib, subprocess, sys
    import pytest
    from _lib import grading_utils

    @pytest.mark.parametrize("n", [1, 2, 3])
    def test_doubles(n):
        with grading_utils.time_limit(60):
            assert grading_utils.load("double")(n) == 2 * n

    def test_program():
        output = subprocess.check_output([sys.executable, "solution.py"], cwd=grading_utils.solution_dir())
        assert output == (pathlib.Path(__file__).parents[1] / "expected/out.txt").read_bytes()

    @pytest.mark.soft
    def test_advisory():
        assert (grading_utils.solution_dir() / "NOTES.md").exists()

    @pytest.mark.skip
    def test_skipped(): pass
"""
GOLD = {
    "solution.py": "def double(n): return 2 * n\nif __name__ == '__main__': print(double(4))",
    "NOTES.md": ".",
}
BROKEN = {"solution.py": "def double(n): return n * n\nif __name__ == '__main__': print(double(4))"}


def foreign_task(root, grader=GRADER, **manifest):
    write_files(encoded(SUPPORT), root)
    return write_task(
        root, grader=grader, gold=GOLD, broken=BROKEN, files={"expected/out.txt": "8\n"}, **manifest
    )


@pytest.mark.parametrize(("variant", "folder", "passed"), [("gold", "", 5), ("broken", "__broken", 1)])
def test_the_counts_are_those_of_plain_pytest(tmp_path, variant, folder, passed):
    task = foreign_task(tmp_path)
    environment = {"PYBENCH_SOLUTION_DIR": f"{tmp_path}/_solutions/{task.path}{folder}"}
    command = [sys.executable, "-m", "pytest", "tasks", "--junitxml=plain.xml"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | environment, capture_output=True)
    plain = {
        name: int(count)
        for name, count in ElementTree.parse(tmp_path / "plain.xml").find("testsuite").items()
        if count.isdigit()
    }

    result = grade(task, snapshot_of(task, getattr(task, variant)))

    assert (result.total, result.skipped) == (plain["tests"], plain["skipped"]) == (6, 1)
    assert result.runnable - result.passed == plain["failures"] + plain["errors"]
    assert (result.passed, result.isolation) == (passed, "in-process")


def test_only_the_one_task_is_in_the_sandbox(tmp_path):
    write_task(tmp_path, "e02_other")
    grader = f"""
        import os
        from _lib.grading_utils import ROOT
        def test_alone():
            assert os.listdir(ROOT / "tasks/easy") == ["e01_double"]
            assert not (ROOT / "_solutions").exists() and not os.path.exists({str(tmp_path)!r})
    """
    assert outcomes(grade(foreign_task(tmp_path, grader), encoded(GOLD))) == {"alone": "passed"}


def test_running_past_the_budget_scores_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("evaluation.suite.manifest._START_UP_SECONDS", 0)
    solution = "import time\ndef double(n): return 2 * n if n < 3 else time.sleep(600)"
    result = grade(foreign_task(tmp_path, time_budget=5), encoded({"solution.py": solution}))
    assert (result.partial, result.strict, result.repeatable) == (0, 0, False)
    assert "budget of 5 s" in result.note


def test_another_interpreter_grades_when_it_is_named(tmp_path, monkeypatch):
    task = foreign_task(tmp_path / "suite")
    venv.create(tmp_path / "bare", symlinks=True)
    monkeypatch.setenv("MIHACO_GRADING_PYTHON", str(tmp_path / "bare/bin/python"))
    with pytest.raises(EngineError, match="No module named 'pytest'"):
        grade(task, encoded(GOLD))
