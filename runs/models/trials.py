from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils import timezone

from evaluation.suite.files import Files
from runs.models.blobs import Blob
from runs.models.consumption import CONSUMPTION_FIELDS, Consumption
from runs.models.revisions import Item
from runs.models.runs import Run

if TYPE_CHECKING:
    from runs.models.turns import Turn


class Stage(models.TextChoices):
    AGENT = "agent"
    SCORING = "scoring"


class State(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    ERROR = "error"


class TrialQuerySet(models.QuerySet["Trial"]):
    def due(self, stage: Stage) -> "TrialQuerySet":
        return self.filter(stage=stage, state=State.QUEUED).exclude(not_before__gt=timezone.now())

    def held_by(self, trial: "Trial") -> "TrialQuerySet":
        """Empty once the attempt that claimed `trial` has been superseded."""
        return self.filter(pk=trial.pk, attempt=trial.attempt, state=State.RUNNING)


class Trial(Consumption):
    """One item, one repetition. Its consumption includes the attempts that failed."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="trials")
    item = models.ForeignKey(Item, models.PROTECT, related_name="trials")
    repetition = models.PositiveSmallIntegerField(default=1)

    stage = models.CharField(max_length=10, choices=Stage)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    attempt = models.PositiveIntegerField(default=0)  # counts claims, and so tells whose write this is
    failures = models.PositiveSmallIntegerField(default=0)  # of this stage
    worker = models.CharField(max_length=300, blank=True)  # the one that claimed it last
    heartbeat = models.DateTimeField(null=True)
    not_before = models.DateTimeField(null=True)
    published_at = models.DateTimeField(null=True)  # set while a message for it should be on its way
    error_kind = models.CharField(max_length=20, blank=True)
    error = models.TextField(blank=True)

    snapshot = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")
    refusal = models.TextField(blank=True)  # why the agent's files were not kept
    reference = models.CharField(max_length=10, blank=True)  # the reference that an upload copies
    log = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="+")
    agent_attempt = models.PositiveIntegerField(null=True)  # whose turns, log and snapshot these are
    harness_version = models.CharField(max_length=100, blank=True)
    timed_out = models.BooleanField(default=False)
    sandboxed = models.BooleanField(default=True)
    spent_usd = models.FloatField(default=0)  # the part of the cost that is known, for the spend cap

    # The scoring that counts. A trial that is queued for scoring and has one is being scored again.
    result = models.ForeignKey("runs.Result", models.SET_NULL, null=True, related_name="+")

    objects = TrialQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "item", "repetition"], name="one_trial")]
        indexes = [models.Index(fields=["state", "stage"])]

    def __str__(self) -> str:
        return f"Trial {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("trial", args=[self.pk])

    def add_up(self, turns: "Sequence[Turn]", *, finished: bool) -> None:
        """A failed attempt adds what it reported. In the one that counts, an unknown leaves all unknown."""
        counted = [turn for turn in turns if finished and turn.attempt == self.agent_attempt]
        for name in CONSUMPTION_FIELDS:
            known = [value for turn in turns if (value := getattr(turn, name)) is not None]
            whole = known and all(getattr(turn, name) is not None for turn in counted)
            setattr(self, name, sum(known) if whole else None)
        self.spent_usd = sum(turn.cost_usd or 0 for turn in turns)

    @property
    def score(self) -> float | None:
        return self.result.score if self.result and self.state == State.DONE else None

    @property
    def files(self) -> Files:
        return self.snapshot.files() if self.snapshot else {}

    @property
    def last_turns(self) -> "list[Turn]":
        return list(self.turns.filter(attempt=self.agent_attempt)) if self.agent_attempt else []

    @property
    def explains_itself(self) -> bool:
        """Whether its error came from the agent or the suite, and so cannot quote a grader."""
        return self.error_kind != "engine"
