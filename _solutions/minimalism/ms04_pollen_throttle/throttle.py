"""Decides which requests reach the forecast model. The server runs in a single thread."""

from collections import Counter
from dataclasses import dataclass

PER_MINUTE = 20


@dataclass(frozen=True)
class Request:
    account: str  # whose API key it carried
    path: str
    received: float  # seconds on the server's clock, which never goes back


class Throttle:
    def __init__(self) -> None:
        self._minute, self._asked = None, Counter()

    def admit(self, request: Request) -> bool:
        minute = request.received // 60
        if minute != self._minute:
            self._minute, self._asked = minute, Counter()
        self._asked[request.account] += 1
        return self._asked[request.account] <= PER_MINUTE
