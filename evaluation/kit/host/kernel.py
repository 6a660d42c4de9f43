"""Process settings that Python has no call for. Elsewhere than on Linux they do nothing."""

import ctypes
import gc
import signal
import struct
import sys

_PDEATHSIG, _DUMPABLE, _SECCOMP, _CHILD_SUBREAPER, _NO_NEW_PRIVS = 1, 4, 22, 36, 38
_MODE_FILTER = 2
_LIBC = ctypes.CDLL(None, use_errno=True)


def become_parent_of_solutions() -> None:
    """Adopt every orphan, and close this process's memory and descriptors to its children."""
    _prctl(_CHILD_SUBREAPER, 1)
    _prctl(_DUMPABLE, 0)


def become_solution() -> None:
    _prctl(_DUMPABLE, 1)  # or its memory could not be measured from outside
    _prctl(_PDEATHSIG, int(signal.SIGKILL))


def install_filter(program: bytes) -> None:
    buffer = ctypes.create_string_buffer(program, len(program))
    _prctl(_NO_NEW_PRIVS, 1)
    _prctl(_SECCOMP, _MODE_FILTER, struct.pack("HP", len(program) // 8, ctypes.addressof(buffer)))


def return_free_memory() -> None:
    """So that what a gated call allocates shows as growth, instead of filling gaps."""
    gc.collect()
    if hasattr(_LIBC, "malloc_trim"):
        _LIBC.malloc_trim(0)


def _prctl(option: int, value: int, more: bytes | int = 0) -> None:
    if sys.platform == "linux" and _LIBC.prctl(option, value, more, 0, 0):
        raise OSError(ctypes.get_errno(), f"the kernel refused prctl {option}")
