"""Trying a configuration on a one-line prompt, by the same rules as a trial: claimed once, and swept."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from evaluation.agents.check import check
from runs.jobs import broker
from runs.jobs.heartbeat import shutting_down
from runs.models import Check, Configuration, State

_LOST_AFTER = timedelta(minutes=5)  # longer than starting an agent and its one turn may take


@transaction.atomic
def request_check(configuration: Configuration) -> None:
    if not configuration.checks.filter(state__in=[State.QUEUED, State.RUNNING]).exists():
        _publish(configuration.checks.create(changed_at=timezone.now()).pk)


def make_check(check_id: int) -> None:
    this = Check.objects.filter(pk=check_id)
    if not this.filter(state=State.QUEUED).update(state=State.RUNNING, changed_at=timezone.now()):
        return
    configuration = Configuration.objects.get(checks=check_id)
    report = check(configuration.agent, should_stop=shutting_down.is_set)
    state = State.DONE if report.ok else State.ERROR
    this.update(state=state, findings=report.model_dump(mode="json"), changed_at=timezone.now())


def sweep_checks(stale: datetime) -> None:
    now = timezone.now()
    for pk in list(
        Check.objects.filter(state=State.QUEUED, changed_at__lt=stale).values_list("pk", flat=True)
    ):
        Check.objects.filter(pk=pk).update(changed_at=now)
        _publish(pk)
    Check.objects.filter(state=State.RUNNING, changed_at__lt=now - _LOST_AFTER).update(
        state=State.ERROR, findings={"message": "Its worker stopped answering. Check again."}
    )


def _publish(check_id: int) -> None:
    broker.publish("check_configuration", check_id, broker.AGENTS)
