"""Does the self-check give every test the same verdict beside eight busy processes as without them?"""

import argparse
import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence

from evaluation.errors import EngineError
from evaluation.grading.grades import Grade
from evaluation.grading.pool import grade_all
from evaluation.grading.self_check import faults_in, variants_of
from evaluation.locations import suite_root
from evaluation.suite.tasks import Task, load_suite

BUSY_PROCESSES = 8
Results = Mapping[tuple[str, str], Grade | EngineError]


@contextlib.contextmanager
def busy_machine() -> Iterator[None]:
    # Each in a session of its own, as graders are: some kernels share the CPU out by session.
    command = [sys.executable, "-c", "while True: pass"]
    spinners = [subprocess.Popen(command, start_new_session=True) for _ in range(BUSY_PROCESSES)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def grade_references(tasks: Sequence[Task], *, jobs: int, reuse: bool) -> Results:
    work = {(task.id, name): (task, files) for task in tasks for name, files in variants_of(task).items()}
    return dict(grade_all(work, jobs=jobs, reuse=reuse))


def verdicts_in(results: Results) -> set[tuple[str, ...]]:
    grades = {key: result for key, result in results.items() if isinstance(result, Grade)}
    return {(*key, test.name, test.outcome) for key, grade in grades.items() for test in grade.tests}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--task", action="append", default=[])
    parser.add_argument(
        "--jobs", type=int, default=BUSY_PROCESSES, help="graders at once, beside the busy ones"
    )
    options = parser.parse_args()
    tasks = load_suite(suite_root()).select(track="correctness", names=options.task)
    quiet = verdicts_in(grade_references(tasks, jobs=os.cpu_count() or 1, reuse=True))
    start = time.perf_counter()
    with busy_machine():
        results = grade_references(tasks, jobs=options.jobs, reuse=False)
    changed = sorted(quiet - verdicts_in(results))
    for verdict in changed:
        print("No longer:", *verdict)
    valid = sum(not faults_in({name: results[task.id, name] for name in variants_of(task)}) for task in tasks)
    print(f"Beside {BUSY_PROCESSES} busy processes, in {time.perf_counter() - start:.0f} s:")
    print(f"{valid}/{len(tasks)} graders valid, {len(changed)} of {len(quiet)} verdicts changed.")
    return int(bool(changed) or valid < len(tasks))


if __name__ == "__main__":
    raise SystemExit(main())
