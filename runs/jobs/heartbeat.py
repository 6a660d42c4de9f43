"""Showing that a claim is alive, and learning that its work should stop."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from runs.jobs.background import in_background
from runs.models import Halt, Run, Trial

log = logging.getLogger(__name__)

shutting_down = threading.Event()


@contextmanager
def heartbeat(trial: Trial) -> Iterator[Callable[[], bool]]:
    """Gives `should_stop`: true once the run is cancelled, the claim lost, or the worker told to end."""
    unwanted = threading.Event()

    def beat(over: threading.Event) -> None:
        while not over.wait(settings.HEARTBEAT_SECONDS):
            try:
                held = Trial.objects.held_by(trial).update(heartbeat=timezone.now())
                if not held or Run.objects.filter(pk=trial.run_id, halt=Halt.CANCELLED).exists():
                    unwanted.set()
            except Error as error:  # the work goes on: the database may be back before the claim is stale
                log.warning("%s missed a heartbeat: %s", trial, str(error).partition("\n")[0])
            finally:
                connection.close()

    with in_background(f"heartbeat-{trial.pk}", beat):
        yield lambda: unwanted.is_set() or shutting_down.is_set()
