"""From the grades of tasks to the score of a category or a suite. None means unknown, never 0."""

from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict, Field

from evaluation.grading.grades import Grade

PLACES = 4


class TaskScore(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    category: str
    weight: float = Field(gt=0, allow_inf_nan=False)
    passed: int | None = Field(ge=0)
    total: int | None = Field(ge=0)
    partial: float | None = Field(ge=0, le=1)
    strict: int | None = Field(ge=0, le=1)
    skipped: int = Field(0, ge=0)
    outcome: str = "graded"  # a grade's outcome, or "error", or "pending"

    @classmethod
    def of(cls, id: str, category: str, weight: float, grade: Grade) -> "TaskScore":
        counts = {name: getattr(grade, name) for name in ("passed", "total", "partial", "strict", "skipped")}
        return cls(id=id, category=category, weight=weight, outcome=grade.outcome, **counts)

    @classmethod
    def unknown(cls, id: str, category: str, weight: float, outcome: str = "error") -> "TaskScore":
        counts = dict.fromkeys(("passed", "total", "partial", "strict"))
        return cls(id=id, category=category, weight=weight, outcome=outcome, **counts)


class Total(BaseModel):
    model_config = ConfigDict(frozen=True)

    weight: float
    weighted: float | None  # the sum of weight x partial
    strict: int
    n: int

    @property
    def score(self) -> float | None:
        return None if self.weighted is None or not self.weight else self.weighted / self.weight


def total_of(scores: Sequence[TaskScore]) -> Total:
    earned = [score.weight * score.partial for score in scores if score.partial is not None]
    return Total(
        weight=sum(score.weight for score in scores),
        weighted=sum(earned) if len(earned) == len(scores) else None,
        strict=sum(score.strict or 0 for score in scores),
        n=len(scores),
    )


def totals_by_category(scores: Sequence[TaskScore]) -> dict[str, Total]:
    categories = dict.fromkeys(score.category for score in scores)
    return {name: total_of([score for score in scores if score.category == name]) for name in categories}


def rounded(fraction: float | None) -> float | None:
    return None if fraction is None else round(fraction, PLACES)
