"""Whether this machine can sandbox a process, found by trying."""

import functools
import os
import platform
import shutil
import subprocess
import sys

from evaluation.sandbox import bubblewrap, seccomp


@functools.cache
def sandbox_problem() -> str | None:
    """None where the sandbox works; otherwise why not, and how to get one."""
    if not seccomp.is_supported():
        return (
            f"The sandbox needs Linux on x86-64 or ARM64, and this is {platform.system()} on "
            f"{platform.machine()}. Run MiHaCo in a Linux virtual machine."
        )
    if not shutil.which("bwrap"):
        return "bubblewrap is not installed. Install it, for example with: sudo apt-get install bubblewrap"
    for program in ("prlimit", "setpriv"):
        if not shutil.which(program, path=os.defpath):
            return f"{program} is not installed. Install the package util-linux."
    view = bubblewrap.View(scratch_bytes=4096)
    trial = subprocess.run(
        ["bwrap", *bubblewrap.arguments(view), "/bin/true"], capture_output=True, text=True, check=False
    )
    if trial.returncode:
        return (
            f"bubblewrap cannot start a sandbox here ({trial.stderr.strip()}). It must be version 0.7 or "
            "newer and be allowed to create namespaces: see docs/security.md."
        )
    return None


def has_sandbox() -> bool:
    return sys.platform == "linux" and sandbox_problem() is None
