"""Running a grader under pytest, and recording what became of each test."""

import errno
import os
import sys
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from evaluation.kit import plugin
from evaluation.kit.assignment import Assignment
from evaluation.kit.candidate import Candidate
from evaluation.kit.hosting import Host
from evaluation.kit.wire.exceptions import location_of
from evaluation.limits import MB, Limits

_MESSAGE_CHARACTERS = 2_000
_OUTPUT_CHARACTERS = 20_000
_UNUSED_PLUGINS = (
    *("cacheprovider", "debugging", "doctest", "faulthandler", "junitxml", "legacypath", "logging"),
    *("pastebin", "setuponly", "setupplan", "stepwise", "threadexception", "unraisableexception"),
)


class Recorder:
    def __init__(self, candidate: Candidate) -> None:
        self.tests: dict[str, dict[str, str]] = {}
        self.growth: list[object] = []
        self.gates: list[object] = []
        self.collection_error = ""
        self._candidate = candidate
        self._failed: set[str] = set()
        self._output_left = candidate.limits.output_mb * MB

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        config.stash[plugin.EXAMINATION] = plugin.Examination(self._candidate)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.collection_error = report.longreprtext.strip().rpartition("\n")[2].removeprefix("E ").strip()

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        several_files = len({item.path for item in session.items}) > 1
        for item in session.items:
            if not plugin.is_advisory(item):
                name = item.nodeid if several_files else item.nodeid.partition("::")[2]
                self.tests[item.nodeid] = {
                    "name": name,
                    "outcome": "failed",
                    "message": "It was never reached.",
                    "mark": next((m.name for m in item.iter_markers() if m.name in plugin.GATE_MARKS), ""),
                }

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, Any, Any]:
        report = yield
        if item.nodeid in self.tests:
            self._record(self.tests[item.nodeid], report, call)
        elif call.when == "teardown":
            self.growth += [value for name, value in item.user_properties if name == "growth"]
        return report

    def _record(self, test: dict[str, str], report: pytest.TestReport, call: pytest.CallInfo[None]) -> None:
        if report.nodeid not in self._failed and (call.when == "call" or not report.passed):
            test.update(outcome=report.outcome, message=self._message(report, call)[:_MESSAGE_CHARACTERS])
        if report.failed:
            self._failed.add(report.nodeid)
        if call.when == "teardown":
            kept = self._candidate.output[: min(_OUTPUT_CHARACTERS, self._output_left)]
            self._output_left -= len(kept)
            self.gates += [{"test": test["name"], **reading} for reading in self._candidate.gate_readings]
            test["output"] = kept.decode(errors="replace")

    def _message(self, report: pytest.TestReport, call: pytest.CallInfo[None]) -> str:
        if report.passed:
            return ""
        if self._candidate.failure or isinstance(report.longrepr, str) or call.excinfo is None:
            return self._candidate.failure or report.longreprtext
        message = call.excinfo.exconly(tryshort=True)
        if location := location_of(call.excinfo.value):
            message += f"\nraised at {location}{_limit_behind(call.excinfo.value, self._candidate.limits)}"
        return message


def _limit_behind(error: BaseException, limits: Limits) -> str:
    """The kernel holds these limits, so the solution meets each as an ordinary error."""
    number = error.errno if isinstance(error, OSError) and isinstance(error.errno, int) else None
    signs = {
        "memory_mb": isinstance(error, MemoryError) or number == errno.ENOMEM,
        "processes": number == errno.EAGAIN or "can't start new thread" in str(error),
        "scratch_mb": number in (errno.ENOSPC, errno.EFBIG),
    }
    return "".join(f"\nIt may have reached {limits.describe(name)}." for name, seen in signs.items() if seen)


def run_pytest(grader: Path, assignment: Assignment, host: Host) -> dict[str, object]:
    sys.dont_write_bytecode = True  # into the suite
    folder = str(grader if grader.is_dir() else grader.parent)
    options = ["-c", os.devnull, "--rootdir", folder, "--confcutdir", folder, "--import-mode=importlib"]
    options += ["-qq", "--tb=no", "--capture=no", f"--basetemp={Path.cwd() / 'pytest'}"]
    options += [f"-pno:{name}" for name in _UNUSED_PLUGINS]
    options += ["--exitfirst"] if assignment.stop_at_failure else []
    candidate = Candidate(assignment, host)
    recorder = Recorder(candidate)
    status = pytest.main([*options, str(grader)], plugins=[plugin, recorder])
    fault = candidate.fault
    if recorder.collection_error:
        fault = f"The grader cannot be loaded: {recorder.collection_error}"
    elif status in (pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR):
        fault = f"pytest could not run the grader (exit status {int(status)})."
    elif not recorder.tests:
        fault = "The grader has no tests."
    findings = {"tests": list(recorder.tests.values()), "growth": recorder.growth, "gates": recorder.gates}
    return {"fault": fault, "repeatable": candidate.repeatable, **findings}
