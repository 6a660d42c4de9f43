import os
import socket
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone


def this_worker() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> "WorkerQuerySet":
        return self.filter(seen_at__gte=timezone.now() - timedelta(seconds=settings.STALE_SECONDS))


class Worker(models.Model):
    """One worker process, as it describes itself. Only pages read it: no trial depends on this row."""

    name = models.CharField(max_length=300, primary_key=True)  # host and process id
    queue = models.CharField(max_length=20)
    threads = models.PositiveIntegerField()
    version = models.CharField(max_length=100)  # MiHaCo's
    sandboxed = models.BooleanField()
    fingerprints = models.JSONField(default=dict)  # of the suite on its disk, by track
    packages = models.JSONField(default=dict)  # the versions that it grades with
    seen_at = models.DateTimeField()

    objects = WorkerQuerySet.as_manager()

    class Meta:
        ordering = ["queue", "name"]

    def __str__(self) -> str:
        return self.name
