"""Storing a new run, whatever its origin."""

from collections.abc import Sequence

from django.db import transaction

from runs.jobs.changes import changing
from runs.models import Blob, Result, Run, Trial, Turn


def create_run(
    run: Run, trials: Sequence[Trial], results: Sequence[Result] = (), turns: Sequence[Turn] = ()
) -> Run:
    """Saves the run with its trials, their snapshots and any results and turns, and starts it."""
    categories = dict(run.revision.items.values_list("pk", "category"))
    covered = {trial.item_id for trial in trials}
    lacking = {category for pk, category in categories.items() if pk not in covered}
    run.whole_categories = sorted(set(categories.values()) - lacking)
    run.origin = run.configuration.origin
    with transaction.atomic():
        run.save()
        with changing(run.pk) as run:
            for trial in trials:
                trial.run = run
            Blob.keep(trial.snapshot for trial in trials)
            Trial.objects.bulk_create(trials)
            for result in Result.objects.bulk_create(results):
                result.trial.result = result
            Trial.objects.bulk_update([result.trial for result in results], ["result"])
            Blob.keep(turn.raw for turn in turns)
            Turn.objects.bulk_create(turns)
    return run
