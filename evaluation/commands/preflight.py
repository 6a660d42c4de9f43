"""`mihaco bench --preflight`: what this machine has, and how to mend what it lacks."""

import shutil
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from evaluation.agents.registry import adapter_class, adapter_names
from evaluation.errors import InputError
from evaluation.grading.environment import PINS, installed_versions
from evaluation.sandbox.availability import sandbox_problem
from evaluation.sandbox.interpreter import grading_interpreter
from evaluation.suite.tasks import Task

_WIRE_PACKAGES = ("msgpack", "psutil")


class Finding(NamedTuple):
    level: Literal["ok", "warn", "FAIL"]  # warn: grading is not affected
    text: str


def preflight(tasks: Sequence[Task]) -> int:
    findings = [*_packages(tasks), _sandbox(), *_programs(), *_agents()]
    for level, text in findings:
        print(f"[{level:^4}] {text}")
    failures = sum(finding.level == "FAIL" for finding in findings)
    print(f"PREFLIGHT: {failures} to mend." if failures else "PREFLIGHT: ready to grade.")
    return int(bool(failures))


def _packages(tasks: Sequence[Task]) -> Iterator[Finding]:
    python = grading_interpreter()
    yield Finding("ok", f"Python {python.version} at {python.executable}")
    ours = not all(task.in_process for task in tasks)
    named = {package.casefold() for task in tasks for package in task.manifest.packages}
    needed = (
        [*PINS, *_WIRE_PACKAGES] if ours else [name for name in PINS if name.casefold() in {*named, "pytest"}]
    )
    for name, version in installed_versions(needed).items():
        pin = PINS.get(name) if ours else None  # another runner's suite has pins of its own
        remedy = f"Run: {python.executable} -m pip install {name}{f'=={pin}' if pin else ''}"
        if version is None:
            yield Finding("FAIL", f"{name} is missing. {remedy}")
        elif pin and version != pin:
            yield Finding("FAIL", f"{name} is {version}, so scores may differ from those at {pin}. {remedy}")
        else:
            yield Finding("ok", f"{name} {version}")


def _sandbox() -> Finding:
    if problem := sandbox_problem():
        return Finding("FAIL", f"No sandbox: results will be labelled unsandboxed. {problem}")
    return Finding("ok", "sandbox (bubblewrap)")


def _programs() -> Iterator[Finding]:
    for name, purpose in (("git", "every agent"), ("tmux", "agents that are typed into")):
        if shutil.which(name):
            yield Finding("ok", name)
        else:
            yield Finding(
                "warn", f"{name} is missing, and needed for {purpose}. Run: sudo apt-get install {name}"
            )


def _agents() -> Iterator[Finding]:
    for name in adapter_names():
        try:
            adapter = adapter_class(name)
        except InputError as error:
            yield Finding("warn", str(error))
            continue
        if not adapter.is_installed():
            yield Finding(
                "warn", f"{adapter.program} is missing, and needed for {name}. {adapter.install_hint}"
            )
        elif adapter.program:
            yield Finding("ok", f"{adapter.program}, for {name}")
