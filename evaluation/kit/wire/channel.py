"""Whole messages over a stream socket."""

import socket
import struct

_HEADER = struct.Struct("!Q")


class WireError(Exception):
    """The other end is gone, or has sent what the protocol does not allow."""


class Closed(WireError):
    pass


class TooLarge(WireError):
    pass


class Channel:
    def __init__(self, connection: socket.socket, largest: int | None = None) -> None:
        self.connection = connection
        self._largest = largest

    def send(self, payload: bytes) -> None:
        try:
            self.connection.sendall(_HEADER.pack(len(payload)) + payload)
        except OSError:
            raise Closed from None

    def receive(self) -> bytearray:
        (size,) = _HEADER.unpack(self._read(_HEADER.size))
        if self._largest is not None and size > self._largest:
            raise TooLarge
        return self._read(size)

    def _read(self, size: int) -> bytearray:
        buffer = bytearray(size)
        rest = memoryview(buffer)
        while rest:
            try:
                count = self.connection.recv_into(rest)
            except OSError:
                count = 0
            if not count:
                raise Closed
            rest = rest[count:]
        return buffer
