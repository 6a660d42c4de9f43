"""The one way to change a run or its trials."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from runs.jobs.dispatch import dispatch
from runs.jobs.tallying import update_tally
from runs.models import Halt, Run, Stage, State, Status


@contextmanager
def changing(run_id: int) -> Iterator[Run]:
    """Locks the run. After the block, saves it with its new status and publishes what may start."""
    with transaction.atomic():
        run = Run.objects.select_for_update(of=["self"]).select_related("revision").get(pk=run_id)
        yield run
        _settle(run)
        update_tally(run)
        dispatch(run)


def spent_usd(run: Run) -> float:
    return run.trials.aggregate(spent=Sum("spent_usd"))["spent"] or 0.0


def _settle(run: Run) -> None:
    present = set(run.trials.values_list("stage", "state").distinct())
    states = {state for _, state in present}
    agents_wait = (Stage.AGENT, State.QUEUED) in present
    if not states & {State.QUEUED, State.RUNNING}:
        run.halt = ""  # nothing is left to hold back
    elif agents_wait and not run.halt and run.spend_cap_usd and spent_usd(run) >= run.spend_cap_usd:
        run.halt = Halt.SPEND_CAP
    moving = State.RUNNING in states or (Stage.SCORING, State.QUEUED) in present
    if run.halt == Halt.CANCELLED:
        run.status = Status.CANCELLED
    elif moving or (agents_wait and not run.halt):
        run.status = Status.RUNNING if run.trials.filter(attempt__gt=0).exists() else Status.QUEUED
    else:
        run.status = Status.DONE if states == {State.DONE} else Status.INCOMPLETE
    run.finished_at = None if run.active else run.finished_at or timezone.now()
    run.save()
