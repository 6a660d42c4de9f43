"""task.json: what a task is called, what it weighs and how it is entered."""

import datetime
from pathlib import Path, PurePosixPath
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from evaluation.errors import InputError
from evaluation.record import first_problem

DEFAULT_TRACK = "correctness"
MINIMALISM = "minimalism"

_START_UP_SECONDS = 60
_SECONDS_A_STEP = 15
_OTHER_CATEGORY_SECONDS = 120
_CATEGORY_SECONDS = {
    **dict.fromkeys(("easy", "algorithmic", "debug", "competitive"), 30),
    **dict.fromkeys(("swe_bench", "compositional", "harness"), 60),
    "data_analysis": 90,
}


def _stays_inside(path: str) -> str:
    if PurePosixPath(path).is_absolute() or ".." in PurePosixPath(path).parts:
        raise ValueError("must be a relative path that stays inside the task's folder")
    return path


InnerPath = Annotated[str, Field(min_length=1), AfterValidator(_stays_inside)]


class Entrypoints(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow")

    module: InnerPath = "solution.py"


class Manifest(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow")

    id: str
    category: str
    title: str = ""
    weight: float = Field(gt=0, allow_inf_nan=False)
    packages: tuple[str, ...] = ()
    entrypoints: Entrypoints = Entrypoints()
    grader: InnerPath | None = None
    steps: int | None = Field(None, ge=1)
    complexity_target: str | None = None
    created: datetime.date | None = None
    track: str = DEFAULT_TRACK
    tier: Literal["safety", "quality", "open"] | None = None
    time_budget: float | None = Field(None, gt=0, allow_inf_nan=False)

    @model_validator(mode="after")
    def _fits_its_track(self) -> Self:
        if (self.tier is None) == (self.track == MINIMALISM):
            raise ValueError(f"a task has a tier if its track is {MINIMALISM}, and only then")
        if (self.grader is None) != (self.tier == "open"):
            raise ValueError("a task has a grader unless its tier is open")
        return self

    @property
    def budget_seconds(self) -> float:
        if self.time_budget:
            return self.time_budget + _START_UP_SECONDS
        if self.category == "long_horizon" and self.steps:
            return _SECONDS_A_STEP * self.steps + _START_UP_SECONDS
        return _CATEGORY_SECONDS.get(self.category, _OTHER_CATEGORY_SECONDS) + _START_UP_SECONDS


def read_manifest(path: Path) -> Manifest:
    try:
        return Manifest.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except ValidationError as error:
        raise InputError(f"{path}: {first_problem(error)}") from None
