"""One trial's folders and environment, and the sandbox that shows an agent those and little else."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from evaluation import locations
from evaluation.agents.deadline import Deadline
from evaluation.agents.excerpts import Excerpt
from evaluation.agents.failures import AgentFailure
from evaluation.agents.keeper import remove_folder
from evaluation.agents.leavings import read_below
from evaluation.agents.processes import KeptProcess
from evaluation.agents.programs import Program, is_in_suite, locate
from evaluation.agents.records import ErrorKind
from evaluation.limits import MB, Limits
from evaluation.sandbox import bubblewrap
from evaluation.sandbox.availability import has_sandbox
from evaluation.sandbox.bubblewrap import Mount, View
from evaluation.sandbox.interpreter import grading_interpreter
from evaluation.temporary import own_prefix

_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
_MACHINE_FACTS = ("/etc/passwd", "/etc/group", "/etc/localtime", "/etc/os-release", "/etc/terminfo")
_MAX_RECORD_BYTES = 256 * MB
_LATE_BYTES = 16_384


@dataclass(frozen=True)
class Outcome:
    exit_code: int | None  # None: it was stopped
    stdout: str
    stderr: str
    late_stderr: str  # what came after the last of stdout


class Enclosure:
    """Paths are as MiHaCo sees them. `inside` translates one for the agent."""

    def __init__(self, hidden: Iterable[Path] = ()) -> None:
        self.limits = Limits.from_environment()
        self.sandboxed = has_sandbox()
        self.interpreter = grading_interpreter()
        self.root = Path(tempfile.mkdtemp(prefix=own_prefix("agent"))).resolve()
        self.workspace, self.home, self.scratch = (
            self.root / "workspace",
            self.root / "home",
            self.root / "tmp",
        )
        self._targets = {self.workspace: "/workspace", self.home: "/home/agent", self.scratch: "/tmp"}
        for folder in self._targets:
            folder.mkdir()
        self.private = locations.private_folders(*hidden, *self.interpreter.bundles)
        self._shown = [Path(name) for name in _MACHINE_FACTS if os.path.exists(name)]
        self._log = Excerpt(self.limits.agent_log_mb * MB)
        self.environment = {
            "HOME": self.inside(self.home),
            "TMPDIR": self.inside(self.scratch),
            "PATH": os.pathsep.join([os.path.dirname(self.interpreter.executable), *_SYSTEM_PATH]),
            "LANG": "C.UTF-8",
            "SHELL": shutil.which("bash", path=os.defpath) or "/bin/sh",
            "MPLBACKEND": "Agg",
        }

    def __enter__(self) -> "Enclosure":
        # Between turns no agent runs, and so no keeper would remove the login if we were killed.
        self._janitor = KeptProcess(
            ["sleep", str(2**31 - 1)],
            folder=Path("/"),
            environment={"PATH": os.defpath},
            stdout=lambda _: None,
            stderr=lambda _: None,
            remove_if_abandoned=self.root,
        )
        return self

    def __exit__(self, *_: object) -> None:
        remove_folder(str(self.root))
        self._janitor.end()

    def inside(self, path: Path) -> str:
        for folder, target in self._targets.items():
            if self.sandboxed and path.is_relative_to(folder):
                return str(target / path.relative_to(folder))
        return str(path)

    def set_defaults(self, variables: Mapping[str, str]) -> None:
        """Variables for the agent, unless its configuration names them too."""
        self.environment = {**variables, **self.environment}

    def show(self, path: Path) -> None:
        """Let the agent read a file or folder of the machine."""
        if is_in_suite(path):
            raise AgentFailure(
                ErrorKind.CONFIGURATION, f"{path} is part of the suite, which no agent may see."
            )
        self._shown.append(path)

    def admit(self, name: str, install_hint: str = "") -> Program:
        """Find a program on the machine, and make it runnable in the sandbox."""
        python, *others = self.environment["PATH"].split(os.pathsep)
        program = locate(name, os.pathsep.join([python, os.environ.get("PATH", os.defpath)]))
        if not program:
            raise AgentFailure(
                ErrorKind.MISSING_CLI, f"{name} is not installed, or not on PATH. {install_hint}"
            )
        for path in program.needs:
            self.show(path)
        folders = [python, *map(str, program.search_path), *others]
        self.environment["PATH"] = os.pathsep.join(dict.fromkeys(folders))
        return program

    def wrap(self, command: Sequence[str]) -> list[str]:
        """The command line that runs `command` in the sandbox, in the workspace."""
        if not self.sandboxed:
            return list(command)
        own = [Mount(folder, Path(target), writable=True) for folder, target in self._targets.items()]
        mounts = dict.fromkeys([*own, *self.interpreter.mounts, *map(Mount, self._shown)])
        # Other trials lie beside this one.
        view = View(tuple(mounts), hidden=(*self.private, self.root.parent), network=True)
        options = [*bubblewrap.arguments(view), "--chdir", self.inside(self.workspace)]
        return [shutil.which("bwrap") or "bwrap", *options, "--", *command]

    def run(self, command: Sequence[str], deadline: Deadline, *, stdin: str = "") -> Outcome:
        """Run a command in the sandbox, to its end or to the deadline."""
        stdout, stderr = (Excerpt(self.limits.agent_log_mb * MB) for _ in range(2))
        late = Excerpt(_LATE_BYTES)

        def on_stdout(chunk: bytes) -> None:
            nonlocal late
            stdout.add(chunk)
            late = Excerpt(_LATE_BYTES)

        def on_stderr(chunk: bytes) -> None:
            stderr.add(chunk)
            late.add(chunk)

        with KeptProcess(
            self.wrap(command),
            folder=self.workspace,
            environment=self.environment,
            stdin=stdin.encode(errors="replace"),
            stdout=on_stdout,
            stderr=on_stderr,
            remove_if_abandoned=self.root,
        ) as process:
            code = process.wait(deadline.reached)
        self.note(stderr.text())
        return Outcome(code, stdout.text(), stderr.text(), late.text())

    def read(self, path: Path, start: int = 0) -> bytes:
        """A file that the agent's side wrote. Empty where there is none."""
        return read_below(self.root, path.relative_to(self.root).as_posix(), _MAX_RECORD_BYTES, start) or b""

    def note(self, text: str) -> None:
        if text.strip():
            self._log.add(f"{text.rstrip()}\n".encode(errors="replace"))

    @property
    def log(self) -> str:
        return self._log.text()
