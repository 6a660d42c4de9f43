"""What the `solution` and `workspace` fixtures are."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evaluation.kit.candidate import Candidate
from evaluation.limits import MB


class Solution:
    """The solution's module, imported at its first use in each test."""

    def __init__(self, candidate: Callable[[], Candidate]) -> None:
        self._candidate = candidate

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._request("lookup", name)

    def __repr__(self) -> str:
        return "solution"

    def _request(self, *request: Any) -> Any:
        return self._candidate().remote.request(*request)


@dataclass(frozen=True)
class Finished:
    returncode: int
    stdout: str
    stderr: str


class Workspace:
    """The solution's folder, which is also its working directory. Names are relative to it."""

    def __init__(self, candidate: Callable[[], Candidate]) -> None:
        self._candidate = candidate

    def __repr__(self) -> str:
        return "workspace"

    def path(self, name: str = "") -> Path:
        """The absolute path as the solution sees it. The grader cannot open it."""
        return self._candidate().workspace / name

    def write(self, name: str, content: str | bytes) -> str:
        """Returns `name`, to be passed on to the solution."""
        self._candidate().write(name, content.encode() if isinstance(content, str) else content)
        return name

    def read_bytes(self, name: str | Path) -> bytes:
        """Fails the test unless this is a regular file, reached through no link."""
        candidate = self._candidate()
        return candidate.ask_host("read", str(name), candidate.limits.value_mb * MB)

    def read_text(self, name: str | Path) -> str:
        return self.read_bytes(name).decode()

    def read_json(self, name: str | Path) -> Any:
        return json.loads(self.read_bytes(name))

    def names(self, folder: str = ".") -> list[str]:
        """The files below `folder`, relative to it."""
        return self._candidate().ask_host("names", folder)

    def run(self, *arguments: object, stdin: str | bytes = b"", script: str | None = None) -> Finished:
        """As `python SCRIPT ARGUMENTS...` would. The script is the task's module unless named."""
        candidate = self._candidate()
        given = stdin.encode() if isinstance(stdin, str) else stdin
        script = script or candidate.assignment.module
        returncode, *streams = candidate.ask_host("run", script, [str(item) for item in arguments], given)
        candidate.keep_output(streams[1])
        return Finished(returncode, *(stream.decode(errors="replace") for stream in streams))

    def allow(self, cpu_seconds: float) -> None:
        """Give this test or fixture another CPU limit than the default."""
        self._candidate().allow(cpu_seconds)

    def sources(self) -> dict[str, bytes]:
        """The Python files as they were submitted, whatever the solution has done to them since."""
        candidate = self._candidate()
        candidate.uses += 1
        return {name: content for name, content in candidate.assignment.files.items() if name.endswith(".py")}
