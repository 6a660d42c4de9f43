"""The reference solutions, really graded once for each revision, to give the board a scale."""

from django.db import transaction

from runs.creation import create_run
from runs.models import Blob, Configuration, Origin, Run, Stage, SuiteRevision, Trial
from runs.revisions import items_of
from runs.tracks import track_named


def queue_baselines(revision: SuiteRevision) -> None:
    if revision.runs.filter(origin=Origin.BASELINE).exists():
        return
    track = track_named(revision.track)
    references = {item: track.references(item) for item in items_of(revision)}
    with transaction.atomic():
        SuiteRevision.objects.select_for_update().get(pk=revision.pk)  # another machine may be starting too
        for name in dict.fromkeys(name for snapshots in references.values() for name in snapshots):
            configuration, _ = Configuration.objects.get_or_create(origin=Origin.BASELINE, name=name)
            if not revision.runs.filter(configuration=configuration).exists():
                trials = [
                    Trial(item=item, stage=Stage.SCORING, snapshot=Blob.of_files(snapshots[name]))
                    for item, snapshots in references.items()
                    if name in snapshots
                ]
                create_run(Run(configuration=configuration, revision=revision), trials)
