"""Why nobody takes a run's trials. Anyone may read this, so it names no machine."""

from collections.abc import Sequence

from runs.jobs.routing import address_of, addresses_of, queue_of
from runs.models import Run, Stage, State, SuiteRevision, Worker


def why_waiting(run: Run) -> str | None:
    """None where every waiting trial has a worker that could take it, however busy."""
    if not run.active:
        return None
    stages = set(run.trials.filter(state=State.QUEUED).values_list("stage", flat=True).distinct())
    workers = list(Worker.objects.alive())
    reasons = (obstacle(run.revision, stage, workers) for stage in Stage if stage in stages)
    return next(filter(None, reasons), None)


def obstacle(revision: SuiteRevision, stage: Stage, workers: Sequence[Worker]) -> str | None:
    queue = queue_of(revision, stage)
    candidates = [worker for worker in workers if worker.queue == queue]
    if not candidates:
        return f"No worker is running for the {queue} queue. Start one with: mihaco worker --queues {queue}"
    if any(address_of(revision, stage) in addresses_of(worker) for worker in candidates):
        return None
    differences = sorted({difference(worker, revision) for worker in candidates})
    return (
        f"No worker of the {queue} queue has revision {revision} of the suite: they have "
        f"{', or '.join(differences)}. Start one with its files and packages."
    )


def difference(worker: Worker, revision: SuiteRevision) -> str:
    """What it has in the revision's place. Empty where it has the revision."""
    fingerprint = worker.fingerprints.get(revision.track)
    if fingerprint == revision.fingerprint:
        return ""
    if fingerprint is None:
        return f"no {revision.track} tasks"
    packages = [
        f"{name} {worker.packages.get(name) or 'missing'} instead of {wanted or 'none'}"
        for name, wanted in sorted(revision.packages.items())
        if worker.packages.get(name) != wanted
    ]
    if packages:
        return f"other grading packages ({', '.join(packages)})"
    return f"other tasks (revision {fingerprint[:8]})"
