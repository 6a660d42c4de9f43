"""Carrying a run's stored work over to the suite's current revision, without running an agent again."""

import copy
from typing import TypeVar

from django.contrib.auth.models import User
from django.db import models, transaction
from django.db.models import Q

from evaluation.errors import InputError
from runs.creation import create_run
from runs.models import Item, Run, Stage, State, SuiteRevision, Trial
from runs.quotas import charge_repeats

Row = TypeVar("Row", bound=models.Model)


@transaction.atomic
def carry_over(run: Run, revision: SuiteRevision, judge: str, by: User | None) -> Run:
    """A new run, so that the old board stays as it was. Only what is scored differently is scored again."""
    mark = f"{run.original_id}@{revision.pk}"  # one piece of work must not count twice on one board
    if known := revision.runs.filter(Q(pk=run.original_id) | Q(source_digest=mark)).first():
        return known
    items = {(item.key, item.visible_digest): item for item in revision.items.all()}
    played = run.trials.filter(stage=Stage.SCORING).select_related("item", "result", "snapshot")
    pairs = [(old, item) for old in played if (item := items.get((old.item.key, old.item.visible_digest)))]
    if not pairs:
        raise InputError("All that this run's agent saw has changed since, so it must run again.")
    alike = (run.judge, run.revision.packages) == (judge, revision.packages)
    trials, results, turns = [], [], []
    for old, item in pairs:
        holds = alike and old.score is not None and old.item.scorer_digest == item.scorer_digest
        trials.append(trial := _trial_on(item, old, State.DONE if holds else State.QUEUED))
        results += [_copy_of(old.result, trial=trial)] if holds and old.result else []
        turns += [_copy_of(turn, trial=trial) for turn in old.turns.all()]
    charge_repeats(by, (trial.stage for trial in trials if trial.state == State.QUEUED))
    carried = _copy_of(run, revision=revision, judge=judge, source_digest=mark, halt="", finished_at=None)
    return create_run(carried, trials, results, turns)


def _trial_on(item: Item, old: Trial, state: State) -> Trial:
    fresh = {"result": None, "failures": 0, "error_kind": "", "error": "", "not_before": None}
    return _copy_of(old, item=item, state=state, published_at=None, **fresh)


def _copy_of(row: Row, **changes: object) -> Row:
    twin = copy.copy(row)
    twin.pk, twin._state.adding = None, True
    for name, value in changes.items():
        setattr(twin, name, value)
    return twin
