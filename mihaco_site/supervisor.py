"""Keeps one worker process running for each queue, and leaves none behind."""

import contextlib
import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator

from evaluation.sandbox.lifetime import end_tree

log = logging.getLogger(__name__)

_CHECK_SECONDS = 1
_GRACE_SECONDS = 20


def stop_signal() -> threading.Event:
    """Set by Ctrl-C, by `kill` and by a terminal that closes."""
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda *_: stop.set())
    return stop


class Workers:
    """To be used from the main thread: the kernel ends a worker when the thread that started it ends."""

    def __init__(self, queues: Iterable[str]) -> None:
        self._processes = {queue: _start(queue) for queue in queues}

    def keep_running(self, stop: threading.Event) -> None:
        while not stop.wait(_CHECK_SECONDS):
            for queue, process in self._processes.items():
                if process.poll() is not None:
                    log.warning("The %s worker ended (%s) and is started again.", queue, process.returncode)
                    self._processes[queue] = _start(queue)

    def stop(self) -> None:
        for process in self._processes.values():
            process.terminate()
        for process in self._processes.values():
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_GRACE_SECONDS)
            end_tree(process)


@contextlib.contextmanager
def running_workers(queues: Iterable[str]) -> Iterator[Workers]:
    workers = Workers(queues)
    try:
        yield workers
    finally:
        workers.stop()


def _start(queue: str) -> subprocess.Popen[bytes]:
    # -P keeps the current folder off the import path. In a session of its own, a worker hears of
    # Ctrl-C once, from us, and the solutions and agents below it not at all.
    command = [sys.executable, "-P", "-m", "mihaco_site", "worker", "--queues", queue]
    return subprocess.Popen(
        [*command, "--parent", str(os.getpid())], stdin=subprocess.DEVNULL, start_new_session=True
    )
