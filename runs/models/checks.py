from django.db import models

from runs.models.configurations import Configuration
from runs.models.fields import ForeignJSONField
from runs.models.trials import State


class Check(models.Model):
    """One try of a configuration on a one-line prompt. A worker makes it, since it has the keys."""

    configuration = models.ForeignKey(Configuration, models.CASCADE, related_name="checks")
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    changed_at = models.DateTimeField()  # when it was last published, or claimed
    findings = ForeignJSONField(default=dict)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Check {self.pk}"

    @property
    def active(self) -> bool:
        return self.state in (State.QUEUED, State.RUNNING)
