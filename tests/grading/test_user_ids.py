import os
import subprocess

import pytest

from evaluation.grading.grader import grade
from tests.support.suites import DOUBLE, write_task


@pytest.mark.skipif(os.geteuid() != 0, reason="only root gives sandboxes user ids of their own")
def test_dead_processes_that_nobody_has_reaped_use_up_no_solutions_allowance(tmp_path, monkeypatch):
    monkeypatch.setenv("MIHACO_PROCESSES", "4")
    zombies = [subprocess.Popen(["true"], user=user) for user in range(65000, 65008) for _ in range(3)]
    try:
        result = grade(write_task(tmp_path), {"solution.py": DOUBLE.encode()})
    finally:
        for zombie in zombies:
            zombie.wait()
    assert [test.message for test in result.tests if test.outcome != "passed"] == []
    assert result.passed == 2
