"""A scenario with every default filled in, as it is played, scored and stored."""

import hashlib
import json
from typing import Literal

from pydantic import Field

from evaluation.record import Record

Scoring = Literal["binary", "scale_1_5"]
Difficulty = Literal["easy", "medium", "hard"]

MARK_RANGES: dict[Scoring, tuple[int, int]] = {"binary": (0, 1), "scale_1_5": (1, 5)}


class Criterion(Record):
    name: str
    description: str = ""
    weight: float = Field(1, ge=0, le=1e6)
    scoring: Scoring = "scale_1_5"


class ScenarioTurn(Record):
    prompt: str
    rubric: tuple[Criterion, ...] = ()


class ExpectedChange(Record):
    path: str
    contains: tuple[str, ...] = ()


class Expected(Record):
    contains: tuple[str, ...] = ()
    files_changed: tuple[ExpectedChange, ...] = ()


class CacheExpect(Record):
    min_cache_hit_rate_after_turn1: float | None = Field(None, ge=0, le=1)
    no_cache_recreate_after_turn1: bool = False


class Scenario(Record):
    name: str
    category: str
    difficulty: Difficulty | None = None
    description: str = ""
    files: dict[str, str] = {}
    turns: tuple[ScenarioTurn, ...] = Field(min_length=1)
    expected: Expected = Expected()
    cache_expect: CacheExpect = CacheExpect()

    @property
    def workspace(self) -> dict[str, bytes]:
        return {path: text.encode() for path, text in self.files.items()}

    @property
    def prompts(self) -> tuple[str, ...]:
        return tuple(turn.prompt for turn in self.turns)

    @property
    def multi_turn(self) -> bool:
        return len(self.turns) > 1

    @property
    def needs_judge(self) -> bool:
        return any(turn.rubric for turn in self.turns)

    @property
    def has_score(self) -> bool:
        """False for a scenario that only measures usage."""
        return self.needs_judge or self.expected != Expected()

    @property
    def visible_digest(self) -> str:
        """Changes when the agent would see something else, so that it must run again."""
        return _digest(self.files, self.prompts)

    @property
    def scoring_digest(self) -> str:
        """Changes when a stored conversation may get another score, or other checks."""
        weights = [[item.weight for item in turn.rubric] for turn in self.turns]
        checks = (self.expected.model_dump(), self.cache_expect.model_dump())
        return _digest(self.rubric_digest, [[float(weight) for weight in turn] for turn in weights], checks)

    @property
    def rubric_digest(self) -> str:
        """The part of `scoring_digest` that a judge reads. While it holds, no judge need be paid again."""
        rubrics = [[item.model_dump(exclude={"weight"}) for item in turn.rubric] for turn in self.turns]
        return _digest(self.description, rubrics)


def _digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()
