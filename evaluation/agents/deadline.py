"""When to stop waiting for an agent: its time is up, or its caller has cancelled."""

import time
from collections.abc import Callable

POLL_SECONDS = 0.05
_ASK_SECONDS = 0.25  # the caller's answer may cost a database query


class Deadline:
    def __init__(self, seconds: float, should_stop: Callable[[], bool] = lambda: False) -> None:
        self.seconds = seconds
        self.cancelled = False
        self._should_stop = should_stop
        self._started = self._next_question = time.monotonic()

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def reached(self) -> bool:
        if not self.cancelled and time.monotonic() >= self._next_question:
            self.cancelled = self._should_stop()
            self._next_question = time.monotonic() + _ASK_SECONDS
        return self.cancelled or self.elapsed >= self.seconds

    def wait_for(self, condition: Callable[[], object]) -> bool:
        """Whether `condition` came true in time."""
        while not condition():
            if self.reached():
                return False
            time.sleep(POLL_SECONDS)
        return True
