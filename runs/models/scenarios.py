from django.db import models

from evaluation.suite.scenario import Scenario


class AddedScenario(models.Model):
    """A scenario that staff uploaded. Revisions keep their own copy, so removing it loses no run."""

    name = models.CharField(max_length=200, unique=True)
    definition = models.JSONField()
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def scenario(self) -> Scenario:
        return Scenario.model_validate(self.definition)
