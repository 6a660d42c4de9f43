"""Finished runs with made-up scores, for tests of what only reads them."""

from runs.creation import create_run
from runs.models import Configuration, Origin, Result, Run, Stage, State, SuiteRevision, Trial


def synthetic_run(name, scores, *, origin=Origin.LAUNCHED, owner=None, version=1, **consumption):
    """`scores` maps an item's key to its score, or to a list of one per repetition. None is an error."""
    identity = {"name": name, "origin": origin, "owner": owner, "version": version}
    configuration, _ = Configuration.objects.get_or_create(**identity)
    revision = SuiteRevision.objects.filter(track="correctness").first()
    trials, results = [], []
    for item in revision.items.filter(key__in=scores):
        repeated = scores[item.key] if isinstance(scores[item.key], list) else [scores[item.key]]
        for repetition, score in enumerate(repeated, start=1):
            state = State.ERROR if score is None else State.DONE
            trials.append(
                Trial(item=item, repetition=repetition, stage=Stage.SCORING, state=state, **consumption)
            )
            if score is not None:
                results.append(Result(trial=trials[-1], outcome="graded", score=score, strict=score == 1))
    run = Run(configuration=configuration, revision=revision, owner=owner, repetitions=repetition)
    return create_run(run, trials, results)
