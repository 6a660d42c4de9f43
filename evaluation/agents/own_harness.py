"""The user's own command on one task, with their environment and home, and without the answers."""

import contextlib
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO, Literal

from evaluation.agents import secrets
from evaluation.agents.deadline import Deadline
from evaluation.agents.excerpts import Excerpt
from evaluation.agents.failures import AgentFailure, classify
from evaluation.agents.furnishing import start_history
from evaluation.agents.leavings import read_workspace
from evaluation.agents.processes import KeptProcess
from evaluation.agents.programs import is_in_suite, locate, named_files
from evaluation.agents.records import AgentError, ErrorKind
from evaluation.errors import InputError
from evaluation.limits import MB, Limits
from evaluation.record import Record
from evaluation.sandbox import bubblewrap
from evaluation.sandbox.availability import has_sandbox
from evaluation.sandbox.bubblewrap import Mount, View
from evaluation.sandbox.interpreter import grading_interpreter
from evaluation.suite.tasks import Task

_LAST_LINES = 8


class Ending(Record):
    """How the agent of one task ended. One that timed out is graded; one with an error is not."""

    outcome: Literal["finished", "timed_out", "error"]
    exit_code: int | None = None
    seconds: float = 0
    error: AgentError | None = None
    sandboxed: bool = True
    visible_digest: str = ""


def confined(command: Sequence[str], folder: Path, hidden: Sequence[Path]) -> list[str]:
    """The command line that runs `command` in `folder` with `hidden` out of sight. Raises InputError."""
    program = locate(command[0])
    if not program:
        raise InputError(
            f"--run-harness cannot start {command[0]!r}: no such program, or it is not executable."
        )
    own = [*program.needs, *named_files(command, hidden)]
    if shown := next(filter(is_in_suite, own), None):
        raise InputError(f"{shown} is part of the suite, which no agent may see.")
    if not has_sandbox():
        return list(command)
    python = grading_interpreter()
    covered = [path for path in own if any(map(path.resolve().is_relative_to, hidden))]
    # Read-only, because the graders run on these.
    packages = [*python.mounts, *([Mount(Path(sys.prefix))] if sys.prefix != sys.base_prefix else [])]
    mounts = [*packages, *(Mount(path) for path in covered if not path.is_relative_to(folder))]
    view = View(
        (*dict.fromkeys(mounts), Mount(folder, writable=True)),
        hidden=(*hidden, *python.bundles),
        network=True,
        whole_machine=True,
    )
    # A link to the program may lie in a hidden folder. Otherwise its own name is kept, which shims need.
    start = str(program.path) if covered else command[0]
    options = [*bubblewrap.arguments(view), "--chdir", str(folder)]
    return [shutil.which("bwrap") or "bwrap", *options, "--", start, *command[1:]]


def run_agent(
    task: Task, command: Sequence[str], folder: Path, log: Path, deadline: Deadline
) -> Ending | None:
    """None when it was cancelled."""
    limits = Limits.from_environment()
    redactor = secrets.Redactor(secrets.in_environment(os.environ))
    if not os.path.lexists(folder / ".git"):
        with contextlib.suppress(AgentFailure):  # only some CLIs need one, and those say so
            start_history(folder)
    with log.open("wb", buffering=0) as file:
        output = _Log(file, redactor, limits.agent_log_mb * MB)
        with KeptProcess(
            command, folder=folder, environment=_environment(folder), stdout=output.add, stderr=output.add
        ) as process:
            code = process.wait(deadline.reached)
        seconds, text = deadline.elapsed, output.finish()
    worked = _redact_files(task, folder, redactor, limits)
    if code is None and deadline.cancelled:
        return None
    error = _error(code, text, worked=worked)
    return Ending(
        outcome="error" if error else "timed_out" if code is None else "finished",
        exit_code=code,
        seconds=round(seconds, 3),
        error=error,
        sandboxed=has_sandbox(),
        visible_digest=task.visible_digest,
    )


class _Log:
    """Written line by line for whoever follows it, and at the end cut to its limit."""

    def __init__(self, file: BinaryIO, redactor: secrets.Redactor, limit: int) -> None:
        self._file, self._redactor, self._room = file, redactor, limit
        self._excerpt = Excerpt(limit)
        self._unfinished = bytearray()

    def add(self, chunk: bytes) -> None:
        self._excerpt.add(chunk)
        self._room -= len(chunk)
        if self._room >= 0:
            lines, newline, rest = chunk.rpartition(b"\n")
            if newline:
                self._file.write(self._redactor.content(bytes(self._unfinished + lines + newline)))
                self._unfinished.clear()
            self._unfinished += rest

    def finish(self) -> str:
        text = self._redactor.text(self._excerpt.text())
        self._file.seek(0)
        self._file.write(text.encode())
        self._file.truncate()
        return text


def _environment(folder: Path) -> dict[str, str]:
    python = os.path.dirname(grading_interpreter().executable)
    return {
        **os.environ,
        "PWD": str(folder),
        "PATH": os.pathsep.join([os.environ.get("PATH", os.defpath), python]),
    }


def _redact_files(task: Task, folder: Path, redactor: secrets.Redactor, limits: Limits) -> bool:
    """Returns whether the agent left any work."""
    try:
        files = read_workspace(folder, task.visible, limits)
    except InputError:
        return True  # grading refuses it, and says why
    changed = {name: content for name, content in files.items() if content != task.visible.get(name)}
    for name, content in changed.items():
        if (cleaned := redactor.content(content)) != content:
            (folder / name).chmod((folder / name).stat().st_mode | 0o200)
            (folder / name).write_bytes(cleaned)
    return bool(changed)


def _error(code: int | None, log: str, *, worked: bool) -> AgentError | None:
    """Many CLIs exit with 1 at a limit of their own. Their work is graded, unless the provider had failed."""
    if not code:
        return None
    error = classify("\n".join([f"The agent exited with code {code}.", *log.splitlines()[-_LAST_LINES:]]))
    return None if worked and error.kind in (ErrorKind.CRASH, ErrorKind.CONFIGURATION) else error
