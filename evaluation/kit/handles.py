"""The grader's end of a fork, and the handles by which it holds the solution's objects."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from types import TracebackType
from typing import Any, NoReturn, Protocol

from evaluation.kit.wire import codec
from evaluation.kit.wire.channel import Channel, TooLarge, WireError
from evaluation.kit.wire.peer import RAISE, RETURN, GaveUp, Peer
from evaluation.limits import Limits

_ENVELOPE_LEVELS = 1


class Referee(Protocol):
    def fail(self, reason: str) -> NoReturn: ...

    def exchange(self) -> AbstractContextManager[None]: ...


class Remote(Peer):
    def __init__(self, channel: Channel, pid: int, referee: Referee, limits: Limits) -> None:
        super().__init__(channel)
        self.pid = pid
        self.referee = referee
        self.ended = False
        self._limits = limits

    def request(self, operation: str, *arguments: object) -> Any:
        __tracebackhide__ = True
        if self.ended:
            self.referee.fail("This object belongs to a process that has ended. Keep only data across those.")
        with self.referee.exchange():
            try:
                kind, value = self.ask(operation, *arguments)
            except TooLarge:
                raise GaveUp(f"The solution sent more than {self._limits.describe('value_mb')}.") from None
        if kind == RETURN:
            return value
        if isinstance(value, StopIteration) and operation != "next":
            # It would quietly end whichever map() or zip() of the grader's made this call.
            raise RuntimeError("The solution raised StopIteration.")
        raise value

    def receive(self) -> Any:
        message = super().receive()
        if codec.is_deeper_than(message, self._limits.value_depth + _ENVELOPE_LEVELS):
            raise GaveUp(
                f"The solution sent a value nested deeper than {self._limits.describe('value_depth')}."
            )
        return message

    def answer(self, operation: str, arguments: list[Any]) -> tuple[str, object]:
        """Run a callback. The solution chooses every part of this request."""
        match operation, arguments:
            case "call", [function, tuple(given), dict(named)] if self._is_callback(function):
                return self._outcome(lambda: function(*given, **named))
            case "next", [iterator] if self._is_callback(iterator):
                return self._outcome(lambda: next(iterator))
        raise WireError("only the grader's callbacks can be called")

    def stand_in(self) -> object:
        return Handle(self)

    def may_lend(self, value: object) -> bool:
        if isinstance(value, Handle):
            self.referee.fail("This object belongs to another process. Pass only data between them.")
        return callable(value) or isinstance(value, Iterator)

    def end(self) -> None:
        self.ended = True
        self.channel.connection.close()

    def _is_callback(self, value: object) -> bool:
        return id(value) in self._lent_numbers

    def _outcome(self, work: Callable[[], object]) -> tuple[str, object]:
        try:
            return RETURN, work()
        except AssertionError as error:  # the solution must neither read it nor swallow it
            self.referee.fail(f"An assertion in a callback failed: {error}")
        except Exception as error:
            return RAISE, error


class Handle:
    """An object of the solution's that is not data.

    It equals only itself, and has no order, arithmetic or `in` of its own: the solution would decide those.
    """

    __slots__ = ("_remote",)
    _remote: Remote

    def __init__(self, remote: Remote) -> None:
        object.__setattr__(self, "_remote", remote)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # libraries ask for protocols by such names
            raise AttributeError(name)
        return self._remote.request("getattr", self, name)

    def __setattr__(self, name: str, value: object) -> None:
        self._remote.request("setattr", self, name, value)

    def __call__(self, /, *given: object, **named: object) -> Any:
        return self._remote.request("call", self, given, named)

    def __iter__(self) -> Any:
        return self._remote.request("iter", self)

    def __next__(self) -> Any:
        return self._remote.request("next", self)

    def __getitem__(self, key: object) -> Any:
        return self._remote.request("getitem", self, key)

    def __setitem__(self, key: object, value: object) -> None:
        self._remote.request("setitem", self, key, value)

    def __delitem__(self, key: object) -> None:
        self._remote.request("delitem", self, key)

    def __len__(self) -> int:
        return self._remote.request("len", self)

    def __bool__(self) -> bool:
        return self._remote.request("bool", self)

    def __str__(self) -> str:
        return self._remote.request("str", self)

    def __repr__(self) -> str:
        return "<an object of the solution's, not data>"

    def __enter__(self) -> Any:
        return self._remote.request("enter", self)

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if error is not None and (isinstance(error, AssertionError) or not isinstance(error, Exception)):
            return  # the test has failed, and the solution has no say in that
        if self._remote.request("exit", self, error) and error is not None:
            self._remote.referee.fail(f"The solution's context manager swallowed {error!r}.")
