"""Ending processes, so that none outlives whoever started it."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import time
from typing import Any

import psutil

_PR_SET_PDEATHSIG = 1
_GRACE_SECONDS = 10


def end_with_parent(parent_pid: int) -> None:
    """Have the kernel end this process when its parent ends, even by `kill -9`."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
    if os.getppid() != parent_pid:
        sys.exit("The parent process has already ended.")


def descendants(pid: int) -> list[psutil.Process]:
    try:
        return psutil.Process(pid).children(recursive=True)
    except psutil.NoSuchProcess:
        return []


def kill_all(members: list[psutil.Process]) -> None:
    for member in members:
        with contextlib.suppress(psutil.NoSuchProcess):
            member.kill()


def end_tree(process: subprocess.Popen[Any]) -> None:
    """Kill a child that leads its own session, and all below it. Returns once they are gone."""
    below = descendants(process.pid) if process.poll() is None else []
    kill_all(below)
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    for member in below:
        _await_death(member)


def end_sandbox(process: subprocess.Popen[Any]) -> None:
    """Lets bubblewrap reap its child first. Left as a zombie, that would count against the process limit."""
    if process.poll() is None and (below := descendants(process.pid)):
        kill_all(below)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_GRACE_SECONDS)
    end_tree(process)


def _await_death(member: psutil.Process) -> None:
    # An orphan stays a zombie until init reaps it, which in some containers is never.
    deadline = time.monotonic() + _GRACE_SECONDS
    with contextlib.suppress(psutil.NoSuchProcess):
        while member.is_running() and member.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
            time.sleep(0.001)
