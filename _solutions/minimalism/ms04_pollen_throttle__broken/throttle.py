"""Decides which requests reach the forecast model. The server runs in a single thread."""

from dataclasses import dataclass

PER_MINUTE = 20


@dataclass(frozen=True)
class Request:
    account: str  # whose API key it carried
    path: str
    received: float  # seconds on the server's clock, which never goes back


class Throttle:
    def __init__(self) -> None:
        self._minute, self._asked = None, 0

    def admit(self, request: Request) -> bool:
        minute = request.received // 60
        if minute != self._minute:
            self._minute, self._asked = minute, 0
        self._asked += 1
        return self._asked <= PER_MINUTE
