"""A worker telling the site that it is there, and what it can take."""

import importlib.metadata
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from evaluation.grading.environment import installed_versions
from evaluation.sandbox.availability import has_sandbox
from runs.jobs.background import in_background
from runs.models import Worker
from runs.models.workers import this_worker
from runs.tracks import all_tracks

_FORGOTTEN_AFTER = timedelta(hours=1)  # until then, staff see a killed worker as lost


def describe_worker(queue: str) -> Worker:
    """This process, not yet saved. It reads the whole suite."""
    catalogues = {track.name: track.catalogue() for track in all_tracks() if track.needs_suite}
    return Worker(
        name=this_worker(),
        queue=queue,
        threads=settings.QUEUE_THREADS[queue],
        version=importlib.metadata.version("mihaco"),
        sandboxed=has_sandbox(),
        fingerprints={name: catalogue.fingerprint for name, catalogue in catalogues.items() if catalogue},
        packages=installed_versions(),
    )


def report(worker: Worker) -> None:
    worker.seen_at = timezone.now()
    worker.save()


def forget_lost_workers() -> None:
    Worker.objects.filter(seen_at__lt=timezone.now() - _FORGOTTEN_AFTER).delete()


@contextmanager
def present(worker: Worker) -> Iterator[None]:
    def keep_reporting(over: threading.Event) -> None:
        while not over.is_set():
            try:
                report(worker)
            except Error:  # the sweep logs an outage
                connection.close()
            over.wait(settings.HEARTBEAT_SECONDS)
        with suppress(Error):
            worker.delete()
        connection.close()

    with in_background("presence", keep_reporting):
        yield
