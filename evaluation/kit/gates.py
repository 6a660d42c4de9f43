"""Gates: one call, in a fresh process, held to a CPU time and a memory growth measured from outside."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

import psutil

from evaluation.kit.candidate import Candidate
from evaluation.limits import MB
from evaluation.sandbox import meters, seccomp

_DECODING_SECONDS = 30  # for the arguments, which is not the solution's work
_OVERRUN_SECONDS = 0.5  # the watch counts in ticks; the gate's own reading decides


@dataclass(frozen=True)
class Measurement:
    cpu_seconds: float
    memory_mb: float


class Gate:
    """Use it like `solution`, for one call at a time. Importing the solution and sending the result count."""

    def __init__(self, candidate: Candidate, cpu_seconds: float | None, memory_mb: float | None) -> None:
        self._candidate = candidate
        self._cpu_seconds = cpu_seconds or candidate.limits.test_cpu_seconds
        self._memory_mb = memory_mb

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *given, **named: self._request("invoke", name, given, named)

    def _request(self, *request: object) -> Any:
        candidate = self._candidate
        watch = candidate.begin_sitting(_DECODING_SECONDS)
        try:
            remote = candidate.remote
            # A child's CPU time and memory would not show in its parent.
            remote.request(
                "prepare", seccomp.no_new_processes() if seccomp.is_supported() else None, *request
            )
            meters.reset_peak_memory(remote.pid)
            before = self._read(remote.pid)
            watch.restart(self._cpu_seconds, grace=_OVERRUN_SECONDS)
            try:
                return remote.request("start")
            finally:
                if not candidate.failure:
                    self._judge(before, self._read(remote.pid))
        finally:
            # A lazy result dies here, so it cannot do its work after the meters are read.
            candidate.end_sitting()

    def _read(self, pid: int) -> Measurement:
        try:
            return Measurement(meters.cpu_seconds(pid), meters.peak_memory(pid) / MB)
        except (OSError, psutil.Error):
            self._candidate.fail("The solution's process ended before it could be measured.")

    def _judge(self, before: Measurement, after: Measurement) -> None:
        used = Measurement(after.cpu_seconds - before.cpu_seconds, after.memory_mb - before.memory_mb)
        limits = {"cpu_limit": self._cpu_seconds, "memory_limit": self._memory_mb}
        self._candidate.gate_readings.append(asdict(used) | limits)
        if used.cpu_seconds > self._cpu_seconds:
            self._candidate.fail(
                f"The call took {used.cpu_seconds:.2f} s of CPU time, of {self._cpu_seconds:g} s."
            )
        if self._memory_mb is not None and used.memory_mb > self._memory_mb:
            self._candidate.fail(
                f"The call took {used.memory_mb:.0f} MB of memory, of {self._memory_mb:g} MB."
            )
