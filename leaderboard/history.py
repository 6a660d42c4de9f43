"""How a board came to be: scores over time, and what carries over from earlier revisions."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from leaderboard.scopes import Scope
from leaderboard.tallies import frame_of
from runs.models import Configuration, Item, Origin, Run, SuiteRevision

_RUNS_OFFERED = 10


@dataclass(frozen=True)
class Moment:
    """A run reached the board."""

    at: datetime.datetime
    run: Run
    score: float  # its configuration's, over this run and its earlier ones
    leader: Configuration
    best: float


@dataclass(frozen=True)
class Change:
    """From an earlier revision to the current one, by the number of items."""

    revision: SuiteRevision
    kept: int  # at most a weight has changed
    to_score: int
    to_run: int  # new, or shown differently to the agent
    removed: int
    runs: Sequence[Run]  # the newest that can be carried over and have not been


def moments_of(scope: Scope) -> list[Moment]:
    """Oldest first. The best score can fall, since a configuration's runs are averaged."""
    runs = [
        run
        for run in scope.covering
        if run.origin != Origin.BASELINE and scope.filters.shows(run.configuration)
    ]
    runs.sort(key=lambda run: (run.tally.first_at, run.pk))
    if not runs:
        return []
    weights = {item.pk: item.weight for item in scope.items}
    frame = frame_of(runs, range(len(runs)))
    frame = frame[frame["item"].isin(weights)]
    owners = frame["group"].map(dict(enumerate(run.configuration_id for run in runs)))
    so_far = frame.groupby([owners, "item"])[["score", "trials"]].cumsum()
    earned = so_far["score"] / so_far["trials"] * frame["item"].map(weights)
    scores = (earned.groupby(frame["group"]).sum() / sum(weights.values())).tolist()
    standing: dict[Configuration, float] = {}
    moments = []
    for run, score in zip(runs, scores, strict=True):
        standing[run.configuration] = score
        leader = max(standing, key=standing.__getitem__)
        moments.append(Moment(run.tally.first_at, run, score, leader, standing[leader]))
    return moments


def changes_since(revisions: Sequence[SuiteRevision]) -> list[Change]:
    """`revisions` has the current one first."""
    current, *earlier = revisions
    digests: dict[int, dict[str, tuple[str, str]]] = {revision.pk: {} for revision in revisions}
    fields = ("revision", "key", "visible_digest", "scorer_digest")
    for revision_id, key, visible, scorer in Item.objects.filter(revision__in=revisions).values_list(*fields):
        digests[revision_id][key] = (visible, scorer)
    candidates = _not_carried_over(current, earlier)
    changes = []
    for revision in earlier:
        old, new = digests[revision.pk], digests[current.pk]
        alike = revision.packages == current.packages
        fates = Counter(
            "run"
            if key not in old or old[key][0] != now[0]
            else "kept"
            if alike and old[key] == now
            else "score"
            for key, now in new.items()
        )
        runs = [run for run in candidates if run.revision_id == revision.pk and len(new) > fates["run"]]
        removed = len(old.keys() - new.keys())
        changes.append(
            Change(revision, fates["kept"], fates["score"], fates["run"], removed, runs[:_RUNS_OFFERED])
        )
    return changes


def _not_carried_over(current: SuiteRevision, earlier: Sequence[SuiteRevision]) -> list[Run]:
    present = {
        run.original_id
        for run in current.runs.exclude(origin=Origin.IMPORTED).only("source_digest", "revision")
    }
    runs = Run.objects.filter(revision__in=earlier, origin__in=[Origin.LAUNCHED, Origin.UPLOADED])
    runs = runs.filter(tally__sums__isnull=False).select_related("configuration").defer("intake")
    return [run for run in runs if run.original_id not in present]
