"""Grading one snapshot."""

import json
import os
import pickle
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from evaluation.errors import EngineError
from evaluation.grading.assignments import assignment_for
from evaluation.grading.compiling import compile_grade
from evaluation.grading.grades import NOT_ATTEMPTED, Grade
from evaluation.grading.in_process import grade_in_process
from evaluation.grading.readability import readability_of
from evaluation.grading.waiting import ends_within
from evaluation.kit.assignment import Assignment
from evaluation.locations import PACKAGES
from evaluation.sandbox.confinement import clean_environment
from evaluation.sandbox.lifetime import end_tree
from evaluation.sandbox.watch import WALL_CLOCK_FACTOR
from evaluation.suite.files import Files
from evaluation.suite.tasks import Task
from evaluation.temporary import own_prefix

# By path, and this package alone: another grading interpreter must keep its own libraries.
_BOOTSTRAP = """
import pathlib, sys
sys.modules["evaluation"] = engine = type(sys)("evaluation")
engine.__path__ = [sys.argv[1]]
from evaluation.kit.runner import main
main(int(sys.argv[2]), *map(pathlib.Path, sys.argv[3:]))
"""


def grade(task: Task, snapshot: Files, *, should_stop: Callable[[], bool] = lambda: False) -> Grade:
    """Raises EngineError when the machinery fails, and Stopped when `should_stop` says so."""
    return run_grader(task, snapshot, should_stop) if snapshot else NOT_ATTEMPTED


def refused(note: str) -> Grade:
    """The grade of work that was too large to keep."""
    return Grade(outcome="refused", note=note)


def run_grader(
    task: Task,
    snapshot: Files,
    should_stop: Callable[[], bool] = lambda: False,
    *,
    stop_at_failure: bool = False,
) -> Grade:
    """Like `grade`, but an untouched workspace is really graded too."""
    if task.manifest.grader is None:
        result = compile_grade(snapshot)
    elif task.in_process:
        result = grade_in_process(task, snapshot, should_stop)
    else:
        assignment = replace(assignment_for(task, snapshot), stop_at_failure=stop_at_failure)
        report = _report_of(task.folder / task.manifest.grader, assignment, should_stop)
        if fault := report.pop("fault"):
            raise EngineError(fault)
        result = Grade(isolation="sandboxed" if assignment.confinement.sandboxed else "unsandboxed", **report)
    return result.model_copy(update={"readability": readability_of(snapshot)})


def _report_of(grader: Path, assignment: Assignment, should_stop: Callable[[], bool]) -> dict[str, Any]:
    python = assignment.confinement.python
    with tempfile.TemporaryDirectory(prefix=own_prefix("grader")) as name:
        folder = Path(name)
        question, log, report = folder / "assignment", folder / "log", folder / "report.json"
        question.write_bytes(pickle.dumps(assignment))
        arguments = [PACKAGES / "evaluation", os.getpid(), grader, report]
        with question.open("rb") as source, log.open("wb") as sink:
            process = subprocess.Popen(
                [python, "-P", "-c", _BOOTSTRAP, *map(str, arguments)],
                stdin=source,
                stdout=sink,
                stderr=sink,
                cwd=folder,
                env=clean_environment(python, folder) | {"PATH": os.environ.get("PATH", os.defpath)},
                start_new_session=True,
            )
        try:
            # The solution has limits of its own. This one only catches a grader that hangs.
            if not ends_within(process, 2 * WALL_CLOCK_FACTOR * assignment.budget_seconds, should_stop):
                raise EngineError("The grader did not finish.")
        finally:
            end_tree(process)
        if not report.is_file():
            last_line = log.read_text(errors="replace").strip().rpartition("\n")[2]
            raise EngineError(
                f"The grader's process ended with status {process.returncode}. {last_line}".strip()
            )
        return json.loads(report.read_bytes())
