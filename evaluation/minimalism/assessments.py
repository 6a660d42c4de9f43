"""All that the minimalism track finds in one answer, and the score that follows from it."""

from collections.abc import Mapping, Sequence
from functools import partial

from evaluation.grading.grades import Grade
from evaluation.grading.scores import TaskScore
from evaluation.judging.exchanges import total_usd
from evaluation.minimalism.answers import Answer
from evaluation.minimalism.opinions import Asker, Opinion, resumed
from evaluation.minimalism.size import Size
from evaluation.record import Record
from evaluation.suite.aspects import COMPLETENESS, HIGHEST_MARK, Aspect

_STUB = Opinion(mark=0, reasoning="There is no working code, so the judge was not asked.")


class Assessment(Record):
    correct: bool
    safe: bool | None  # None in an open task
    stub: bool = False
    size: Size | None  # None where the work was too large to keep
    opinions: dict[str, Opinion] = {}  # by aspect, and only those for which the judge is calibrated

    @property
    def obstacle(self) -> Opinion | None:
        return next((opinion for opinion in self.opinions.values() if opinion.mark is None), None)

    @property
    def score(self) -> float | None:
        """Size is no part of it, so that leaving something out can never pay."""
        if self.obstacle:
            return None
        if not self.correct or self.safe is False:
            return 0.0
        completeness = self.opinions.get(COMPLETENESS.name)
        return (completeness.mark or 0) / HIGHEST_MARK if completeness else 1.0

    @property
    def passed(self) -> bool:
        return self.score == 1

    @property
    def judge_cost_usd(self) -> float | None:
        exchanges = [exchange for opinion in self.opinions.values() for exchange in opinion.exchanges]
        return total_usd(exchanges) if exchanges else None

    @property
    def measures(self) -> dict[str, float]:
        """What boards average. One that is unknown, or does not apply, is left out."""
        found: dict[str, float | None] = {
            "correct": self.correct,
            "safe": self.safe,
            **{name: opinion.mark for name, opinion in self.opinions.items()},
        }
        if size := self.size:
            found |= {**size.model_dump(), "has_tests": bool(size.test_lines)}
            found |= {"passed_lines": size.lines, "passed_files": size.files} if self.passed else {}
        return {name: float(value) for name, value in found.items() if value is not None}

    def rescored(self, tests: TaskScore) -> TaskScore:
        """The task's counts of tests, with this track's score."""
        if self.score is None:
            return TaskScore.unknown(tests.id, tests.category, tests.weight)
        return tests.model_copy(update={"partial": self.score, "strict": int(self.passed)})


def assess(answer: Answer, grade: Grade) -> Assessment:
    """The part that needs no judge. Code that does not work is not called safe."""
    is_open = answer.task.manifest.grader is None
    correct = passes_gate(grade, "correct") and not (is_open and answer.is_stub)
    safe = None if is_open else correct and passes_gate(grade, "safe")
    if grade.outcome == "refused":
        return Assessment(correct=correct, safe=safe, size=None)
    return Assessment(correct=correct, safe=safe, stub=answer.is_stub and not correct, size=answer.size)


def judged(
    assessment: Assessment,
    answer: Answer,
    aspects: Sequence[Aspect],
    ask: Asker,
    earlier: Mapping[str, Opinion] | None = None,
) -> Assessment:
    """`earlier` are the same judge's opinions from an attempt that did not finish."""
    if assessment.size is None:
        return assessment
    if assessment.stub:
        opinions = {COMPLETENESS.name: _STUB} if COMPLETENESS in aspects else {}
    else:
        opinions = {
            aspect.name: resumed((earlier or {}).get(aspect.name), partial(ask, aspect, answer))
            for aspect in aspects
        }
    return assessment.model_copy(update={"opinions": opinions})


def passes_gate(grade: Grade, mark: str) -> bool:
    outcomes = {test.outcome for test in grade.tests if test.mark == mark}
    return outcomes - {"skipped"} == {"passed"}
