"""Running a test where nothing but loopback can be reached, with the pinned agent CLIs first on PATH."""

import contextlib
import ctypes
import fcntl
import functools
import os
import socket
import struct
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from evaluation.agents.registry import adapter_class

ROOT = Path(__file__).resolve().parents[2]
CLIS = ROOT / "tests" / "agents" / "clis" / "node_modules" / ".bin"

_CLONE_NEWNET = 0x40000000
_SET_INTERFACE_FLAGS, _UP = 0x8914, 1
_INSIDE = "LOOPBACK_ONLY"


def loopback_only(test):
    """Run the test's body, with the threads and processes that it starts, in a network namespace of its own.

    Start servers in the body: those of fixtures stay outside. As root, the test's own thread changes its
    namespace. An ordinary user cannot do that, so there the test is run again by a pytest inside one.
    """

    @functools.wraps(test)
    def isolated(*arguments, **fixtures):
        with contextlib.ExitStack() as stack:
            if not os.environ.get(_INSIDE) and not _enter_namespace(stack):
                return _run_again_inside()
            kept = {name: value for name, value in os.environ.items() if not name.upper().endswith("_PROXY")}
            kept["PATH"] = f"{CLIS}{os.pathsep}{os.environ['PATH']}"
            stack.enter_context(mock.patch.dict(os.environ, kept | {_INSIDE: "1"}, clear=True))
            return test(*arguments, **fixtures)

    return isolated


def require_cli(adapter: str) -> None:
    """Fail unless the CLI that would start is the pinned one, cut off from the network."""
    program = CLIS / adapter_class(adapter).program
    if not program.exists():
        pytest.fail(f"{program} is missing. Run scripts/install-agent-clis.")
    if not os.environ.get(_INSIDE):
        pytest.fail("A test that starts a real CLI needs @loopback_only.")


def _enter_namespace(stack: contextlib.ExitStack) -> bool:
    libc = ctypes.CDLL(None, use_errno=True)
    outer = stack.enter_context(open("/proc/thread-self/ns/net"))  # noqa: SIM115
    if libc.unshare(_CLONE_NEWNET):
        return False
    stack.callback(libc.setns, outer.fileno(), _CLONE_NEWNET)
    with socket.socket() as handle:
        fcntl.ioctl(handle, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP))
    return True


def _run_again_inside() -> None:
    node = os.environ["PYTEST_CURRENT_TEST"].rpartition(" ")[0]
    namespace = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"]
    done = subprocess.run(
        [*namespace, sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", node],
        cwd=ROOT,
        env={**os.environ, _INSIDE: "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        pytest.fail(done.stdout + done.stderr, pytrace=False)
