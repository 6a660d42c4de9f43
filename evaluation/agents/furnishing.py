"""Putting into an enclosure what a task and a configuration name, and nothing else."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from evaluation.agents import secrets
from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.enclosure import Enclosure
from evaluation.agents.failures import AgentFailure
from evaluation.agents.records import ErrorKind
from evaluation.suite.files import Files, write_files

_AUTHOR = "[user]\n\tname = MiHaCo\n\temail = agent@mihaco.invalid\n"
# These name a file or folder, which is of no use unless the sandbox shows it.
_CERTIFICATES = ("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE")
_CREDENTIALS = ("GOOGLE_APPLICATION_CREDENTIALS",)


def encoded(files: dict[str, str]) -> dict[str, bytes]:
    return {name: text.encode(errors="replace") for name, text in files.items()}


def lay_out_workspace(files: Files, enclosure: Enclosure) -> None:
    if any(".git" in name.casefold().split("/") for name in files):
        raise AgentFailure(ErrorKind.CONFIGURATION, "A workspace cannot bring files of its own in .git.")
    _write(files, enclosure.workspace)
    start_history(enclosure.workspace)


def start_history(folder: Path) -> None:
    """One commit of everything. git runs outside the sandbox, so `folder` must have no .git to obey."""
    git = shutil.which("git")
    if not git:
        raise AgentFailure(ErrorKind.MISSING_CLI, "git is not installed. Install the package git.")

    def run(*arguments: str) -> None:
        environment = {"GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull}
        done = subprocess.run(
            [git, *arguments], cwd=folder, env=environment, capture_output=True, check=False
        )
        if done.returncode:
            raise AgentFailure(ErrorKind.CRASH, f"git failed: {done.stderr.decode(errors='replace')}")

    run("init", "--quiet", "--template=", "--initial-branch=main")
    with (folder / ".git" / "config").open("a") as settings:
        settings.write(_AUTHOR)
    run("add", "--all", "--force")
    run("-c", "maintenance.auto=false", "commit", "--quiet", "--allow-empty", "--message=Start")


def furnish_home(configuration: AgentConfiguration, enclosure: Enclosure) -> list[str]:
    """Carries files, variables and folders in. Returns the variables and logins that this machine lacks."""
    lacking = [name for name in configuration.variables if not os.environ.get(name)]
    enclosure.environment |= _variables(configuration)
    logins = {name: content for name in configuration.login_files if (content := _read(Path.home() / name))}
    lacking += [f"~/{name}" for name in configuration.login_files if name not in logins]
    _write(logins | encoded(configuration.home_files), enclosure.home)
    for name in (*_CERTIFICATES, *_CREDENTIALS):
        if os.path.isabs(value := enclosure.environment.get(name, "")) and os.path.exists(value):
            enclosure.show(Path(value))
    for name in configuration.readable_folders:
        path = Path(os.path.normpath(os.path.expanduser(name)))
        if not path.exists():
            raise AgentFailure(ErrorKind.CONFIGURATION, f"The readable folder {name} does not exist.")
        enclosure.show(path)
    return lacking


def secrets_of(configuration: AgentConfiguration, enclosure: Enclosure) -> Iterator[str]:
    """Worth asking after every turn: a CLI writes a renewed token into its copy of the login."""
    variables = _variables(configuration)
    yield from secrets.in_variables(variables)
    for name in configuration.login_files:
        yield from secrets.in_login_file(_read(Path.home() / name))
        yield from secrets.in_login_file(enclosure.read(enclosure.home / name))
    for name in set(_CREDENTIALS) & set(variables):
        yield from secrets.in_login_file(_read(Path(variables[name])))


def _variables(configuration: AgentConfiguration) -> dict[str, str]:
    return {name: os.environ[name] for name in configuration.variables if os.environ.get(name)}


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def _write(files: Files, folder: Path) -> None:
    write_files(files, folder)
    for name, content in files.items():
        # Files travel without modes, and hooks and scripts must still run.
        if content.startswith(b"#!"):
            (folder / name).chmod(0o755)
