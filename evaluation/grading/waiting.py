"""Waiting for a grading process, which the caller may call off."""

import contextlib
import subprocess
import threading
import time
from collections.abc import Callable

from evaluation.errors import Stopped

_POLL_SECONDS = 0.2


def ends_within(process: subprocess.Popen[bytes], seconds: float, should_stop: Callable[[], bool]) -> bool:
    # Popen.wait with a time-out polls, which would add up to 50 ms to every task.
    waiter = threading.Thread(target=_wait, args=(process,), daemon=True)
    waiter.start()
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        waiter.join(_POLL_SECONDS)
        if not waiter.is_alive():
            return True
        if should_stop():
            raise Stopped
    return False


def _wait(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError):
        process.wait()
