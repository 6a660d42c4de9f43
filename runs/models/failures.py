from django.db import models

from runs.models.trials import Trial


class Failure(models.Model):
    """One failed try of a stage. A trial forgets its error once a retry works, and staff still need it."""

    trial = models.ForeignKey(Trial, models.CASCADE, related_name="+")
    worker = models.CharField(max_length=300)
    kind = models.CharField(max_length=20)
    message = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Failure {self.pk}"
