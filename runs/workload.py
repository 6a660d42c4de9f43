"""What staff see of the workers and their queues."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db.models import Count, Min, Q

from runs.jobs.routing import queue_of
from runs.models import Failure, Stage, State, SuiteRevision, Trial, Worker
from runs.models.runs import ACTIVE
from runs.tracks import all_tracks
from runs.waiting import difference, obstacle

_RECENT_FAILURES = 30


@dataclass(frozen=True)
class WorkerLoad:
    worker: Worker
    alive: bool
    running: int
    differences: list[str]  # from the site's current suite


@dataclass(frozen=True)
class QueueLoad:
    name: str
    threads: int
    running: int
    waiting: int
    oldest: datetime | None  # the start of the oldest run with a waiting trial
    obstacles: dict[str, int]  # why no worker takes some of those that wait, and how many


def worker_loads() -> list[WorkerLoad]:
    alive = set(Worker.objects.alive())
    running = Counter(Trial.objects.filter(state=State.RUNNING).values_list("worker", flat=True))
    tracks = [track.name for track in all_tracks() if track.needs_suite]
    current = [found for name in tracks if (found := SuiteRevision.current(name))]
    loads = []
    for worker in Worker.objects.all():
        differences = dict.fromkeys(difference(worker, revision) for revision in current)
        loads.append(WorkerLoad(worker, worker in alive, running[worker.name], [*filter(None, differences)]))
    return sorted(loads, key=lambda load: not load.alive)


def queue_loads() -> list[QueueLoad]:
    """Counted in trials. The broker holds only a few messages for each run, so its depth says little."""
    workers = list(Worker.objects.alive())
    waits = Q(state=State.QUEUED, run__status__in=ACTIVE) & (Q(stage=Stage.SCORING) | Q(run__halt=""))
    runs = Q(state=State.RUNNING)
    groups = list(
        Trial.objects.filter(waits | runs)
        .values("run__revision", "stage")
        .annotate(
            waiting=Count("pk", filter=waits),
            running=Count("pk", filter=runs),
            oldest=Min("run__created_at", filter=waits),
        )
    )
    revisions = SuiteRevision.objects.in_bulk({group["run__revision"] for group in groups})
    loads = []
    for queue in settings.QUEUE_THREADS:
        running, waiting, starts, obstacles = 0, 0, [], Counter[str]()
        for group in groups:
            revision, stage = revisions[group["run__revision"]], Stage(group["stage"])
            if queue_of(revision, stage) != queue:
                continue
            running, waiting = running + group["running"], waiting + group["waiting"]
            if group["waiting"]:
                starts.append(group["oldest"])
                if reason := obstacle(revision, stage, workers):
                    obstacles[reason] += group["waiting"]
        threads = sum(worker.threads for worker in workers if worker.queue == queue)
        loads.append(QueueLoad(queue, threads, running, waiting, min(starts, default=None), dict(obstacles)))
    return loads


def recent_failures() -> list[Failure]:
    failures = Failure.objects.select_related("trial__item")
    return list(failures.defer("trial__item__statement", "trial__item__definition")[:_RECENT_FAILURES])
