from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.http import urlencode

from runs.models.configurations import Configuration, Origin
from runs.models.fields import ForeignJSONField
from runs.models.revisions import SuiteRevision


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    INCOMPLETE = "incomplete"
    CANCELLED = "cancelled"


class Halt(models.TextChoices):
    """Why no further agent starts. Only cancelling also ends those that run, and the scoring."""

    CANCELLED = "cancelled"
    SPEND_CAP = "spend_cap"
    AUTHENTICATION = "authentication"
    SET_UP = "set_up"


ACTIVE = (Status.QUEUED, Status.RUNNING)


class Run(models.Model):
    """One configuration on some items of one revision. Change it only inside `runs.jobs.changes`."""

    configuration = models.ForeignKey(Configuration, models.PROTECT, related_name="runs")
    revision = models.ForeignKey(SuiteRevision, models.PROTECT, related_name="runs")
    origin = models.CharField(max_length=10, choices=Origin)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    whole_categories = models.JSONField(default=list)  # those of which it has every item
    repetitions = models.PositiveSmallIntegerField(default=1)
    judge = models.CharField(max_length=100, blank=True)

    concurrency = models.PositiveSmallIntegerField(default=1)  # agents at once
    seconds_per_turn = models.PositiveIntegerField(null=True)
    spend_cap_usd = models.FloatField(null=True)

    source = models.CharField(max_length=255, blank=True)  # the name of the uploaded or imported file
    source_digest = models.CharField(
        max_length=64, blank=True
    )  # of an import or a carried run: each counts once
    intake = ForeignJSONField(default=dict)  # of an upload: what was missing and what was ignored

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    halt = models.CharField(max_length=20, choices=Halt, blank=True)
    refusals_in_a_row = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)
    withdrawn_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["source_digest"], condition=~models.Q(source_digest=""), name="one_import"
            ),
            models.UniqueConstraint(
                fields=["configuration", "revision"],
                condition=models.Q(origin=Origin.BASELINE),
                name="one_baseline",
            ),
        ]

    def __str__(self) -> str:
        return f"Run {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.pk])

    @property
    def board_query(self) -> str:
        """Names its board in a page's address."""
        judge = f"&{urlencode({'judge': self.judge})}" if self.judge else ""
        return self.revision.query + judge

    @property
    def original_id(self) -> int:
        """The run whose work this one holds: its own, unless it was carried over."""
        original, carried, _ = self.source_digest.partition("@")
        return int(original) if carried else self.pk

    @property
    def active(self) -> bool:
        return self.status in ACTIVE

    @property
    def withdrawn(self) -> bool:
        return self.withdrawn_by_id is not None
