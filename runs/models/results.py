from django.db import models

from runs.models.fields import ForeignJSONField
from runs.models.trials import Trial


class Result(models.Model):
    """One scoring of a trial. Scoring it again adds another, and none is ever changed."""

    trial = models.ForeignKey(Trial, models.CASCADE, related_name="results")
    scorer = models.CharField(max_length=100)  # a grader's digest, a judge's name
    outcome = models.CharField(max_length=20)
    score = models.FloatField(null=True)  # from 0 to 1; null where none could be given
    strict = models.BooleanField(default=False)
    passed = models.PositiveIntegerField(null=True)
    total = models.PositiveIntegerField(null=True)
    skipped = models.PositiveIntegerField(default=0)
    isolation = models.CharField(max_length=20, blank=True)
    details = ForeignJSONField(default=dict)  # the track's own; it can give hidden answers away
    measures = models.JSONField(
        default=dict
    )  # more numbers that boards average, by name; anyone may see them
    cache_key = models.CharField(max_length=64, blank=True, db_index=True)  # empty: never reused
    cost_usd = models.FloatField(null=True)  # a judge's, apart from the agent's
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Result {self.pk}"

    @property
    def runnable(self) -> int | None:
        return None if self.total is None else self.total - self.skipped
