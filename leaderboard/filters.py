"""What the address of a page or a call of the API asks to see."""

import datetime
from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from evaluation.errors import InputError
from evaluation.record import first_problem
from runs.models import Configuration

Sort = Literal["score", "name", "strict", "cost", "tokens", "hit_rate", "time"]
Axis = Literal["cost", "time", "tokens"]
SCOPING = ("track", "revision", "judge", "category", "created_after", "as_of")


class Filters(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    # Which scores: these change the figures.
    track: str = ""
    revision: str = Field("", description="The start of a fingerprint.")
    judge: str = ""
    category: str = ""
    created_after: datetime.date | None = Field(None, description="Only items created after this day.")
    as_of: datetime.date | None = Field(None, description="Only runs that had finished by this day's end.")

    # Which rows: a row keeps the rank that it has among all.
    q: str = Field("", description="Words of a configuration's name, model or harness.")
    model: str = ""
    harness: str = ""
    origin: Literal["", "launched", "self-reported"] = ""
    sort: Sort = "score"
    axis: Axis = "cost"

    @field_validator("created_after", "as_of", mode="before")
    @classmethod
    def _empty_is_none(cls, value: object) -> object:
        return value or None

    @classmethod
    def of(cls, query: Mapping[str, object]) -> "Filters":
        try:
            return cls.model_validate({name: query[name] for name in cls.model_fields if query.get(name)})
        except ValidationError as error:
            raise InputError(f"{first_problem(error)}.") from None

    def shows(self, configuration: Configuration) -> bool:
        text = f"{configuration} {configuration.model} {configuration.harness}".casefold()
        origin = "self-reported" if configuration.self_reported else configuration.origin
        return (
            all(word in text for word in self.q.casefold().split())
            and self.model in ("", configuration.model)
            and self.harness in ("", configuration.harness)
            and self.origin in ("", origin)
        )
