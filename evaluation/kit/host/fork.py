"""A fork of the host that holds the solution, and does with it what the grader asks."""

import __future__

import contextlib
import functools
import operator
import os
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from ..wire.channel import Channel, Closed
from ..wire.peer import GIVE_UP, RAISE, RETURN, Peer
from . import kernel, loading


class _Unusable(BaseException):
    """The solution cannot be imported. This must not pass for an exception that a test expects."""


class _Callback:
    """A function or an iterator of the grader's."""

    def __init__(self, request: Callable[..., Any]) -> None:
        self._request = request
        self.__name__ = self.__qualname__ = "callback"

    def __call__(self, /, *arguments: object, **named: object) -> Any:
        return self._request("call", self, arguments, named)

    def __iter__(self) -> "_Callback":
        return self

    def __next__(self) -> Any:
        return self._request("next", self)


class Fork(Peer):
    def __init__(self, channel: Channel, workspace: Path, module: str) -> None:
        super().__init__(channel)
        self._workspace = workspace
        self._module = module
        self._talking = threading.RLock()  # the solution may call back from several threads
        self._prepared: tuple[Any, ...] = ()
        self._operations: dict[str, Callable[..., Any]] = {
            "lookup": lambda name: getattr(self._solution, name),
            "probe": lambda source, name, given, named: _compile(source, name)(
                self._solution, *given, **named
            ),
            "invoke": lambda name, given, named: getattr(self._solution, name)(*given, **named),
            "call": lambda function, given, named: function(*given, **named),
            "enter": lambda manager: type(manager).__enter__(manager),
            "exit": _leave,
            "prepare": self._prepare,
            "start": lambda: self._operations[self._prepared[0]](*self._prepared[1:]),
            **{function.__name__: function for function in (getattr, setattr, iter, next, len, bool, str)},
            **{name: getattr(operator, name) for name in ("getitem", "setitem", "delitem")},
        }

    def serve(self) -> NoReturn:
        with contextlib.suppress(Closed), self._talking:
            while True:
                _, (operation, arguments) = self.receive()
                self._talking.release()
                reply = self.answer(operation, arguments)
                self._talking.acquire()
                self.send(*reply)
        os._exit(0)

    def answer(self, operation: str, arguments: list[Any]) -> tuple[str, object]:
        try:
            return RETURN, self._operations[operation](*arguments)
        except _Unusable as error:
            return GIVE_UP, str(error)
        except BaseException as error:
            return RAISE, error
        finally:
            with contextlib.suppress(Exception):
                sys.stdout.flush()

    def send(self, kind: str, value: object) -> None:
        try:
            super().send(kind, value)
        except Closed:
            raise
        except Exception as error:
            super().send(GIVE_UP, f"The solution's value cannot be sent to the grader: {error!r}")

    def stand_in(self) -> object:
        return _Callback(self._request)

    def _request(self, operation: str, *arguments: object) -> Any:
        with self._talking:
            kind, value = self.ask(operation, *arguments)
        if kind == RAISE:
            raise value
        return value

    @functools.cached_property
    def _solution(self) -> ModuleType:
        if not (self._workspace / self._module).is_file():
            raise _Unusable(f"The solution has no {self._module}.")
        try:
            return loading.import_solution(self._workspace / self._module, self._workspace)
        except BaseException as error:
            reason = "".join(traceback.format_exception(error, limit=-1, chain=False)[-5:])
            raise _Unusable(f"Importing {self._module} failed:\n{reason}") from None

    def _prepare(self, system_call_filter: bytes | None, *request: Any) -> None:
        """Hold a gated call, decoded, until the grader has read the meters. No solution code has run yet."""
        self._prepared = request
        if system_call_filter:
            kernel.install_filter(system_call_filter)
        kernel.return_free_memory()


def _leave(manager: Any, error: BaseException | None) -> bool:
    return bool(type(manager).__exit__(manager, None if error is None else type(error), error, None))


def _compile(source: str, name: str) -> Any:
    scope: dict[str, Any] = {"__name__": "probe"}
    exec(compile(source, f"<probe {name}>", "exec", __future__.annotations.compiler_flag), scope)
    return scope[name]
