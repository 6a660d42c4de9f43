from django.conf import settings
from django.db import models

from runs.models.trials import Stage


class Repeat(models.Model):
    """A member had one stage of some trials done again. It makes no new run, so the quota counts this."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    stage = models.CharField(max_length=10, choices=Stage)
    trials = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Repeat {self.pk}"
