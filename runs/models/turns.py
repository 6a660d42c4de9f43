from functools import cached_property

from django.db import models

from evaluation.agents import records
from runs.models.blobs import Blob
from runs.models.consumption import Consumption, price_columns, token_columns
from runs.models.fields import ForeignJSONField
from runs.models.trials import Trial


class Turn(Consumption):
    """A prompt and all that followed it. Those of failed attempts stay, because they were paid for."""

    trial = models.ForeignKey(Trial, models.CASCADE, related_name="turns")
    attempt = models.PositiveIntegerField()
    number = models.PositiveSmallIntegerField()
    content = ForeignJSONField()  # a records.Turn without its raw record
    raw = models.ForeignKey(Blob, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["attempt", "number"]
        constraints = [models.UniqueConstraint(fields=["trial", "attempt", "number"], name="one_turn")]

    def __str__(self) -> str:
        return f"Turn {self.number}"

    @classmethod
    def of(cls, trial: Trial, number: int, record: records.Turn) -> "Turn":
        return cls(
            trial=trial,
            attempt=trial.attempt,
            number=number,
            content=record.model_dump(mode="json", exclude={"raw"}),
            raw=Blob.of_text(record.raw),
            seconds=record.seconds,
            **price_columns(record),
            **token_columns(record.usage.tokens),
        )

    @cached_property
    def record(self) -> records.Turn:
        return records.Turn.model_validate(self.content)
