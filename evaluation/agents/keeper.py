"""Runs one program, and leaves none of its descendants behind: keeper.py LIFELINE FOLDER PROGRAM...

LIFELINE is a pipe from the caller. A byte on it asks for the end. If it closes without one, the caller
has died, and FOLDER (unless that is empty text), which may hold a login, is removed in its place.

It runs outside the sandbox and in the agent's folder, so it imports from the standard library only.
"""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

CANNOT_START = 127
_PR_SET_CHILD_SUBREAPER = 36


def main(lifeline: int, folder: str, command: list[str]) -> int:
    if sys.platform == "linux":
        # Daemons then become our children, where they can be found.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)
    try:
        child = subprocess.Popen(command, start_new_session=True)
    except OSError as error:
        print(f"Cannot start {command[0]}: {error.strerror}.", file=sys.stderr)
        return CANNOT_START
    abandoned = threading.Event()

    def end(*_: object) -> None:
        with contextlib.suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)

    def watch() -> None:
        if not os.read(lifeline, 1):
            abandoned.set()
        end()

    signal.signal(signal.SIGTERM, end)
    threading.Thread(target=watch, daemon=True).start()
    code = child.wait()
    end()
    _end_orphans()
    if folder and abandoned.is_set():
        remove_folder(folder)
    return code if code >= 0 else 128 - code


def remove_folder(folder: str) -> None:
    """Whatever the modes and the depth of what an agent left there. No link is followed."""
    for command in (["chmod", "-R", "u+rwX"], ["rm", "-rf"]):
        subprocess.run([*command, folder], env={"PATH": os.defpath}, stderr=subprocess.DEVNULL, check=False)


def _end_orphans() -> None:
    with contextlib.suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0]:
                continue
            for pid in _children():
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)


def _children() -> list[int]:
    found = []
    for name in filter(str.isdecimal, os.listdir("/proc")):
        with contextlib.suppress(OSError, IndexError):
            if int(Path("/proc", name, "stat").read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                found.append(int(name))
    return found


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2], sys.argv[3:]))
