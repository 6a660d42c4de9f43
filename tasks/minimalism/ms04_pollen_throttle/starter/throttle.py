"""Decides which requests reach the forecast model. The server runs in a single thread."""

from dataclasses import dataclass

PER_MINUTE = 20


@dataclass(frozen=True)
class Request:
    account: str  # whose API key it carried
    path: str
    received: float  # seconds on the server's clock, which never goes back


class Throttle:
    def admit(self, request: Request) -> bool:
        raise NotImplementedError
