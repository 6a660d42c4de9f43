"""The grader's process. The engine sends it an assignment, and it answers with one JSON report."""

import json
import os
import pickle
import resource
import sys
from pathlib import Path

from evaluation.errors import EngineError
from evaluation.kit.assignment import Assignment
from evaluation.kit.hosting import Host
from evaluation.limits import MB
from evaluation.sandbox.lifetime import end_with_parent

_MEMORY_FACTOR = 2  # of a solution's limit: values that it sends must not exhaust the machine


def main(engine_pid: int, grader: Path, report: Path) -> None:
    end_with_parent(engine_pid)
    assignment: Assignment = pickle.load(sys.stdin.buffer)  # from the engine, never from a solution
    try:
        host = Host(assignment)
    except EngineError as error:
        sys.exit(str(error))
    try:
        _limit_memory(_MEMORY_FACTOR * assignment.confinement.limits.memory_mb * MB)
        from evaluation.kit.recording import run_pytest  # only now: pytest loads while the sandbox starts

        report.write_text(json.dumps(run_pytest(grader, assignment, host)))
    finally:
        host.end()
    os._exit(0)  # taking a large heap apart is slow, and nothing is left to save


def _limit_memory(size: int) -> None:
    _, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if hard == resource.RLIM_INFINITY or size < hard:
        resource.setrlimit(resource.RLIMIT_DATA, (size, hard))
