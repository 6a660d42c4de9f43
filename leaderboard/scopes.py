"""The items and whole runs that some filters select. Every page of figures starts from one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Prefetch
from django.utils.http import urlencode

from evaluation.errors import InputError
from evaluation.suite.aspects import Aspect
from leaderboard.entries import Entry
from leaderboard.filters import SCOPING, Filters
from leaderboard.tallies import pool, sums_of
from runs.models import Configuration, Item, Run, SuiteRevision
from runs.revisions import categories_of, category_named, current_revision, items_of
from runs.tracks import track_named
from runs.tracks.calibrating import failed_aspects
from runs.tracks.judges import NO_JUDGE
from runs.tracks.seam import Track

_LARGEST_K = 3


@dataclass(frozen=True)
class Scope:
    filters: Filters
    track: Track
    revision: SuiteRevision
    revisions: Sequence[SuiteRevision]  # the current one first
    judge: str
    judges: Sequence[str]
    category: str | None
    categories: Sequence[str]
    items: Sequence[Item]
    runs: Sequence[Run]  # newest first; some lack items

    @cached_property
    def parameters(self) -> dict[str, str]:
        """What an address needs to name the same scope."""
        given = self.filters.model_dump(mode="json", include=set(SCOPING), exclude_defaults=True)
        return {**given, "track": self.track.name}

    @cached_property
    def query(self) -> str:
        return urlencode(self.parameters)

    @cached_property
    def covering(self) -> list[Run]:
        """The runs that have every item."""
        needed = {item.pk for item in self.items}
        return [run for run in self.runs if needed and needed.issubset(sums_of(run)[:, 0].tolist())]

    @cached_property
    def configurations(self) -> list[Configuration]:
        return sorted({run.configuration for run in self.covering}, key=lambda each: (str(each), each.pk))

    @cached_property
    def failed_aspects(self) -> list[Aspect]:
        return failed_aspects(self.revision, self.judge)

    def entries(self, only: Iterable[Configuration] | None = None) -> list[Entry]:
        """One for each configuration, or for each of `only`."""
        wanted = {each.pk for each in (self.configurations if only is None else only)}
        runs = [run for run in self.covering if run.configuration_id in wanted]
        pools = defaultdict(list)
        for run in runs:
            pools[run.configuration_id].append(run)
        found = pool(runs, [run.configuration_id for run in runs])
        passes = (min(found[pk][item.pk].trials for item in self.items) for pk in pools)
        repeated = [count for count in passes if count > 1]
        k = min(_LARGEST_K, *repeated) if repeated else 0
        return [Entry(members, self.items, found[pk], k=k) for pk, members in pools.items()]


def scope_of(filters: Filters) -> Scope:
    track = track_named(filters.track)
    revisions = list(SuiteRevision.objects.filter(track=track.name))
    revision = _revision(filters, revisions) or current_revision(track)
    every_item = items_of(revision)
    category = category_named(filters.category, every_item) if filters.category else None
    items = [item for item in every_item if category in (None, item.category)]
    if day := filters.created_after:
        items = [item for item in items if item.created and item.created > day]
    runs = _whole_runs(revision, filters)
    judges = list(dict.fromkeys(run.judge for run in sorted(runs, key=lambda run: not run.judge)))
    if filters.judge not in ("", NO_JUDGE, *judges):
        raise InputError(f"No finished run was scored by a judge called {filters.judge!r}.")
    judge = "" if filters.judge == NO_JUDGE else filters.judge or next(iter(judges), "")
    runs = [run for run in runs if run.judge == judge]
    return Scope(
        filters, track, revision, revisions, judge, judges, category, categories_of(every_item), items, runs
    )


def _revision(filters: Filters, revisions: Sequence[SuiteRevision]) -> SuiteRevision | None:
    if filters.revision:
        for revision in revisions:
            if revision.fingerprint.startswith(filters.revision):
                return revision
        raise InputError(f"There is no revision {filters.revision!r} of this track.")
    existing = (each for each in revisions if not filters.as_of or each.created_at.date() <= filters.as_of)
    return next(existing, revisions[-1] if revisions else None)


def _whole_runs(revision: SuiteRevision, filters: Filters) -> list[Run]:
    runs = revision.runs.filter(tally__sums__isnull=False).select_related("tally")
    if filters.as_of:
        runs = runs.filter(tally__first_at__date__lte=filters.as_of)
    configurations = Prefetch(
        "configuration", Configuration.objects.select_related("owner").defer("definition")
    )
    return list(
        runs.only("configuration", "revision", "judge", "owner", "origin", "tally").prefetch_related(
            configurations
        )
    )
