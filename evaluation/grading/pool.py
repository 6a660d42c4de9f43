"""Grading many snapshots side by side, for the terminal."""

import threading
from collections.abc import Generator, Hashable, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import TypeVar

from evaluation.errors import EngineError
from evaluation.grading.cache import cached_grade
from evaluation.grading.grades import Grade
from evaluation.suite.files import Files
from evaluation.suite.tasks import Task

Key = TypeVar("Key", bound=Hashable)


def grade_all(
    work: Mapping[Key, tuple[Task, Files]], *, jobs: int, reuse: bool
) -> Generator[tuple[Key, Grade | EngineError], None, None]:
    """Results as they come. Closing the generator ends every grader that is still running."""
    stopping = threading.Event()

    def grade_one(key: Key) -> tuple[Key, Grade | EngineError]:
        try:
            return key, cached_grade(*work[key], reuse=reuse, should_stop=stopping.is_set)
        except EngineError as error:
            return key, error

    pool = ThreadPoolExecutor(jobs)
    try:
        # The likely slow ones first, so that no core idles at the end.
        keys = sorted(work, key=lambda key: _likely_cost(work[key][0]), reverse=True)
        for future in as_completed([pool.submit(grade_one, key) for key in keys]):
            yield future.result()
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)


def _likely_cost(task: Task) -> tuple[bool, int]:
    return task.manifest.complexity_target is not None, len(task.manifest.packages)
