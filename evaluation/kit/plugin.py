"""The pytest plugin that gives graders their fixtures, and keeps the solution from steering pytest."""

import contextlib
import sys
from collections.abc import Callable, Generator, Sequence
from pathlib import Path
from typing import Any

import pytest

from evaluation.kit import growth as growth_fit
from evaluation.kit.candidate import Candidate
from evaluation.kit.gates import Gate
from evaluation.kit.solution import Solution, Workspace
from evaluation.kit.wire.exceptions import location_of

GATE_MARKS = ("correct", "safe")

_GROWTH_SECONDS = 3


class Examination:
    """The candidate whose grader is running. A direct pytest run may go through several tasks."""

    def __init__(self, candidate: Candidate | None = None) -> None:
        self.candidate = candidate
        self._assigned = candidate is not None
        self._folder: Path | None = None
        self._fixtures_that_used_it: set[str] = set()
        self._uses_before = 0
        self.reported = False  # whether the present test is already known to have failed

    def current(self) -> Candidate:
        if self.candidate is None:
            pytest.fail("This test is not in a task's folder: no task.json lies above it.")
        return self.candidate

    def begin(self, item: pytest.Item) -> None:
        if not self._assigned:
            self._turn_to(next((path for path in item.path.parents if (path / "task.json").is_file()), None))
        self.reported = False
        if self.candidate:
            self.candidate.begin_test()
            self._uses_before = self.candidate.uses

    def note_shared_use(self, fixture: str) -> None:
        self._fixtures_that_used_it.add(fixture)

    def has_met_the_solution(self, item: pytest.Item) -> bool:
        shared = self._fixtures_that_used_it.intersection(getattr(item, "fixturenames", ()))
        return bool(shared) or self.current().uses > self._uses_before

    def _turn_to(self, folder: Path | None) -> None:
        if folder != self._folder:
            from evaluation.grading.assignments import assignment_from_environment  # slow, and rarely needed

            if self.candidate:
                self.candidate.end()
            self.candidate = None
            self.candidate = Candidate(assignment_from_environment(folder)) if folder else None
            self._folder = folder


EXAMINATION = pytest.StashKey[Examination]()


@pytest.fixture(scope="session")
def solution(pytestconfig: pytest.Config) -> Solution:
    return Solution(pytestconfig.stash[EXAMINATION].current)


@pytest.fixture(scope="session")
def workspace(pytestconfig: pytest.Config) -> Workspace:
    return Workspace(pytestconfig.stash[EXAMINATION].current)


@pytest.fixture(scope="session")
def gate(pytestconfig: pytest.Config) -> Callable[..., Gate]:
    """`gate(cpu_seconds=2, memory_mb=100).name(...)` calls the solution's `name` within those limits."""

    def open_gate(*, cpu_seconds: float | None = None, memory_mb: float | None = None) -> Gate:
        return Gate(pytestconfig.stash[EXAMINATION].current(), cpu_seconds, memory_mb)

    return open_gate


@pytest.fixture
def growth(gate: Callable[..., Gate], request: pytest.FixtureRequest) -> Callable[..., None]:
    """`growth(lambda timed, n: timed.name(input_of(n)), sizes)` reports a Big-O. Such a test never counts."""

    def measure(call: Callable[[Gate, int], object], sizes: Sequence[int]) -> None:
        timed = gate(cpu_seconds=_GROWTH_SECONDS)
        readings = request.config.stash[EXAMINATION].current().gate_readings
        finished = []
        with contextlib.suppress(Exception, pytest.fail.Exception):
            for size in sorted(sizes):
                call(timed, size)
                finished.append((size, readings[-1]["cpu_seconds"]))
        done, seconds = [size for size, _ in finished], [time for _, time in finished]
        report = {"fitted": growth_fit.fit(done, seconds), "sizes": done, "cpu_seconds": seconds}
        request.node.user_properties.append(("growth", {"name": request.node.name, **report}))

    return measure


def is_advisory(item: pytest.Item) -> bool:
    return "growth" in getattr(item, "fixturenames", ())


def pytest_configure(config: pytest.Config) -> None:
    config.stash.setdefault(EXAMINATION, Examination())
    for mark in GATE_MARKS:
        config.addinivalue_line("markers", f"{mark}: the gate of the minimalism track that this test is in")


def pytest_unconfigure(config: pytest.Config) -> None:
    if candidate := config.stash[EXAMINATION].candidate:
        candidate.end()


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Generator[None, Any, Any]:
    """Let a grader import the modules beside it, although another task has some of the same name."""
    if not isinstance(collector, pytest.Module):
        return (yield)
    folder = collector.path.parent
    sys.path.insert(0, str(folder))
    try:
        return (yield)
    finally:
        sys.path.remove(str(folder))
        for path in folder.glob("*.py"):
            if getattr(sys.modules.get(path.stem), "__file__", None) == str(path) != str(collector.path):
                del sys.modules[path.stem]


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    # Last in its file, so that an advisory test spends none of the budget that counted ones need.
    files = {path: place for place, path in enumerate(dict.fromkeys(item.path for item in items))}
    items.sort(key=lambda item: (files[item.path], is_advisory(item)))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> Generator[None, Any, Any]:
    item.config.stash[EXAMINATION].begin(item)
    return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef: Any, request: pytest.FixtureRequest) -> Generator[None, Any, Any]:
    """A fixture that outlives one test gets a sitting of its own."""
    examination = request.config.stash[EXAMINATION]
    candidate = examination.candidate
    if fixturedef.scope == "function" or candidate is None:
        return (yield)
    uses = candidate.uses
    try:
        return (yield)
    finally:
        if candidate.uses > uses:
            examination.note_shared_use(fixturedef.argname)
            candidate.end_sitting()
            if candidate.failure:
                failure = pytest.fail.Exception(candidate.failure, pytrace=False)
                fixturedef.cached_result = (None, fixturedef.cache_key(request), (failure, None))
                raise failure
            candidate.begin_test()


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
    report: pytest.TestReport = yield
    examination = item.config.stash[EXAMINATION]
    if (candidate := examination.candidate) is None:
        return report
    if call.when == "teardown":
        candidate.end_sitting()
        report.sections.append(("Solution's output", candidate.output.decode(errors="replace")))
    if call.excinfo and (location := location_of(call.excinfo.value)):
        report.sections.append(("Raised in the solution at", location))
    reason = "" if examination.reported or is_advisory(item) else candidate.failure
    if report.skipped and (hasattr(report, "wasxfail") or examination.has_met_the_solution(item)):
        reason = reason or "A grader may skip a test only before it uses the solution, and expect no failure."
    if reason and not report.failed:
        report.outcome, report.longrepr = "failed", reason
        vars(report).pop("wasxfail", None)
    examination.reported |= report.failed
    return report
