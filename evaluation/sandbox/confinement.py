"""Starting and ending a solution's process tree: no network, no suite, a scratch folder, hard limits."""

import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evaluation.errors import EngineError
from evaluation.limits import MB, Limits
from evaluation.sandbox import bubblewrap, seccomp
from evaluation.sandbox.bubblewrap import Mount
from evaluation.sandbox.lifetime import end_sandbox, end_tree

_USER_IDS = range(65_000, 65_500)  # belong to nobody on common distributions


@dataclass(frozen=True)
class Confinement:
    """Everything that is decided before a solution's process starts."""

    python: str
    sandboxed: bool
    mounts: tuple[Mount, ...]
    hidden: tuple[Path, ...]
    limits: Limits


def clean_environment(python: str, scratch: Path) -> dict[str, str]:
    """All that graders and solutions get, so that nothing of the caller's changes a verdict."""
    return {
        "PATH": f"{Path(python).parent}:/usr/local/bin:/usr/bin:/bin",
        **dict.fromkeys(("HOME", "TMPDIR"), str(scratch)),
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        "LANG": "C.UTF-8",
        "TZ": "UTC",
        "PYTHONHASHSEED": "0",
        "PYTHONNOUSERSITE": "1",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "MPLBACKEND": "Agg",
        "MPL_IGNORE_SYSTEM_FONTS": "1",
    }


class Confined:
    """One confined process tree. It dies with the thread that starts it."""

    def __init__(self, confinement: Confinement) -> None:
        self._confinement = confinement
        self._held = contextlib.ExitStack()
        self.scratch = Path("/tmp")
        if not confinement.sandboxed:
            folder = tempfile.TemporaryDirectory(prefix="mihaco-", ignore_cleanup_errors=True)
            self.scratch = Path(self._held.enter_context(folder)).resolve()

    def start(
        self,
        arguments: list[str],
        mounts: tuple[Mount, ...] = (),
        pass_fds: tuple[int, ...] = (),
        **streams: Any,
    ) -> subprocess.Popen[bytes]:
        """Run the grading interpreter with `arguments`."""
        python = self._confinement.python
        command = [python, *arguments]
        environment = clean_environment(python, self.scratch) | {"PYTHONDONTWRITEBYTECODE": "1"}
        with tempfile.TemporaryFile() as program:
            if self._confinement.sandboxed:
                program.write(seccomp.confinement())
                program.seek(0)
                pass_fds += (program.fileno(),)
                command = [*self._sandbox(mounts, program.fileno()), *self._hard_limits(), *command]
            self.process = subprocess.Popen(
                command,
                env=environment,
                cwd=self.scratch,
                pass_fds=pass_fds,
                start_new_session=True,
                **streams,
            )
        self._held.callback(end_sandbox if self._confinement.sandboxed else end_tree, self.process)
        return self.process

    def end(self) -> None:
        self._held.close()

    def _sandbox(self, mounts: tuple[Mount, ...], filter_descriptor: int) -> list[str]:
        plan = self._confinement
        view = bubblewrap.View(
            (*plan.mounts, *mounts), plan.hidden, scratch_bytes=plan.limits.scratch_mb * MB
        )
        command = [shutil.which("bwrap") or "bwrap", *bubblewrap.arguments(view), "--chdir", "/tmp"]
        # A writable /proc would let a solution reset its own peak memory.
        command += ["--remount-ro", "/proc", "--as-pid-1", "--seccomp", str(filter_descriptor)]
        if not _can_change_user():
            return [*command, "--unshare-user"]
        # The kernel exempts root from the process limit, even under another name in a user namespace.
        user = _claim_user_id(self._held.enter_context)
        for capability in ("CAP_SETUID", "CAP_SETGID", "CAP_KILL"):
            command += ["--cap-add", capability]
        command += ["/usr/bin/env", "setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups"]
        return [*command, "--inh-caps=-all", "--pdeathsig=keep"]

    def _hard_limits(self) -> list[str]:
        limits = self._confinement.limits
        sizes = [f"--data={limits.memory_mb * MB}", f"--fsize={limits.scratch_mb * MB}", "--core=0"]
        return ["prlimit", f"--nproc={limits.processes}", *sizes, "--"]


def _can_change_user() -> bool:
    if os.geteuid() != 0:
        return False
    spans = [map(int, line.split()) for line in Path("/proc/self/uid_map").read_text().splitlines()]
    return any(first <= _USER_IDS.start and _USER_IDS.stop <= first + count for first, _, count in spans)


def _claim_user_id(hold: Callable[[socket.socket], socket.socket]) -> int:
    """The process limit counts by user, so sandboxes share none. The kernel frees a claim when we die."""
    claim = hold(socket.socket(socket.AF_UNIX))
    # Dead processes count too until they are reaped, which in some containers is never.
    for user in sorted(_USER_IDS, key=_processes_by_user().__getitem__):
        with contextlib.suppress(OSError):
            claim.bind(f"\0mihaco-sandbox-user-{user}")
            return user
    raise EngineError(f"More than {len(_USER_IDS)} sandboxes are running at once.")


def _processes_by_user() -> Counter[int]:
    counts: Counter[int] = Counter()
    for name in filter(str.isdecimal, os.listdir("/proc")):
        with contextlib.suppress(OSError):
            counts[os.stat(f"/proc/{name}").st_uid] += 1
    return counts
