"""Grading a suite written for MiHaCoBench's own runner, whose graders import the solution themselves.

The whole of pytest runs in the sandbox. The machine is safe from the solution, but the score is not.
"""

import contextlib
import io
import math
import tarfile
import tempfile
from collections.abc import Callable
from typing import IO
from xml.etree import ElementTree

import psutil

from evaluation.errors import EngineError
from evaluation.grading.assignments import confinement_for
from evaluation.grading.grades import Grade, Verdict
from evaluation.grading.waiting import ends_within
from evaluation.limits import MB
from evaluation.sandbox.confinement import Confined
from evaluation.sandbox.watch import Watch
from evaluation.suite.files import Files, prefixed
from evaluation.suite.snapshots import workspace_of
from evaluation.suite.tasks import Task

_STARTED = b"started\n"
_MESSAGE_CHARACTERS = 2_000

# Runs under any Python that the suite supports, and needs only pytest there.
_BOOTSTRAP = """
import os, signal, subprocess, sys, tarfile
import pytest
with tarfile.open(fileobj=sys.stdin.buffer, mode="r|") as archive:
    archive.extraction_filter = getattr(tarfile, "data_filter", None)
    archive.extractall()
os.write(1, b"started\\n")
report = os.path.abspath("junit.xml")
os.environ["PYBENCH_SOLUTION_DIR"] = os.path.abspath(sys.argv[1])
command = [sys.executable, "-m", "pytest", sys.argv[2], "-p", "no:cacheprovider", "--junitxml", report]
subprocess.run(command, cwd="suite", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
if os.path.isfile(report):
    with open(report, "rb") as file:
        sys.stdout.buffer.write(file.read())
"""


def grade_in_process(task: Task, snapshot: Files, should_stop: Callable[[], bool]) -> Grade:
    confinement = confinement_for(task)
    solution = f"candidate/{task.path}"
    files = prefixed("suite", {**task.support, **prefixed(f"tasks/{task.path}", task.files)})
    files |= prefixed(solution, workspace_of(task, snapshot))
    budget = task.manifest.budget_seconds
    confined = Confined(confinement)
    with _archive_of(files) as source, tempfile.TemporaryFile() as answer:
        try:
            arguments = ["-c", _BOOTSTRAP, solution, f"tasks/{task.path}/{task.manifest.grader}"]
            process = confined.start(arguments, stdin=source, stdout=answer, stderr=answer)
            watch = Watch(psutil.Process(process.pid), math.inf, confinement.limits)  # for memory alone
            with contextlib.closing(watch):
                finished = ends_within(process, budget, should_stop)
        finally:
            confined.end()
        answer.seek(0)
        before, started, report = answer.read(confinement.limits.value_mb * MB).partition(_STARTED)
    if not started:
        reason = before.decode(errors="replace").strip().rpartition("\n")[2]
        raise EngineError(f"pytest did not start in the sandbox: {reason}")
    if not finished:
        note = f"It ran past the task's budget of {budget:g} s, which scores 0 in this suite."
        return Grade(isolation="in-process", note=note, repeatable=False)
    try:
        cases = ElementTree.fromstring(report).iter("testcase")
    except ElementTree.ParseError:
        note = watch.breach or "pytest ended without a report."
        return Grade(isolation="in-process", note=note, repeatable=False)
    return Grade(isolation="in-process", tests=tuple(map(_verdict_of, cases)))


def _archive_of(files: Files) -> IO[bytes]:
    file = tempfile.TemporaryFile()  # noqa: SIM115
    with tarfile.open(fileobj=file, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    file.seek(0)
    return file


def _verdict_of(case: ElementTree.Element) -> Verdict:
    name = case.get("name", "")
    for child in case:
        if child.tag in ("failure", "error"):
            return Verdict(
                name=name, outcome="failed", message=child.get("message", "")[:_MESSAGE_CHARACTERS]
            )
    return Verdict(name=name, outcome="passed" if case.find("skipped") is None else "skipped")
