"""What a judge said about a conversation. It stays readable after the rubric has changed."""

from typing import Self

from pydantic import AwareDatetime, model_validator

from evaluation.judging.exchanges import Exchange, total_usd
from evaluation.judging.judges import Judge
from evaluation.record import Record
from evaluation.suite.scenario import MARK_RANGES, Scoring


class Mark(Record):
    criterion: str
    scoring: Scoring
    value: int
    reasoning: str = ""

    @model_validator(mode="after")
    def _is_in_range(self) -> Self:
        lowest, highest = MARK_RANGES[self.scoring]
        if not lowest <= self.value <= highest:
            raise ValueError(f"a {self.scoring} mark lies between {lowest} and {highest}")
        return self

    @property
    def share(self) -> float:
        lowest, highest = MARK_RANGES[self.scoring]
        return (self.value - lowest) / (highest - lowest)


class TurnVerdict(Record):
    turn: int  # from 1
    marks: tuple[Mark, ...] | None  # None: unjudged, and `problem` says why
    problem: str = ""
    worth_retrying: bool = False  # the judge's server was busy or unreachable
    exchanges: tuple[Exchange, ...] = ()


class Judgement(Record):
    judge: Judge
    rubric_digest: str
    judged_at: AwareDatetime
    verdicts: tuple[TurnVerdict, ...]  # of the turns that have a rubric
    warning: str = ""

    @property
    def complete(self) -> bool:
        return all(verdict.marks is not None for verdict in self.verdicts)

    @property
    def problem(self) -> str:
        return next((f"Turn {v.turn}: {v.problem}" for v in self.verdicts if v.marks is None), "")

    @property
    def worth_retrying(self) -> bool:
        return any(verdict.worth_retrying for verdict in self.verdicts)

    @property
    def cost_usd(self) -> float | None:
        """The judge's alone, unusable replies included."""
        return total_usd(exchange for verdict in self.verdicts for exchange in verdict.exchanges)
