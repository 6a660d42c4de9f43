"""Mending what a lost message or a lost worker left. Every worker sweeps; two at once do no harm."""

import logging
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from runs.jobs import broker
from runs.jobs.background import in_background
from runs.jobs.changes import changing
from runs.jobs.checks import sweep_checks
from runs.jobs.claims import Superseded, fail, letting_go
from runs.jobs.outages import OUTAGE, gist
from runs.jobs.presence import forget_lost_workers
from runs.jobs.routing import address_of
from runs.models import Run, Stage, State, Trial
from runs.models.runs import ACTIVE

log = logging.getLogger(__name__)


def sweep(
    *, addresses: Collection[str] | None = None, resend_all: bool = False, take_back: bool = True
) -> None:
    """A worker resends only to its own `addresses`, or messages would pile up where nobody listens."""
    now = timezone.now()
    stale = now - timedelta(seconds=settings.STALE_SECONDS)
    for trial in Trial.objects.filter(state=State.RUNNING, heartbeat__lt=stale) if take_back else ():
        _take_back(trial, stale)
    for run_id in list(Run.objects.filter(status__in=ACTIVE).order_by("pk").values_list("pk", flat=True)):
        with changing(run_id) as run:
            heard = [s for s in Stage if addresses is None or address_of(run.revision, s) in addresses]
            overdue = run.trials.filter(stage__in=heard, published_at__lt=now if resend_all else stale)
            overdue.update(published_at=None)
    sweep_checks(stale)
    forget_lost_workers()
    broker.prune()


class Sweeper:
    """Nobody can beat while the database is away, so only silence since its return counts as a loss."""

    def __init__(self, addresses: Collection[str]) -> None:
        self._addresses = addresses
        self._listening_since = time.monotonic()
        self._away = False

    def sweep(self, *, resend_all: bool = False) -> None:
        listened = time.monotonic() - self._listening_since
        try:
            sweep(
                addresses=self._addresses, resend_all=resend_all, take_back=listened > settings.STALE_SECONDS
            )
        except OUTAGE as error:
            if not self._away:
                log.warning("The sweep waits for the database: %s", gist(error))
            self._listening_since, self._away = time.monotonic(), True
            connection.close()
        except Exception:
            log.exception("The sweep failed, and will be tried again.")
            connection.close()
        else:
            self._away = False


@contextmanager
def sweeping(addresses: Collection[str]) -> Iterator[None]:
    def keep_sweeping(over: threading.Event) -> None:
        # Messages that this worker's predecessor had fetched ended with it.
        sweeper = Sweeper(addresses)
        sweeper.sweep(resend_all=True)
        while not over.wait(settings.SWEEP_SECONDS):
            sweeper.sweep()

    with in_background("sweep", keep_sweeping):
        yield


def _take_back(trial: Trial, stale: datetime) -> None:
    with suppress(Superseded), letting_go(trial):
        if not Trial.objects.filter(pk=trial.pk, heartbeat__lt=stale).exists():
            raise Superseded  # it beat again while we waited for the lock
        fail(trial, "lost_worker", "Its worker stopped answering.", retry=True, at_once=True)
