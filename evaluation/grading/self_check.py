"""Whether a grader is valid: it passes the gold, and fails both the broken reference and the starter."""

from collections.abc import Mapping

from evaluation.errors import EngineError
from evaluation.grading.grades import Grade
from evaluation.suite.files import Files
from evaluation.suite.snapshots import snapshot_of
from evaluation.suite.tasks import Task

GOLD, BROKEN, STARTER = "gold", "broken", "starter"


def variants_of(task: Task) -> dict[str, Files]:
    """The snapshots that must be graded to tell."""
    workspaces = {GOLD: task.gold, BROKEN: task.broken, STARTER: task.visible if task.starter else None}
    return {name: snapshot_of(task, files) for name, files in workspaces.items() if files is not None}


def faults_in(results: Mapping[str, Grade | EngineError]) -> list[str]:
    """Empty for a valid grader."""
    faults = [f"it has no {name} reference" for name in (GOLD, BROKEN) if name not in results]
    for name, result in results.items():
        if isinstance(result, EngineError):
            faults.append(f"{name}: {result}")
        elif name in (BROKEN, STARTER) and result.strict:
            faults.append(f"{name} fails no test")
        elif name == GOLD and not result.strict:
            failed = [
                f"gold fails {test.name}: {test.message}" for test in result.tests if test.outcome == "failed"
            ]
            faults += failed or [f"gold passes no test. {result.note}".strip()]
    return faults
