"""A worker's hold on one stage of a trial, from claiming it to each way of letting it go."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from evaluation.agents.cooldown import claim_start
from evaluation.errors import InputError
from runs.jobs.changes import changing
from runs.jobs.dispatch import room
from runs.jobs.outages import outlasting_outages, ping
from runs.models import Failure, Run, Stage, State, Trial
from runs.models.fields import storable
from runs.models.workers import this_worker

_ERROR_LENGTH = 4000


class Superseded(Exception):
    """The trial was taken from this attempt, which may write nothing more."""


def claim(trial_id: int, stage: Stage) -> Trial | None:
    """None where the message was a repeat, came early, or is for a run that may start nothing now."""
    due = Trial.objects.due(stage).filter(pk=trial_id)
    run_id = due.values_list("run_id", flat=True).first()
    if run_id is None:
        return None
    with changing(run_id) as run:
        if room(run, stage) < 1:
            due.update(published_at=None)
            return None
        now = timezone.now()
        if stage == Stage.AGENT and due.exists() and (seconds := _cooldown_left(run)):
            run.trials.due(stage).update(not_before=now + timedelta(seconds=seconds), published_at=None)
            return None
        held = {"worker": this_worker(), "attempt": F("attempt") + 1, "heartbeat": now}
        if not due.update(state=State.RUNNING, published_at=None, **held):
            return None
        return Trial.objects.select_related("item__revision", "run__configuration").get(pk=trial_id)


def _cooldown_left(run: Run) -> float:
    try:
        return claim_start(run.configuration.agent)
    except InputError:  # the agent stage reports what is wrong with the configuration
        return 0


@contextmanager
def letting_go(trial: Trial) -> Iterator[Run]:
    """Commits what the block writes together with the trial's next state, or nothing."""
    outlasting_outages(ping)
    with changing(trial.run_id) as run:
        if not Trial.objects.held_by(trial).exists():
            raise Superseded
        trial.state = State.QUEUED  # unless the block says more, the same stage starts afresh
        yield run
        trial.heartbeat = None
        trial.save()


def advance(trial: Trial) -> None:
    trial.failures, trial.error_kind, trial.error, trial.not_before = 0, "", "", None
    if trial.stage == Stage.AGENT:
        trial.stage = Stage.SCORING
    else:
        trial.state = State.DONE


def fail(trial: Trial, kind: str, message: str, *, retry: bool, at_once: bool = False) -> None:
    trial.failures += 1
    trial.error_kind, trial.error = kind, storable(message[:_ERROR_LENGTH])
    Failure.objects.create(trial=trial, worker=trial.worker, kind=kind, message=trial.error)
    if retry and trial.failures < settings.STAGE_ATTEMPTS:
        pause = 0 if at_once else settings.RETRY_SECONDS * 2 ** (trial.failures - 1)
        trial.not_before = timezone.now() + timedelta(seconds=pause)
    else:
        trial.state = State.ERROR
