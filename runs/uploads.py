"""Starter workspaces out, filled-in ones in."""

from dataclasses import asdict, dataclass
from typing import BinaryIO

from django.contrib.auth.models import User
from django.db import transaction

from evaluation.errors import InputError
from evaluation.suite.files import Files
from evaluation.suite.intake import read_zip
from evaluation.suite.snapshots import matching_reference
from evaluation.suite.tasks import Task
from evaluation.suite.workspaces import starter_zip
from runs.access import Forbidden, upload_refusal
from runs.creation import create_run
from runs.models import Blob, Item, Origin, Run, Stage, SuiteRevision, Trial
from runs.models.fields import storable
from runs.quotas import require_quota
from runs.revisions import current_revision, items_of
from runs.self_reported import reported_configuration
from runs.tracks import track_named
from runs.tracks.judges import judge_named
from runs.tracks.task_files import task_of


@dataclass(frozen=True)
class Upload:
    file: BinaryIO
    file_name: str
    configuration: str
    model: str = ""
    harness: str = ""
    category: str = ""
    track: str = ""
    judge: str = ""


def starter(track: str, category: str) -> bytes:
    return starter_zip(map(task_of, items_of(_revision_of(track), [category] if category else [])))


def accept_upload(user: User, upload: Upload) -> Run:
    """Stores nothing unless the whole zip is taken."""
    if refusal := upload_refusal(user):
        raise Forbidden(refusal)
    revision = _revision_of(upload.track)
    judge = judge_named(track_named(upload.track), upload.judge)
    items = {item.key: item for item in items_of(revision)}
    submission = read_zip(upload.file, map(task_of, items.values()), category=upload.category or None)
    trials = [_trial(items[task.id], task, submission.snapshots.get(task.id)) for task in submission.tasks]
    intake = {
        "found": [key for key, snapshot in submission.snapshots.items() if snapshot],
        "untouched": [key for key, snapshot in submission.snapshots.items() if not snapshot],
        "missing": submission.missing,
        "ignored": [asdict(entry) for entry in submission.ignored],
    }
    with transaction.atomic():
        require_quota(user, runs=1)
        configuration = reported_configuration(
            Origin.UPLOADED, user, upload.configuration, upload.model, upload.harness
        )
        source = storable(upload.file_name)[:255]
        run = Run(
            configuration=configuration,
            revision=revision,
            owner=user,
            judge=judge,
            source=source,
            intake=intake,
        )
        return create_run(run, trials)


def _revision_of(track_name: str) -> SuiteRevision:
    track = track_named(track_name)
    if not track.takes_uploads:
        raise InputError(f"The {track.name} track has no workspaces to fill in. Launch a run of it instead.")
    return current_revision(track)


def _trial(item: Item, task: Task, snapshot: Files | None) -> Trial:
    if not snapshot:
        return Trial(item=item, stage=Stage.SCORING)
    reference = matching_reference(task, snapshot) or ""
    return Trial(item=item, stage=Stage.SCORING, snapshot=Blob.of_files(snapshot), reference=reference)
