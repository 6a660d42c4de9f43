"""What a sandboxed process sees, and the bubblewrap command line that arranges it."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
_SETTINGS = ("/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts")
# Named one by one, because private keys lie beside the certificates.
_NETWORK_SETTINGS = (
    *("/etc/resolv.conf", "/etc/hosts", "/etc/nsswitch.conf", "/etc/gai.conf", "/etc/services"),
    *("/etc/ssl/certs", "/etc/ssl/cert.pem", "/etc/ssl/ca-bundle.pem", "/etc/ssl/openssl.cnf"),
    *("/etc/pki/ca-trust", "/etc/pki/tls/certs", "/etc/pki/tls/cert.pem", "/etc/crypto-policies"),
    *("/etc/ca-certificates", "/var/lib/ca-certificates"),
)


@dataclass(frozen=True)
class Mount:
    source: Path
    target: Path | None = None  # by default, the same path as outside
    writable: bool = False


@dataclass(frozen=True)
class View:
    """The system's programs and libraries, plus `mounts`, less `hidden`. The deeper path always wins."""

    mounts: tuple[Mount, ...] = ()
    hidden: tuple[Path, ...] = ()
    network: bool = False
    scratch_bytes: int | None = None  # of /tmp, which is in memory
    whole_machine: bool = False  # the real /, writable as far as the user may write, in place of the system


def arguments(view: View) -> list[str]:
    """bubblewrap's options for `view`, with new process, mount and IPC namespaces."""
    size = ["--size", str(view.scratch_bytes)] if view.scratch_bytes else []
    options = ["--die-with-parent", "--new-session", "--unshare-pid", "--unshare-ipc", "--unshare-uts"]
    options += ["--unshare-cgroup-try", "--cap-drop", "ALL", *([] if view.network else ["--unshare-net"])]
    options += ["--bind", "/", "/"] if view.whole_machine else []
    options += ["--proc", "/proc", "--dev", "/dev", "--perms", "1777", *size, "--tmpfs", "/dev/shm"]
    mounts = list(view.mounts)
    if not view.whole_machine:
        options += ["--perms", "1777", *size, "--tmpfs", "/tmp"]
        system = [Path(name) for name in (*_SYSTEM, *_SETTINGS) if os.path.exists(name)]
        for path in system:
            if path.is_symlink():
                options += ["--symlink", os.readlink(path), str(path)]
        shown = [path for path in system if not path.is_symlink()]
        shown += [Path(name) for name in _NETWORK_SETTINGS if view.network and os.path.exists(name)]
        mounts = [*map(Mount, shown), *mounts]
    masks = set(_masks([Mount(Path("/")), *mounts] if view.whole_machine else mounts, view.hidden))
    steps = [(mount.target or mount.source, _bind(mount)) for mount in mounts]
    steps += [(mask, ["--tmpfs", str(mask)]) for mask in masks]
    for target, step in sorted(steps, key=lambda item: len(item[0].parts)):
        # bubblewrap would create the parents for its own user alone.
        for parent in reversed(target.parents[:-1]):
            options += ["--perms", "0755", "--dir", str(parent)]
        options += step
    for folder in (*sorted(map(str, masks)), "/dev", *([] if view.whole_machine else ["/"])):
        options += ["--remount-ro", folder]
    return options


def _bind(mount: Mount) -> list[str]:
    return ["--bind" if mount.writable else "--ro-bind", str(mount.source), str(mount.target or mount.source)]


def _masks(mounts: list[Mount], hidden: Iterable[Path]) -> Iterable[Path]:
    """Every place at which a hidden folder would show through a mount."""
    for folder in {path.resolve() for path in hidden if path.is_dir()}:
        for mount in mounts:
            source = mount.source.resolve()
            if folder.is_relative_to(source):
                yield (mount.target or mount.source) / folder.relative_to(source)
