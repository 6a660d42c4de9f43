"""From a stored item back to its task on disk, which must still be the same task."""

import glob

from evaluation.errors import InputError
from evaluation.locations import suite_root
from evaluation.suite.tasks import MANIFEST, Task, judging_digest, load_task
from runs.models import Item

_REMEDY = "Restore its files, or restart MiHaCo to take up the changed suite and start a new run."


def item_of(task: Task) -> Item:
    manifest = task.manifest
    return Item(
        key=task.id,
        category=task.group,
        title=manifest.title or task.id,
        weight=task.weight,
        statement=task.statement,
        created=manifest.created,
        visible_digest=task.visible_digest,
        scorer_digest=task.grader_digest,
        definition={"judging": judging_digest(task.suite_root)} if manifest.tier else {},
    )


def task_of(item: Item) -> Task:
    """Read afresh each time, since a remembered digest would say nothing of the files as they are now."""
    manifest = next(suite_root().glob(f"tasks/*/{glob.escape(item.key)}/{MANIFEST}"), None)
    if manifest is None:
        raise InputError(f"The task {item.key} is no longer in the suite. {_REMEDY}")
    task = load_task(manifest.parent)
    if (task.visible_digest, task.grader_digest) != (item.visible_digest, item.scorer_digest):
        raise InputError(f"The task {item.key} has changed since this revision of the suite. {_REMEDY}")
    return task
