"""How much faster eight agents that only wait finish at once than one at a time. The target is six times.

    .venv/bin/python benchmarks/waiting_agents.py [--agents 8] [--seconds 5]

The tasks and agents are synthetic. Both ways of running one are measured: `converse`, which the site's
workers and `mihaco eval` call from threads, and `mihaco bench --run-harness`. Grading is no part of it.
"""

import argparse
import contextlib
import io
import json
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from evaluation.agents.conversation import converse
from evaluation.agents.terminal import terminal_configuration
from evaluation.commands.harness import run_harness
from evaluation.sandbox.availability import has_sandbox
from evaluation.suite.files import write_files
from evaluation.suite.tasks import Task, load_suite

AT_ONCE = 8
TARGET = 6


def synthetic_tasks(root: Path, count: int) -> Sequence[Task]:
    for name in (f"wait_{number}" for number in range(count)):
        manifest = {"id": name, "category": "easy", "title": name, "weight": 1, "grader": "grader/test_it.py"}
        files = {"task.json": json.dumps(manifest).encode(), "TASK.md": b"Wait.\n", "grader/test_it.py": b""}
        write_files(files, root / "tasks" / "easy" / name)
    return load_suite(root).tasks


def in_conversations(tasks: Sequence[Task], seconds: float, jobs: int) -> bool:
    configuration = terminal_configuration("command", ["sleep", str(seconds)])

    def play(task: Task) -> bool:
        conversation = converse(configuration, task.visible, ["Wait."], seconds_per_turn=seconds + 60)
        return not conversation.error and not conversation.turns[0].timed_out

    with ThreadPoolExecutor(jobs) as pool:
        return all(list(pool.map(play, tasks)))


def in_harness(tasks: Sequence[Task], seconds: float, jobs: int) -> bool:
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        workspace = Path(folder, "workspace")
        endings = run_harness(
            tasks, f"sleep {seconds}", workspace, jobs=jobs, timeout=seconds + 60, resume=False
        )
    return all(ending.outcome == "finished" for ending in endings.values())


def timed(run: Callable[..., bool], *arguments: object) -> float:
    started = time.perf_counter()
    if not run(*arguments):
        sys.exit(f"An agent failed in {run.__name__}, so its time means nothing.")
    return time.perf_counter() - started


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--agents", type=int, default=AT_ONCE)
    parser.add_argument("--seconds", type=float, default=5, help="how long each agent waits")
    options = parser.parse_args()
    print(
        f"{options.agents} agents that wait {options.seconds:g} s, {'' if has_sandbox() else 'un'}sandboxed"
    )
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        tasks = synthetic_tasks(Path(folder), options.agents)
        for name, run in (("converse", in_conversations), ("--run-harness", in_harness)):
            timed(run, tasks[:1], 0, 1)  # so that first imports do not flatter the ratio
            alone, together = (timed(run, tasks, options.seconds, jobs) for jobs in (1, AT_ONCE))
            ratios.append(alone / together)
            print(f"{name:14} singly {alone:5.1f} s, {AT_ONCE} at once {together:5.1f} s: {ratios[-1]:.1f}x")
    print(f"Target {TARGET}x: {'met' if min(ratios) >= TARGET else 'MISSED'}")
    return int(min(ratios) < TARGET)


if __name__ == "__main__":
    sys.exit(main())
