"""Reading a results.json back: one of ours, or one that has only the keys of MiHaCoBench's runner."""

from collections import Counter
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from evaluation.errors import InputError
from evaluation.grading.grades import Grade, Growth, Isolation, Readability, Verdict
from evaluation.grading.scores import PLACES, TaskScore
from evaluation.minimalism.assessments import Assessment
from evaluation.record import first_problem
from evaluation.reporting.results_file import FORMAT_VERSION
from evaluation.suite.manifest import DEFAULT_TRACK

_MOST_TESTS = 100_000


class ReportedTask(TaskScore):
    total: int | None = Field(ge=0, le=_MOST_TESTS)
    tests: tuple[Verdict, ...] = ()
    note: str = ""
    isolation: Isolation = "in-process"  # what a file that does not say was graded with
    readability: Readability | None = None
    growth: tuple[Growth, ...] = ()
    error: str = ""
    visible_digest: str | None = None
    grader_digest: str | None = None
    matches_reference: str | None = None
    minimalism: Assessment | None = None

    @property
    def grade(self) -> Grade | None:
        """None where the task ended in an error."""
        if self.passed is None or self.total is None or self.partial is None:
            return None
        details = self.model_dump(include={"outcome", "note", "isolation", "readability", "growth"})
        return Grade(tests=self.tests or _unnamed_tests(self.passed, self.total, self.partial), **details)

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        if grade := self.grade:
            score = TaskScore.of(self.id, self.category, self.weight, grade)
            score = self.minimalism.rescored(score) if self.minimalism else score
            counts_agree = (score.passed, score.total, score.strict) == (self.passed, self.total, self.strict)
            if not counts_agree or abs((score.partial or 0) - (self.partial or 0)) > 10**-PLACES:
                raise ValueError(f"passed, total, partial, strict and the tests of {self.id} disagree")
        return self


class ReportedResults(BaseModel):
    model_config = ConfigDict(frozen=True)

    format_version: int = Field(FORMAT_VERSION, le=FORMAT_VERSION)
    track: str = DEFAULT_TRACK
    fingerprint: str | None = None
    candidate_root: str = ""
    judge: str | None = None  # of the minimalism track
    tasks: tuple[ReportedTask, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _names_each_task_once(self) -> Self:
        name, count = Counter(task.id for task in self.tasks).most_common(1)[0]
        if count > 1:
            raise ValueError(f"{name} is listed {count} times")
        return self


def read_results(path: Path) -> ReportedResults:
    try:
        return ReportedResults.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except ValidationError as error:
        raise InputError(f"{path} is not a usable results file. {first_problem(error)}") from None


def _unnamed_tests(passed: int, total: int, partial: float) -> tuple[Verdict, ...]:
    # Such a file does not count its skipped tests, but its fraction leaves them out.
    runnable = min(total, round(passed / partial)) if partial else total
    return (
        (Verdict(name="unnamed", outcome="passed"),) * min(passed, total)
        + (Verdict(name="unnamed", outcome="failed"),) * (runnable - passed)
        + (Verdict(name="unnamed", outcome="skipped"),) * (total - runnable)
    )
