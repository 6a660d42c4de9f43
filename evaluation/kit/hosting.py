"""The grader's end of the host: starting it in the sandbox, and asking it for forks and files."""

import socket
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import psutil

from evaluation.errors import EngineError
from evaluation.kit.assignment import Assignment
from evaluation.kit.wire import codec
from evaluation.kit.wire.channel import Channel, WireError
from evaluation.limits import MB
from evaluation.sandbox.bubblewrap import Mount
from evaluation.sandbox.confinement import Confined
from evaluation.sandbox.lifetime import descendants, kill_all

_KIT = Path(__file__).resolve().parent
_KIT_INSIDE = Path("/opt/mihaco")
_CREDENTIALS = struct.Struct("iII")
_HOUSEKEEPING_SECONDS = 300

# Under a private name, so that a solution may have a package called `evaluation`.
_BOOTSTRAP = """
import sys
sys.modules["_mihaco"] = kit = type(sys)("_mihaco")
kit.__path__ = [sys.argv[1]]
from _mihaco.host.main import main
main(int(sys.argv[2]))
"""


class HostRefusal(Exception):
    """The host could not do it, because of what the solution has or has not left."""


class Host:
    """Starts at once and in the background, so that it warms up while pytest collects."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._sandboxed = assignment.confinement.sandboxed
        self._confined = Confined(assignment.confinement)
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self.workspace = self._confined.scratch / "workspace"
        self._process: psutil.Process | None = None
        ours, theirs = self._socket_pair()
        self._channel = Channel(ours)
        with theirs:
            kit = _KIT_INSIDE if self._sandboxed else _KIT
            self._confined.start(
                ["-P", "-c", _BOOTSTRAP, str(kit), str(theirs.fileno())],
                tuple(Mount(_KIT / name, _KIT_INSIDE / name) for name in ("wire", "host")),
                (theirs.fileno(),),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=self._errors,
            )

    def await_start(self) -> psutil.Process:
        if self._process is None:
            try:
                pid = self._greeting(self._channel.connection) or self._confined.process.pid
                self._channel.send(codec.encode(self._settings()))
                self._reply(_HOUSEKEEPING_SECONDS)
                self._process = psutil.Process(pid)
            except (WireError, psutil.Error):
                self._errors.seek(0)
                reason = self._errors.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise EngineError(f"The solution's host did not start: {reason}") from None
        return self._process

    def ask(self, operation: str, *arguments: object) -> Any:
        self._channel.send(codec.encode([operation, list(arguments)]))
        return self._reply(None)

    def clear(self) -> bytes:
        """End and remove all that the solution has left. Returns what it printed."""
        if not self._sandboxed:
            kill_all(descendants(self._confined.process.pid))
        self._channel.send(codec.encode(["clear", []]))
        return self._reply(_HOUSEKEEPING_SECONDS)

    def fork(self) -> tuple[socket.socket, int]:
        """A connection to a new fork, and its process id as seen from here."""
        ours, theirs = self._socket_pair()
        try:
            with theirs:
                self._channel.send(codec.encode(["hold", [self._assignment.module]]))
                socket.send_fds(self._channel.connection, [b"!"], [theirs.fileno()])
            inner_pid = self._reply(None)
            return ours, self._greeting(ours) or inner_pid
        except BaseException:
            ours.close()
            raise

    def end(self) -> None:
        self._confined.end()
        self._channel.connection.close()
        self._errors.close()

    def _settings(self) -> dict[str, object]:
        return {
            "scratch": str(self._confined.scratch),
            "workspace": str(self.workspace),
            "files": self._assignment.files,
            "packages": list(self._assignment.packages),
            "output_bytes": self._assignment.confinement.limits.output_mb * MB,
            "sandboxed": self._sandboxed,
        }

    def _reply(self, seconds: float | None) -> Any:
        self._channel.connection.settimeout(seconds)
        succeeded, value = codec.decode(self._channel.receive())
        if not succeeded:
            raise HostRefusal(value)
        return value

    def _socket_pair(self) -> tuple[socket.socket, socket.socket]:
        ours, theirs = socket.socketpair()
        if self._sandboxed:
            ours.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
        return ours, theirs

    def _greeting(self, connection: socket.socket) -> int | None:
        """The sender's process id outside the sandbox, which only the kernel knows."""
        _, notes, _, _ = greeting = connection.recvmsg(1, socket.CMSG_SPACE(_CREDENTIALS.size))
        if not greeting[0]:
            raise WireError("no greeting")
        if not self._sandboxed:
            return None
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 0)
        return _CREDENTIALS.unpack(notes[0][2])[0]
