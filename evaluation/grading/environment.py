"""What a grade depends on besides the task and the snapshot, and the fingerprint of a suite."""

import functools
import importlib.metadata
import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from evaluation.limits import Limits
from evaluation.sandbox.availability import has_sandbox
from evaluation.sandbox.interpreter import grading_interpreter
from evaluation.suite.files import Files, digest, walk
from evaluation.suite.tasks import Task

# Distribution name to its pinned version, as in pyproject.toml.
PINS = {
    "jinja2": "3.1.6",
    "joblib": "1.6.0",
    "matplotlib": "3.11.2",
    "networkx": "3.6.1",
    "numpy": "2.4.6",
    "pandas": "3.1.2",
    "pillow": "13.0.0",
    "pytest": "9.2.0",
    "PyYAML": "6.0.5",
    "scikit-learn": "1.9.1",
    "scipy": "1.17.1",
    "SQLAlchemy": "2.1.10",
}
_GRADING_LIMITS = (
    *("memory_mb", "processes", "scratch_mb", "output_mb", "test_cpu_seconds", "value_mb", "value_depth"),
)
_ENGINE = Path(__file__).resolve().parent.parent


def installed_versions(names: Iterable[str] = tuple(PINS)) -> dict[str, str | None]:
    """The versions that the grading interpreter has. None stands for a missing package."""
    return {name: _version(name, grading_interpreter().site_packages) for name in names}


def fingerprint(tasks: Iterable[Task]) -> str:
    """Equal for two sets of tasks whose scores may stand on one board."""
    items = sorted([task.path, task.visible_digest, task.grader_digest, task.weight] for task in tasks)
    return _digest_of([items, installed_versions()])


def cache_key(task: Task, snapshot: Files) -> str:
    """Equal for two gradings that must give the same grade."""
    settings = asdict(Limits.from_environment())
    environment = [grading_interpreter().version, installed_versions(), _engine_digest(), has_sandbox()]
    work = [digest(snapshot), task.visible_digest, task.grader_digest]
    return _digest_of([work, environment, [settings[name] for name in _GRADING_LIMITS]])


@functools.cache
def _version(name: str, folders: tuple[str, ...]) -> str | None:
    found = next(iter(importlib.metadata.distributions(name=name, path=list(folders))), None)
    return found.version if found else None


@functools.cache
def _engine_digest() -> str:
    parts = ("kit", "sandbox", "grading")
    return digest(
        {f"{part}/{name}": Path(entry).read_bytes() for part in parts for name, entry in walk(_ENGINE / part)}
    )


def _digest_of(value: object) -> str:
    return digest({"": json.dumps(value).encode()})
