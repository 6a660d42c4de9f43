"""Holding a process tree to its limits, by measures that a busy machine does not change."""

import contextlib
import threading
import time
from collections.abc import Iterator

import psutil

from evaluation.limits import MB, Limits
from evaluation.sandbox import meters
from evaluation.sandbox.lifetime import descendants, kill_all

WALL_CLOCK_FACTOR = 20  # the backstop, as a multiple of the CPU limit

_TICK_SECONDS = 0.1
_IDLE_SHARE = 0.05


class Watch:
    """Kills the tree below and including `root` when it passes a limit, and keeps the reason.

    Time spent asleep or deadlocked, while someone waits for the tree, is limited like CPU time.
    """

    def __init__(self, root: psutil.Process, cpu_limit: float, limits: Limits) -> None:
        self.cpu_limit = cpu_limit
        self.breach = ""
        self.by_wall_clock = False
        self._root = root
        self._limits = limits
        self._cpu_before = meters.tree_cpu_seconds([root])
        self._cpu = self._idle = self._waited = 0.0
        self._cpu_excused = 0.0
        self._waiting = False
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    @property
    def spent(self) -> float:
        """What counts against a task's budget."""
        return max(self._cpu + self._idle, self._waited / WALL_CLOCK_FACTOR)

    @contextlib.contextmanager
    def waiting(self) -> Iterator[None]:
        before, self._waiting = self._waiting, True
        try:
            yield
        finally:
            self._waiting = before

    def restart(self, cpu_limit: float, grace: float) -> None:
        """Count CPU time against a new limit from now on, and kill only `grace` seconds past it."""
        self._read_cpu([self._root, *descendants(self._root.pid)])
        self._cpu_excused = self._cpu + grace
        self.cpu_limit = cpu_limit

    def close(self) -> None:
        """Call once `root` has reaped the rest, so that the last reading misses nothing."""
        self._done.set()
        self._thread.join()
        self._read_cpu([self._root])
        self.breach = self.breach or self._time_breach()

    def _run(self) -> None:
        last = time.monotonic()
        while not self._done.wait(_TICK_SECONDS):
            tree = [self._root, *descendants(self._root.pid)]
            used = self._read_cpu(tree)
            # A long gap means that this thread was held up, and shows nothing about the tree.
            elapsed, last = min(time.monotonic() - last, 3 * _TICK_SECONDS), time.monotonic()
            if self._waiting:
                self._waited += elapsed
                if used <= _IDLE_SHARE * elapsed and not meters.wants_cpu(tree):
                    self._idle += elapsed
            if breach := self._time_breach() or self._memory_breach(tree):
                self.breach = breach
                kill_all(tree)
                return

    def _read_cpu(self, tree: list[psutil.Process]) -> float:
        before, self._cpu = self._cpu, max(self._cpu, meters.tree_cpu_seconds(tree) - self._cpu_before)
        return self._cpu - before

    def _time_breach(self) -> str:
        if self._cpu - self._cpu_excused > self.cpu_limit:
            return f"The solution used more than {self.cpu_limit:.3g} s of CPU time."
        patience = max(self.cpu_limit, self._limits.test_cpu_seconds)  # a tight gate needs as long to start
        if self._idle > patience:
            return f"The solution hung: it did nothing for {patience:.3g} s."
        if self._waited > WALL_CLOCK_FACTOR * patience:
            self.by_wall_clock = True
            return f"The solution gave no answer in {self._waited:.0f} s."
        return ""

    def _memory_breach(self, tree: list[psutil.Process]) -> str:
        if meters.holds_more_memory_than(tree, self._limits.memory_mb * MB):
            return f"The solution used more memory than {self._limits.describe('memory_mb')}."
        return ""
