"""Telling from a CLI's words what went wrong."""

import re

from evaluation.agents.excerpts import shorten
from evaluation.agents.records import AgentError, ErrorKind

_MESSAGE_BYTES = 1200


def _status(codes: str) -> str:
    # A bare number could be a line in a stack trace.
    return rf"(?:status|code|error|http)(?:[\W_]|status|code){{0,12}}(?:{codes})\b(?![:.]\d)"


_SIGNS = {
    ErrorKind.AUTHENTICATION: (
        _status("40[13]")
        + r"|unauthori[sz]ed|unauthenticated|authenticat|not logged in|/login|(?:set an|invalid) auth method"
        r"|(?:invalid|incorrect|missing)\b.{0,30}api.?key"
        r"|api.?key\b.{0,30}(?:invalid|missing|not valid|not set)"
        r"|must specify the \w+_API_KEY|credit balance"
    ),
    ErrorKind.RATE_LIMIT: _status("429")
    + r"|rate.?limit|too many requests|quota|usage limit|resource.exhausted",
    ErrorKind.CONNECTION: (
        r"econnrefused|econnreset|enotfound|eai_again|etimedout|fetch failed|error sending request"
        r"|connection ?(?:refused|reset|error|failed|timed out)"
        r"|(?:unable to|cannot|could not|failed to) connect|stream disconnected"
    ),
    ErrorKind.CONFIGURATION: (
        _status("404") + r"|unknown (?:option|argument|flag)|unexpected argument|unrecognized arguments"
        r"|model.?not.?found|cannot be used with"
    ),
    ErrorKind.PROVIDER: _status(r"400|5\d\d") + r"|overloaded|internal server error|api error",
}


class AgentFailure(Exception):
    """Raised by an adapter that cannot go on. `converse` returns it as a value."""

    def __init__(self, kind: ErrorKind, message: str) -> None:
        super().__init__(message)
        self.error = AgentError(kind=kind, message=shorten(message.strip(), _MESSAGE_BYTES))


def classify(message: str, *, status: object = None, otherwise: ErrorKind = ErrorKind.CRASH) -> AgentError:
    """`status` is the HTTP status, where the CLI tells it."""
    message = shorten(message.strip(), _MESSAGE_BYTES)
    return AgentError(kind=kind_of(f"status {status}") or kind_of(message) or otherwise, message=message)


def kind_of(message: str) -> ErrorKind | None:
    return next((kind for kind, sign in _SIGNS.items() if re.search(sign, message, re.IGNORECASE)), None)
