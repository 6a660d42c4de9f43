"""Finding a program, and what a sandbox must show so that it runs there."""

import os
import re
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from evaluation import locations

_SYSTEM = tuple(map(Path, ("/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives")))
_INTERPRETER = re.compile(r"python[\d.]*|(ba|da|z)?sh|node|deno|bun|ruby|perl")
_MAX_DEPTH = 3


@dataclass(frozen=True)
class Program:
    path: Path  # what to start
    needs: tuple[Path, ...]  # files and folders to show, read-only
    search_path: tuple[Path, ...] = ()  # where its `#!/usr/bin/env` line must look


def locate(name: str, search_path: str | None = None, depth: int = 0) -> Program | None:
    found = shutil.which(os.path.expanduser(name), path=search_path) if name else None
    if not found:
        return None
    hops = _along_links(Path(os.path.abspath(found)))
    real = hops[-1].resolve()
    # A virtual environment is recognised by where its link lies, and some system programs by their name.
    keep_name = (hops[0].parent.parent / "pyvenv.cfg").is_file() or all(map(_is_system, hops))
    needs = [_installation(path) for path in (*(hops if keep_name else ()), real) if not _is_system(path)]
    program = Program(hops[0] if keep_name else real, tuple(dict.fromkeys(needs)))
    interpreter = locate(_interpreter_of(real), search_path, depth + 1) if depth < _MAX_DEPTH else None
    if not interpreter:
        return program
    folders = () if _is_system(interpreter.path) else (interpreter.path.parent,)
    return Program(program.path, (*program.needs, *interpreter.needs), (*folders, *interpreter.search_path))


def named_files(command: Sequence[str], private: Iterable[Path]) -> list[Path]:
    """The files that a command names by their full path. Of private ones, only the script that it runs."""
    operands = [word for word in command[1:] if not word.startswith("-")]
    folders = [folder.resolve() for folder in private]
    return [
        Path(word)
        for word in operands
        if os.path.isabs(word)
        and os.path.isfile(word)
        and not _is_system(Path(word))
        and (word == _script_of(command) or not any(map(Path(word).resolve().is_relative_to, folders)))
    ]


def anchored(command: Sequence[str]) -> list[str]:
    """`command` with the paths that start at the current folder made absolute, as it runs in another."""
    script = _script_of(command)
    return [
        os.path.abspath(word) if ("/" in word or word == script) and os.path.isfile(word) else word
        for word in command
    ]


def is_in_suite(path: Path) -> bool:
    roots = (locations.BUNDLE, locations.suite_root())
    return any(
        path.resolve().is_relative_to(root / name) for root in roots for name in ("tasks", "_solutions")
    )


def _script_of(command: Sequence[str]) -> str | None:
    if not command or not _INTERPRETER.fullmatch(os.path.basename(command[0])):
        return None
    return next((word for word in command[1:] if not word.startswith("-")), None)


def _along_links(path: Path) -> list[Path]:
    hops = [path]
    while hops[-1].is_symlink():
        hops.append(Path(os.path.normpath(hops[-1].parent.resolve() / hops[-1].readlink())))
    return hops


def _is_system(path: Path) -> bool:
    return any(map(path.is_relative_to, _SYSTEM))


def _installation(path: Path) -> Path:
    if "node_modules" in path.parts:
        return Path(*path.parts[: path.parts.index("node_modules") + 1])
    prefix = path.parent.parent
    # These look like an installation, but hold much else.
    shared = prefix in (Path("/"), Path.home(), Path.home() / ".local")
    return prefix if path.parent.name == "bin" and (prefix / "lib").is_dir() and not shared else path


def _interpreter_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            line = file.readline(256)
    except OSError:
        return ""
    words = os.fsdecode(line[2:]).split() if line.startswith(b"#!") else []
    if words and os.path.basename(words[0]) == "env":
        words = [word for word in words[1:] if not word.startswith("-") and "=" not in word]
    return words[0] if words else ""
