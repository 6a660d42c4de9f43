"""What processes have consumed, as the kernel reports it to someone outside the sandbox."""

import contextlib
import re
import sys
import time
from collections.abc import Iterable
from pathlib import Path

import psutil

_GONE = (psutil.Error, OSError)
_PROCESS_CPU_CLOCK = 2


def cpu_seconds(pid: int) -> float:
    """Of one process with all its threads, to the nanosecond on Linux."""
    if sys.platform == "linux":
        return time.clock_gettime((~pid << 3) | _PROCESS_CPU_CLOCK)  # as clock_getcpuclockid(3) computes it
    return sum(psutil.Process(pid).cpu_times()[:2])


def reset_peak_memory(pid: int) -> None:
    if sys.platform == "linux":
        Path(f"/proc/{pid}/clear_refs").write_text("5")


def peak_memory(pid: int) -> int:
    """In bytes. Only Linux keeps a peak; elsewhere this is the present size."""
    if sys.platform != "linux":
        return psutil.Process(pid).memory_info().rss
    if found := re.search(rb"^VmHWM:\s*(\d+) kB$", Path(f"/proc/{pid}/status").read_bytes(), re.MULTILINE):
        return int(found[1]) * 1024
    raise ProcessLookupError(pid)


def tree_cpu_seconds(tree: Iterable[psutil.Process]) -> float:
    """Of the living, and of the children that they have waited for."""
    seconds = 0.0
    for member in tree:
        with contextlib.suppress(*_GONE):
            seconds += sum(member.cpu_times()[:4])
    return seconds


def holds_more_memory_than(tree: list[psutil.Process], limit: int) -> bool:
    # Resident sizes are cheap to read, but count a page once for each fork that shares it.
    return _memory(tree, shared_once=False) > limit and _memory(tree, shared_once=True) > limit


def wants_cpu(tree: Iterable[psutil.Process]) -> bool:
    """Whether any thread is running, or would be if the machine were less busy."""
    for member in tree:
        with contextlib.suppress(*_GONE):
            threads = (
                [psutil.Process(t.id) for t in member.threads()] if sys.platform == "linux" else [member]
            )
            if any(
                thread.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP) for thread in threads
            ):
                return True
    return False


def _memory(tree: Iterable[psutil.Process], shared_once: bool) -> int:
    total = 0
    for member in tree:
        with contextlib.suppress(*_GONE):
            size = member.memory_info().rss
            with contextlib.suppress(psutil.AccessDenied, AttributeError):
                size = member.memory_full_info().pss if shared_once else size
            total += size
    return total
