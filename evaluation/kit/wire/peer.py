"""One end of a conversation in which either side may ask, while it waits for an answer.

A message is [kind, value]. Objects that are not data stay at home and are lent by number.
"""

from abc import ABC, abstractmethod
from typing import Any

from . import codec, exceptions
from .channel import Channel, WireError

ASK, RETURN, RAISE, GIVE_UP = "ask", "return", "raise", "give up"


class GaveUp(WireError):
    """The other end cannot go on, for the reason given."""


class Peer(ABC):
    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self._lent: dict[int, object] = {}
        self._lent_numbers: dict[int, int] = {}
        self._borrowed: dict[int, object] = {}
        self._borrowed_numbers: dict[int, tuple[int, object]] = {}  # the object keeps its id taken
        self._references: codec.Builders = {
            "yours": self._lent.__getitem__,
            "mine": self._borrow,
            "class": lambda number, *fields: self._keep(number, exceptions.mirror_class(*fields)),
            "error": lambda number, *fields: self._keep(number, exceptions.mirror_error(*fields)),
        }

    @abstractmethod
    def answer(self, operation: str, arguments: list[Any]) -> tuple[str, object]:
        """The reply to the other end's request."""

    @abstractmethod
    def stand_in(self) -> object:
        """A new object to represent one of the other end's."""

    def may_lend(self, value: object) -> bool:
        return True

    def ask(self, operation: str, *arguments: object) -> tuple[str, Any]:
        """The other end's reply: RETURN with a value, or RAISE with an exception."""
        self.send(ASK, [operation, list(arguments)])
        while True:
            match self.receive():
                case ["ask", [str(requested), list(given)]]:
                    self.send(*self.answer(requested, given))
                case ["return", value]:
                    return RETURN, value
                case ["raise", Exception() as error]:
                    return RAISE, error
                case ["give up", str(reason)]:
                    raise GaveUp(reason)
                case _:
                    raise WireError("not a message")

    def send(self, kind: str, value: object) -> None:
        self.channel.send(codec.encode([kind, value], self._refer))

    def receive(self) -> Any:
        return codec.decode(self.channel.receive(), self._references)

    def _refer(self, value: object) -> list[object]:
        if id(value) in self._borrowed_numbers:
            return codec.tagged("yours", self._borrowed_numbers[id(value)][0])
        if id(value) in self._lent_numbers:
            return codec.tagged("mine", self._lent_numbers[id(value)])
        if isinstance(value, type) and issubclass(value, BaseException):
            return codec.tagged("class", self._lend(value), *exceptions.class_fields(value))
        if isinstance(value, BaseException):
            return codec.tagged("error", self._lend(value), *exceptions.error_fields(value))
        if not self.may_lend(value):
            raise TypeError(
                f"A {type(value).__name__} cannot be sent. Send data or a function, or use a probe."
            )
        return codec.tagged("mine", self._lend(value))

    def _lend(self, value: object) -> int:
        number = self._lent_numbers[id(value)] = len(self._lent)
        self._lent[number] = value
        return number

    def _borrow(self, number: int) -> object:
        return self._borrowed[number] if number in self._borrowed else self._keep(number, self.stand_in())

    def _keep(self, number: int, value: object) -> object:
        self._borrowed[number] = value
        self._borrowed_numbers[id(value)] = (number, value)
        return value
