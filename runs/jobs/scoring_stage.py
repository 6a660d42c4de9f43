"""The last stage: the track scores the stored snapshot."""

from datetime import timedelta

from django.utils import timezone

from runs.jobs.claims import advance, fail, letting_go
from runs.models import Result, Trial
from runs.tracks import track_named
from runs.tracks.seam import Postponed, ShouldStop, Unscored

_POSTPONED_BY = timedelta(seconds=10)


def score_trial(trial: Trial, should_stop: ShouldStop) -> None:
    try:
        result = track_named(trial.item.revision.track).score(trial, should_stop)
    except Postponed:
        with letting_go(trial):
            trial.not_before = timezone.now() + _POSTPONED_BY
    except Unscored as unscored:
        with letting_go(trial):
            _keep(unscored.result, trial)
            fail(trial, "judge", str(unscored), retry=unscored.retry)
    else:
        with letting_go(trial):
            _keep(result, trial)
            advance(trial)


def _keep(result: Result, trial: Trial) -> None:
    result.trial = trial
    result.save()
    trial.result = result
