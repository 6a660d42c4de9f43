"""Which workers hear of a trial.

Work on a suite's files is addressed to a queue and a fingerprint, which covers the grading packages too. A
worker listens only at the fingerprints on its own disk, so it never sees a run of another revision.
"""

from runs.jobs.broker import AGENTS
from runs.models import Stage, SuiteRevision, Worker
from runs.tracks import track_named


def queue_of(revision: SuiteRevision, stage: Stage) -> str:
    return AGENTS if stage == Stage.AGENT else track_named(revision.track).scoring_queue


def address_of(revision: SuiteRevision, stage: Stage) -> str:
    queue = queue_of(revision, stage)
    return _address(queue, revision.fingerprint) if track_named(revision.track).needs_suite else queue


def addresses_of(worker: Worker) -> list[str]:
    return [worker.queue, *(_address(worker.queue, each) for each in worker.fingerprints.values())]


def _address(queue: str, fingerprint: str) -> str:
    return f"{queue}.{fingerprint[:16]}"
