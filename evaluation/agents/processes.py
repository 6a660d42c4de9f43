"""A program under its keeper: however the wait ends, nothing of it is left running."""

import contextlib
import os
import selectors
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO

from evaluation.agents import keeper
from evaluation.agents.deadline import POLL_SECONDS
from evaluation.sandbox.lifetime import end_tree

Sink = Callable[[bytes], None]

_GRACE_SECONDS = 20
_CHUNK = 1 << 16
_PIPE_CHUNKS = 16  # as much as a pipe can hold


class KeptProcess:
    def __init__(
        self,
        command: Sequence[str],
        *,
        folder: Path,
        environment: Mapping[str, str],
        stdout: Sink,
        stderr: Sink,
        stdin: bytes = b"",
        remove_if_abandoned: Path | None = None,
    ) -> None:
        # We keep the reading end too, so that a write never meets a closed pipe.
        self._lifeline = os.pipe()
        arguments = [str(self._lifeline[0]), str(remove_if_abandoned or ""), *command]
        try:
            with tempfile.TemporaryFile() as source:
                source.write(stdin)
                source.seek(0)
                self._process = subprocess.Popen(
                    [sys.executable, "-I", "-S", keeper.__file__, *arguments],
                    cwd=folder,
                    env=environment,
                    stdin=source,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    pass_fds=self._lifeline[:1],
                    start_new_session=True,
                )
        except BaseException:
            self._close_lifeline()
            raise
        self._selector = selectors.DefaultSelector()
        self._pipes: list[IO[bytes]] = []
        for pipe, sink in ((self._process.stdout, stdout), (self._process.stderr, stderr)):
            assert pipe
            self._pipes.append(pipe)
            self._selector.register(pipe, selectors.EVENT_READ, sink)

    def __enter__(self) -> "KeptProcess":
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def wait(self, give_up: Callable[[], bool]) -> int | None:
        """Pass output on until the program exits, and return its code; or None, once `give_up` says so."""
        while self.running:
            if give_up():
                return None
            if self._selector.get_map():
                self._read(POLL_SECONDS)
            else:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self._process.wait(POLL_SECONDS)
        return self._process.returncode

    def end(self) -> None:
        if not self._pipes:
            return
        os.write(self._lifeline[1], b".")
        try:
            self._process.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            end_tree(self._process)
        for _ in range(_PIPE_CHUNKS):
            self._read(0)
        self._selector.close()
        self._close_lifeline()
        while self._pipes:
            self._pipes.pop().close()

    def _read(self, seconds: float) -> None:
        for key, _ in self._selector.select(seconds):
            if chunk := os.read(key.fd, _CHUNK):
                key.data(chunk)
            else:
                self._selector.unregister(key.fileobj)

    def _close_lifeline(self) -> None:
        for descriptor in self._lifeline:
            os.close(descriptor)
