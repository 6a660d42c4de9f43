"""Refusing a configuration that could not run, or would write outside its folders."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.cooldown import cooldown_of
from evaluation.agents.options import split_options
from evaluation.agents.protocol import PASS_ENV, READABLE
from evaluation.agents.registry import adapter_class
from evaluation.errors import InputError
from evaluation.suite.files import folders_of, is_storable

_VARIABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_SET_BY_MIHACO = ("HOME", "PATH", "PWD", "TMPDIR")
_NOT_TEXT = re.compile("[\x00\ud800-\udfff]")  # neither a program nor PostgreSQL takes these


def validate(configuration: AgentConfiguration) -> None:
    """Raises InputError, with a message that starts with the field where there is one."""
    adapter = adapter_class(configuration.adapter)
    if not configuration.name.strip():
        raise InputError("name: give the configuration a name.")
    for field, value in configuration:
        if _NOT_TEXT.search("".join([*value, *value.values()] if isinstance(value, dict) else value)):
            raise InputError(f"{field}: leave out NUL characters, and bytes that are not UTF-8.")
    options = split_options(configuration.options, adapter.options)
    cooldown_of(configuration)
    if configuration.adapter == "command" and not options.rest:
        raise InputError("options: the command adapter needs the program to run, and its arguments.")
    _check_paths("workspace_files", configuration.workspace_files)
    _check_paths("home_files", configuration.home_files)
    _check_paths("login_files", configuration.login_files)
    _check_paths("home_files", {*configuration.home_files, *configuration.login_files})
    for name in configuration.workspace_files:
        if ".git" in name.casefold().split("/"):
            raise InputError(f"workspace_files: {name!r} lies in .git, which MiHaCo creates itself.")
    for name in (*configuration.variables, *options.values(PASS_ENV)):
        _check_variable(name)
    for name in (*configuration.readable_folders, *options.values(READABLE)):
        path = Path(os.path.normpath(os.path.expanduser(name)))
        if not path.is_absolute() or len(path.parts) == 1:
            raise InputError(f"readable_folders: {name!r} must be a full path, and not the root folder.")


def _check_paths(field: str, names: Collection[str]) -> None:
    for name in names:
        parts = name.split("/")
        if parts[0] == "~" or "\\" in name or {"", ".", ".."} & set(parts):
            raise InputError(f"{field}: {name!r} must be a path inside the folder, such as notes/style.md.")
        if not is_storable(name):
            raise InputError(f"{field}: {name[:40]!r}... is too long for a file, or has control characters.")
        if clash := next((folder for folder in folders_of(name) if folder in names), None):
            raise InputError(f"{field}: {clash!r} cannot be both a file and the folder of {name!r}.")


def _check_variable(name: str) -> None:
    if not _VARIABLE.fullmatch(name):
        # Not quoted, because it may be a key that was pasted in place of its name.
        raise InputError(
            "variables: give names only, such as ANTHROPIC_API_KEY. Values come from the worker."
        )
    if name in _SET_BY_MIHACO:
        raise InputError(f"variables: {name} is set by MiHaCo for each trial.")
