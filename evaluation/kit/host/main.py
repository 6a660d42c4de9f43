"""The host: the sandbox's first process. It never runs a solution itself, but forks for each test."""

import contextlib
import functools
import gc
import os
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from ..wire import codec
from ..wire.channel import Channel, Closed
from . import kernel, loading, scratch
from .fork import Fork


class _Forked(BaseException):
    """Carries a new fork out of the host's loop, so that it ends as any Python program does."""

    def __init__(self, work: Callable[[], None]) -> None:
        self.work = work


class Host:
    def __init__(self, channel: Channel, settings: dict[str, Any]) -> None:
        self._channel = channel
        self._scratch = Path(settings["scratch"])
        self._mounts = scratch.mounts_in(self._scratch)
        self._workspace = Path(settings["workspace"])
        self._files: dict[str, bytes] = settings["files"]
        self._output_bytes: int = settings["output_bytes"]
        # Only then does "every process" mean those of the sandbox alone.
        self._alone = settings["sandboxed"] and os.getpid() == 1
        self._log: IO[bytes] | None = None

    def serve(self) -> None:
        while True:
            operation, arguments = codec.decode(self._channel.receive())
            try:
                reply = [True, getattr(self, operation)(*arguments)]
            except (OSError, scratch.Refused) as error:
                reply = [False, str(error)]
            self._channel.send(codec.encode(reply))

    def clear(self) -> bytes:
        """End and remove all that the solution has left. Returns what its imported module printed."""
        if self._alone:
            with contextlib.suppress(ProcessLookupError):
                os.kill(-1, signal.SIGKILL)
        with contextlib.suppress(ChildProcessError):
            while True:
                os.wait()
        printed = self._head(self._log) if self._log else b""
        self._log = None
        for folder in (self._scratch, Path("/dev/shm")) if self._alone else (self._scratch,):
            scratch.wipe(folder, self._mounts)
        return printed

    def lay_out(self) -> None:
        self._workspace.mkdir()
        self.write(self._files)

    def write(self, files: dict[str, bytes]) -> None:
        scratch.write(self._workspace, files)

    def read(self, name: str, largest: int) -> bytes:
        return scratch.read(self._workspace, name, largest)

    def names(self, folder: str) -> list[str]:
        return scratch.names(self._workspace, folder)

    def hold(self, module: str) -> int:
        """Fork a process that serves the solution on the socket which the grader sends next."""
        _, (descriptor,), _, _ = socket.recv_fds(self._channel.connection, 1, 1)
        os.set_inheritable(descriptor, False)
        try:
            log = self._log = self._temporary_file()
            work = functools.partial(_serve_solution, descriptor, self._workspace, module)
            pid = self._fork(work, {1: log, 2: log})
        except OSError:
            os.close(descriptor)
            raise
        os.close(descriptor)
        return pid

    def run(self, script: str, arguments: list[str], given: bytes) -> list[object]:
        if not (self._workspace / script).is_file():
            raise scratch.Refused(f"there is no {script}")
        source, out, errors = (self._temporary_file() for _ in range(3))
        source.write(given)
        source.seek(0)
        work = functools.partial(loading.run_program, self._workspace / script, arguments)
        _, status = os.waitpid(self._fork(work, {0: source, 1: out, 2: errors}), 0)
        source.close()
        return [os.waitstatus_to_exitcode(status), self._head(out), self._head(errors)]

    def _fork(self, work: Callable[[], None], streams: dict[int, IO[bytes]]) -> int:
        if pid := os.fork():
            return pid
        self._channel.connection.close()
        os.setsid()
        kernel.become_solution()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for number, file in streams.items():
            os.dup2(file.fileno(), number)
        # The old ones remember that they could not seek.
        sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)  # type: ignore[misc]  # noqa: SIM115
        os.chdir(self._workspace)
        raise _Forked(work)

    def _temporary_file(self) -> IO[bytes]:
        return tempfile.TemporaryFile(dir=self._scratch)

    def _head(self, file: IO[bytes]) -> bytes:
        with file:
            return os.pread(file.fileno(), self._output_bytes, 0)


def _serve_solution(descriptor: int, workspace: Path, module: str) -> None:
    connection = socket.socket(fileno=descriptor)
    connection.sendall(b"!")  # the kernel adds who sent it
    Fork(Channel(connection), workspace, module).serve()


def main(descriptor: int) -> None:
    kernel.become_parent_of_solutions()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # process 1 gets no signal that it has no handler for
    channel = Channel(socket.socket(fileno=descriptor))
    channel.connection.sendall(b"!")
    try:
        settings = codec.decode(channel.receive())
        loading.preload(settings["packages"])
        gc.freeze()  # or each fork's first collection would copy every page
        channel.send(codec.encode([True, None]))
        Host(channel, settings).serve()
    except Closed:
        os._exit(0)
    except _Forked as forked:
        work = forked.work
    work()
