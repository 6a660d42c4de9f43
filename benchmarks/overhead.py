"""What does the engine cost for a trivial synthetic task, beside starting a bare pytest? Target: 2 times."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from evaluation.grading.grader import grade
from evaluation.sandbox.confinement import clean_environment
from evaluation.suite.files import write_files
from evaluation.suite.skeleton import new_task
from evaluation.suite.tasks import load_task

TARGET = 2
ROUNDS = 15
SOLUTION = b"def one():\n    return 1\n"


def seconds_of(work: Callable[[], None]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(folder: Path) -> int:
    task_folder = new_task(folder / "suite", "easy/trivial")
    (task_folder / "grader/test_task.py").write_text(
        "def test_one(solution):\n    assert solution.one() == 1\n"
    )
    task = load_task(task_folder)
    write_files({"test_one.py": SOLUTION + b"def test_one():\n    assert one() == 1\n"}, folder / "bare")

    def engine() -> None:
        if not grade(task, {"solution.py": SOLUTION}).strict:
            sys.exit("The trivial task did not pass.")

    def bare() -> None:
        # With no third-party plugin loaded, which is the quickest that pytest starts.
        environment = clean_environment(sys.executable, folder)
        command = [sys.executable, "-m", "pytest", "-q"]
        subprocess.run(command, cwd=folder / "bare", env=environment, check=True, capture_output=True)

    times = [(seconds_of(engine), seconds_of(bare)) for _ in range(ROUNDS + 1)][1:]
    ours, theirs = map(statistics.median, zip(*times, strict=True))
    print(f"Engine {ours:.3f} s, bare pytest {theirs:.3f} s: {ours / theirs:.2f} times (target {TARGET}).")
    return int(ours > TARGET * theirs)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        raise SystemExit(main(Path(name)))
