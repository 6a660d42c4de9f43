"""A solution under examination: its host, and what the present test has made it do."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

import psutil
import pytest

from evaluation.errors import EngineError
from evaluation.kit.assignment import Assignment
from evaluation.kit.handles import Remote
from evaluation.kit.hosting import Host, HostRefusal
from evaluation.kit.wire.channel import Channel, Closed, WireError
from evaluation.kit.wire.peer import GaveUp
from evaluation.limits import MB
from evaluation.sandbox.watch import Watch


class Candidate:
    """A *sitting* starts from a fresh workspace at the first use, and lasts until `end_sitting`."""

    def __init__(self, assignment: Assignment, host: Host | None = None) -> None:
        self.assignment = assignment
        self.limits = assignment.confinement.limits
        self.uses = 0
        self.repeatable = True
        self.fault = ""  # of the machinery
        self._spent = 0.0
        self._host = host
        self._watch: Watch | None = None
        self._remote: Remote | None = None
        self.begin_test()

    def begin_test(self) -> None:
        self.failure = ""
        self.output = b""
        self.gate_readings: list[dict[str, Any]] = []
        self._written: dict[str, bytes] = {}
        self._cpu_limit = float(self.limits.test_cpu_seconds)

    def fail(self, reason: str) -> NoReturn:
        """Remembered, so that the test fails even if the grader catches it."""
        self.failure = self.failure or reason
        pytest.fail(self.failure, pytrace=False)

    def allow(self, cpu_seconds: float) -> None:
        self._cpu_limit = cpu_seconds
        if self._watch:
            self._watch.cpu_limit = self._within_budget(cpu_seconds)

    @property
    def remote(self) -> Remote:
        """The fork that holds the imported solution."""
        if self._remote is None:
            with self.exchange():
                connection, pid = self._running_host().fork()
            self._remote = Remote(Channel(connection, self.limits.value_mb * MB), pid, self, self.limits)
        return self._remote

    @property
    def workspace(self) -> Path:
        with self.exchange():
            return self._running_host().workspace

    def ask_host(self, operation: str, *arguments: object) -> Any:
        with self.exchange():
            return self._running_host().ask(operation, *arguments)

    def write(self, name: str, content: bytes) -> None:
        self.ask_host("write", {name: content})
        self._written[name] = content

    def keep_output(self, printed: bytes) -> None:
        self.output = (self.output + printed)[: self.limits.output_mb * MB]

    @contextlib.contextmanager
    def exchange(self) -> Iterator[None]:
        """Around every wait for the sandbox: whatever goes wrong in there fails the test."""
        self.uses += 1
        if self.failure:
            self.fail(self.failure)
        watch = self._watch or self.begin_sitting(self._cpu_limit)
        try:
            with watch.waiting():
                yield
        except (WireError, HostRefusal, ConnectionError) as error:
            self.fail(watch.breach or _explain(error))

    def begin_sitting(self, cpu_limit: float) -> Watch:
        self.end_sitting()
        self.uses += 1
        if self._spent >= self.assignment.budget_seconds:
            self.fail(f"The task's budget of {self.assignment.budget_seconds:g} s was already spent.")
        process = self._await_host()
        self._watch = watch = Watch(process, self._within_budget(cpu_limit), self.limits)
        self.ask_host("lay_out")
        if self._written:
            self.ask_host("write", self._written)
        return watch

    def end_sitting(self) -> None:
        """Ends every process of the solution's. A limit that it passed on the way is a failure."""
        if self._remote:
            self._remote.end()
        watch, self._watch, self._remote = self._watch, None, None
        if watch is None:
            return
        reusable = False
        with contextlib.suppress(WireError, HostRefusal), watch.waiting():
            self.keep_output(self._running_host().clear())
            reusable = True
        watch.close()
        if watch.breach or not reusable:
            self.end()
        self._spent += watch.spent
        self.repeatable &= not watch.by_wall_clock
        self.failure = self.failure or watch.breach

    def end(self) -> None:
        if self._host:
            self._host.end()
        self._host = None

    def _running_host(self) -> Host:
        if self._host is None:
            self._host = Host(self.assignment)
        return self._host

    def _await_host(self) -> psutil.Process:
        try:
            return self._running_host().await_start()
        except EngineError as error:
            self.fault = str(error)
            pytest.exit(self.fault)

    def _within_budget(self, cpu_seconds: float) -> float:
        return min(cpu_seconds, self.assignment.budget_seconds - self._spent)


def _explain(error: Exception) -> str:
    if isinstance(error, GaveUp):
        return str(error)
    if isinstance(error, HostRefusal):
        return f"In the solution's workspace: {error}"
    if isinstance(error, Closed | ConnectionError):
        return "The solution's process ended without an answer."
    return f"The solution broke the protocol ({error})."
