"""All that a grader's process is told about the solution that it grades."""

from dataclasses import dataclass

from evaluation.sandbox.confinement import Confinement


@dataclass(frozen=True)
class Assignment:
    files: dict[str, bytes]  # the whole workspace
    module: str
    packages: tuple[str, ...]
    budget_seconds: float
    confinement: Confinement
    stop_at_failure: bool = False
