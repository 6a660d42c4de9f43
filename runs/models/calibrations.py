from django.db import models

from evaluation.minimalism.calibration import Calibration
from runs.models.fields import ForeignJSONField
from runs.models.trials import Trial


class JudgeCalibration(models.Model):
    """One judge on one set of rubrics and reference pairs. Once it has finished, it stands."""

    judge = models.CharField(max_length=100)
    digest = models.CharField(max_length=64)
    details = ForeignJSONField(default=dict)  # its requests hold reference answers
    # The trial whose worker is asking. Its heartbeat stands for this claim too.
    holder = models.ForeignKey(Trial, models.SET_NULL, null=True, related_name="+")
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["judge", "digest"], name="one_calibration")]

    def __str__(self) -> str:
        return f"Calibration of {self.judge}"

    @property
    def report(self) -> Calibration:
        return Calibration.model_validate(self.details)
