"""Graders run with plain pytest, outside the engine."""

import os
import subprocess
import sys

import pytest

from evaluation.locations import BUNDLE
from evaluation.suite.files import write_files
from tests.support.suites import DOUBLE, encoded, write_task

GRADER = """
    from answers import ANSWER
    def test_doubles(solution): assert solution.double(1) == ANSWER
"""


@pytest.mark.parametrize(
    ("variables", "summary"),
    [
        ({}, "2 passed"),
        ({"PYBENCH_VARIANT": "broken"}, "2 failed"),
        ({"PYBENCH_CANDIDATE_ROOT": "work"}, "1 failed, 1 passed"),
        (
            {"PYBENCH_SOLUTION_DIR": "work/easy/e02_triple", "PYBENCH_CANDIDATE_ROOT": "absent"},
            "1 failed, 1 passed",
        ),
    ],
)
def test_the_environment_chooses_each_tasks_solution(tmp_path, variables, summary):
    write_task(tmp_path, grader=GRADER, files={"grader/answers.py": "ANSWER = 2"})
    write_task(
        tmp_path,
        "e02_triple",
        grader=GRADER,
        gold="double = lambda n: 3",
        files={"grader/answers.py": "ANSWER = 3"},
    )
    work = {f"work/easy/{name}/solution.py": DOUBLE for name in ("e01_double", "e02_triple")}
    write_files(encoded({**work, "tasks/conftest.py": (BUNDLE / "tasks/conftest.py").read_bytes()}), tmp_path)
    command = [sys.executable, "-m", "pytest", "-q", "--import-mode=importlib", "tasks"]
    finished = subprocess.run(
        command, cwd=tmp_path, env=os.environ | variables, capture_output=True, text=True
    )
    assert finished.stdout.splitlines()[-1].startswith(f"{summary} in ")
