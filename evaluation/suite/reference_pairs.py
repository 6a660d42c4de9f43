"""The cases on which a judge is calibrated: one ticket, answered minimally, over-built and with a stub."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from evaluation.errors import InputError
from evaluation.suite.aspects import ASPECTS
from evaluation.suite.files import Files
from evaluation.suite.manifest import MINIMALISM, Manifest
from evaluation.suite.tasks import STATEMENT, Task, calibration_folder

MINIMAL = "minimal"
ANSWERS = (MINIMAL, *(aspect.faulty for aspect in ASPECTS))


@dataclass(frozen=True)
class Case(Task):
    """A task, so that the self-check can grade its answers."""

    @property
    def suite_root(self) -> Path:
        return self.folder.parents[3]

    @property
    def answers(self) -> Mapping[str, Files]:
        return {name: self.below(name) for name in ANSWERS}


def load_cases(suite_root: Path) -> tuple[Case, ...]:
    folder = calibration_folder(suite_root)
    cases = tuple(_case(path) for path in sorted(folder.glob("[!._]*/")))
    if not cases:
        raise InputError(f"{folder} holds no case to calibrate a judge on.")
    return cases


def _case(folder: Path) -> Case:
    case = Case(Manifest(id=folder.name, category=MINIMALISM, weight=1, grader="grader"), folder)
    if STATEMENT not in case.files or not all(map(case.below, ("grader", *ANSWERS))):
        raise InputError(f"{folder} needs {STATEMENT} and the folders grader, {', '.join(ANSWERS)}.")
    return case
