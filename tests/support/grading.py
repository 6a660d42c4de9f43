"""Grading a synthetic solution with a synthetic grader, through the real engine and sandbox."""

import textwrap
import time

import psutil

from evaluation.grading.grader import grade
from tests.support.suites import encoded, write_task

PREAMBLE = "import pytest\nfrom evaluation.kit import *\n"


def graded(root, grader, solution, **task):
    """`solution` is the text of solution.py, or several files."""
    written = write_task(root, grader=PREAMBLE + textwrap.dedent(grader), **task)
    return grade(written, encoded({"solution.py": solution} if isinstance(solution, str) else solution))


def outcomes(result):
    return {test.name.removeprefix("test_"): test.outcome for test in result.tests}


def failures(result):
    return {
        test.name.removeprefix("test_"): test.message for test in result.tests if test.outcome != "passed"
    }


def processes_marked(mark):
    """The living processes with `mark` in their command line."""
    return [
        process
        for process in psutil.process_iter(["cmdline", "status"])
        if mark in " ".join(process.info["cmdline"] or ()) and process.info["status"] != psutil.STATUS_ZOMBIE
    ]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
