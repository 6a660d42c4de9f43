"""What the self-check asks of a minimalism task and of a calibration case. It needs no judge."""

from collections.abc import Iterator, Mapping

from evaluation.errors import EngineError
from evaluation.grading.grades import Grade
from evaluation.grading.self_check import BROKEN, GOLD, faults_in
from evaluation.minimalism.answers import Answer
from evaluation.minimalism.assessments import passes_gate
from evaluation.suite.aspects import COMPLETENESS, OVER_ENGINEERING
from evaluation.suite.reference_pairs import MINIMAL, Case
from evaluation.suite.tasks import Task

_OVERBUILT_TIMES = 2

Results = Mapping[str, Grade | EngineError]


def faults_in_task(task: Task, results: Results) -> list[str]:
    """The gold is the good answer, and the broken reference the lazy one."""
    if task.manifest.grader is None:
        return []
    return [*faults_in(results), *_faults_in_gates(results.get(GOLD), results.get(BROKEN))]


def faults_in_case(case: Case, results: Results) -> list[str]:
    faults = []
    for name, result in results.items():
        if isinstance(result, EngineError):
            faults.append(f"{name}: {result}")
        elif bool(result.strict) == (name == COMPLETENESS.faulty):
            faults.append(f"{name} fails {'no' if result.strict else 'a'} test")
    small, large = (
        Answer(case, case.answers[name]).size.lines for name in (MINIMAL, OVER_ENGINEERING.faulty)
    )
    if large < _OVERBUILT_TIMES * small:
        faults.append(
            f"{OVER_ENGINEERING.faulty} has {large} lines, which is not twice the {small} of {MINIMAL}"
        )
    return faults


def _faults_in_gates(good: Grade | EngineError | None, lazy: Grade | EngineError | None) -> Iterator[str]:
    if isinstance(good, Grade):
        yield from (f"{test.name} is marked neither correct nor safe" for test in good.tests if not test.mark)
        for gate in ("correct", "safe"):
            if not any(test.mark == gate for test in good.tests):
                yield f"no test is marked {gate}"
    if isinstance(lazy, Grade) and not passes_gate(lazy, "correct"):
        yield f"{BROKEN} must be correct, and fail only the safe gate"
