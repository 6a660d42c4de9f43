"""Named timers on a clock that the caller advances."""

import heapq
import itertools
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Timer:
    due: int
    every: int | None
    action: Callable[[], object]
    ticket: int  # tells this timer's entry in the queue from those of earlier timers with its name


class Timers:
    def __init__(self) -> None:
        self.now = 0
        self._timers: dict[str, Timer] = {}
        self._queue: list[tuple[int, int, str]] = []  # cancelled entries stay until their time comes
        self._tickets = itertools.count()

    def set(self, name: str, delay: int, action: Callable[[], object], every: int | None = None) -> None:
        if delay < 0 or (every is not None and every <= 0):
            raise ValueError("a timer cannot be due in the past, or repeat without a pause")
        due, ticket = self.now + delay, next(self._tickets)
        self._timers[name] = Timer(due, every, action, ticket)
        heapq.heappush(self._queue, (due, ticket, name))

    def cancel(self, name: str) -> bool:
        return self._timers.pop(name, None) is not None

    def pending(self) -> dict[str, int]:
        return {name: timer.due for name, timer in self._timers.items()}

    def advance(self, seconds: int) -> None:
        until = self.now + seconds
        while self._queue and self._queue[0][0] <= until:
            due, ticket, name = heapq.heappop(self._queue)
            timer = self._timers.get(name)
            if timer is None or timer.ticket != ticket:
                continue
            self.now = due
            if timer.every is None:
                del self._timers[name]
            else:
                self.set(name, timer.every, timer.action, every=timer.every)
            timer.action()
        self.now = until
