"""The terminal's cache of grades, a file for each key. The site keeps its own in the database."""

import contextlib
from collections.abc import Callable

from pydantic import ValidationError

from evaluation.errors import InputError
from evaluation.grading.environment import cache_key
from evaluation.grading.grader import run_grader
from evaluation.grading.grades import Grade
from evaluation.json_files import write_json
from evaluation.locations import home
from evaluation.suite.files import Files
from evaluation.suite.tasks import Task


def cached_grade(task: Task, snapshot: Files, *, reuse: bool, should_stop: Callable[[], bool]) -> Grade:
    path = home() / "cache" / f"{cache_key(task, snapshot)}.json"
    if reuse:
        with contextlib.suppress(OSError, ValidationError):
            return Grade.model_validate_json(path.read_bytes())
    grade = run_grader(task, snapshot, should_stop)
    if grade.repeatable:
        with contextlib.suppress(InputError, OSError):  # a full or read-only disk costs only time
            home().mkdir(mode=0o700, parents=True, exist_ok=True)
            write_json(path, grade.model_dump(mode="json"))
    return grade
