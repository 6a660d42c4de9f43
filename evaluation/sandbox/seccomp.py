"""System-call filters, as classic BPF programs."""

import errno
import platform
import struct

# Each would hold memory that no limit counts, reach into another process, or open a new namespace.
_ESCAPES = (
    *("memfd_create", "memfd_secret", "shmget", "msgget", "semget", "mq_open", "add_key", "keyctl"),
    *("ptrace", "process_vm_readv", "process_vm_writev", "pidfd_getfd", "unshare", "setns"),
    *("io_uring_setup", "bpf", "userfaultfd", "perf_event_open"),
)
_STARTS_A_PROGRAM = ("fork", "vfork", "execve", "execveat")

_SHARED = {"io_uring_setup": 425, "clone3": 435, "pidfd_getfd": 438, "memfd_secret": 447}
_X86_64 = {
    "shmget": 29, "clone": 56, "fork": 57, "vfork": 58, "execve": 59, "semget": 64, "msgget": 68,
    "ptrace": 101, "mq_open": 240, "add_key": 248, "keyctl": 250, "unshare": 272, "perf_event_open": 298,
    "setns": 308, "process_vm_readv": 310, "process_vm_writev": 311, "memfd_create": 319, "bpf": 321,
    "execveat": 322, "userfaultfd": 323,
}  # fmt: skip
_AARCH64 = {
    "unshare": 97, "ptrace": 117, "mq_open": 180, "msgget": 186, "semget": 190, "shmget": 194,
    "add_key": 217, "keyctl": 219, "clone": 220, "execve": 221, "perf_event_open": 241, "setns": 268,
    "process_vm_readv": 270, "process_vm_writev": 271, "memfd_create": 279, "bpf": 280, "execveat": 281,
    "userfaultfd": 282,
}  # fmt: skip
MACHINES = {"x86_64": (0xC000003E, _X86_64 | _SHARED), "aarch64": (0xC00000B7, _AARCH64 | _SHARED)}

_LOAD, _IF_EQUAL, _IF_AT_LEAST, _IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
_NUMBER, _ARCHITECTURE, _FIRST_ARGUMENT = 0, 4, 16
_ALLOW, _REFUSE, _UNKNOWN = 0x7FFF0000, 0x50000 | errno.EPERM, 0x50000 | errno.ENOSYS
_X32_CALLS = 0x40000000
_CLONE_THREAD, _CLONE_NEWUSER = 0x10000, 0x10000000


def confinement() -> bytes:
    """The filter that every solution runs under."""
    return _program(_ESCAPES, _CLONE_NEWUSER, with_flag=_REFUSE, without_flag=_ALLOW)


def no_new_processes() -> bytes:
    """The further filter of a gated call: it may start threads, but no process or program."""
    return _program(_STARTS_A_PROGRAM, _CLONE_THREAD, with_flag=_ALLOW, without_flag=_REFUSE)


def is_supported() -> bool:
    return platform.system() == "Linux" and platform.machine() in MACHINES


def _program(refused: tuple[str, ...], clone_flag: int, *, with_flag: int, without_flag: int) -> bytes:
    architecture, numbers = MACHINES[platform.machine()]
    steps = [(_LOAD, 0, 0, _ARCHITECTURE), (_IF_EQUAL, 1, 0, architecture), (_RETURN, 0, 0, _UNKNOWN)]
    steps += [(_LOAD, 0, 0, _NUMBER), (_IF_AT_LEAST, 0, 1, _X32_CALLS), (_RETURN, 0, 0, _UNKNOWN)]
    # A filter cannot read the flags of clone3. Told that it is missing, libc uses clone.
    steps += [(_IF_EQUAL, 0, 1, numbers["clone3"]), (_RETURN, 0, 0, _UNKNOWN)]
    for name in refused:
        if name in numbers:
            steps += [(_IF_EQUAL, 0, 1, numbers[name]), (_RETURN, 0, 0, _REFUSE)]
    steps += [(_IF_EQUAL, 1, 0, numbers["clone"]), (_RETURN, 0, 0, _ALLOW)]
    steps += [(_LOAD, 0, 0, _FIRST_ARGUMENT), (_IF_ANY_BIT, 0, 1, clone_flag)]
    steps += [(_RETURN, 0, 0, with_flag), (_RETURN, 0, 0, without_flag)]
    return b"".join(struct.pack("HBBI", *step) for step in steps)
