"""A board: the entries of one scope, ranked."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from evaluation.statistics.ranks import rank_ranges
from leaderboard.entries import Entry
from leaderboard.filters import Filters
from leaderboard.scopes import Scope, scope_of
from leaderboard.sizes import relative_sizes
from leaderboard.tallies import pool
from runs.models.runs import ACTIVE

_PARTIAL_RUNS_LISTED = 25

# The figure of each column, and 1 where less is better.
FIGURES: dict[str, tuple[Callable[[Entry], float | None], int]] = {
    "score": (lambda entry: round(entry.estimate.score, 9), -1),
    "strict": (lambda entry: entry.strict, -1),
    "hit_rate": (lambda entry: entry.hit_rate, -1),
    "value": (lambda entry: entry.quality_per_dollar, -1),
    "cost": (lambda entry: entry.cost_usd, 1),
    "tokens": (lambda entry: entry.tokens, 1),
    "time": (lambda entry: entry.seconds, 1),
}


@dataclass(frozen=True)
class Board:
    scope: Scope
    everyone: Sequence[Entry]  # best first, with the baselines among them

    @cached_property
    def entries(self) -> list[Entry]:
        """Those that the filters show, in their order."""
        filters = self.scope.filters
        return ordered([entry for entry in self.everyone if filters.shows(entry.configuration)], filters.sort)

    @cached_property
    def ranked(self) -> list[Entry]:
        """Of the whole board, best first."""
        return [entry for entry in self.everyone if entry.rank]

    @cached_property
    def rivals(self) -> list[Entry]:
        """The entries that are shown, less the baselines."""
        return [entry for entry in self.entries if entry.rank]

    @cached_property
    def partial(self) -> list[Entry]:
        """The newest runs that lack some of the items, one run each."""
        scope, covering = self.scope, set(self.scope.covering)
        runs = [run for run in scope.runs if run not in covering and scope.filters.shows(run.configuration)]
        runs = runs[:_PARTIAL_RUNS_LISTED]
        found = pool(runs, [run.pk for run in runs]) if runs else {}
        return [entry for run in runs if (entry := Entry([run], scope.items, found[run.pk])).items]

    @cached_property
    def active_runs(self) -> int:
        return self.scope.revision.runs.filter(status__in=ACTIVE).count()

    @cached_property
    def sizes_count(self) -> bool:
        """Whether the smaller of two entries with one score comes first."""
        return _sizes_count(self.everyone)

    @property
    def by_value(self) -> list[Entry]:
        return ordered(self.rivals, "value")

    @cached_property
    def has_usage(self) -> bool:
        figures = ((entry.seconds, entry.tokens, entry.cost_usd) for entry in self.everyone)
        return any(figure is not None for row in figures for figure in row)

    @property
    def k(self) -> int:
        return self.everyone[0].k if self.everyone else 0

    @property
    def models(self) -> list[str]:
        return sorted({each.model for each in self.scope.configurations} - {""})

    @property
    def harnesses(self) -> list[str]:
        return sorted({each.harness for each in self.scope.configurations} - {""})


def build_board(filters: Filters) -> Board:
    scope = scope_of(filters)
    entries = scope.entries()
    if scope.track.measures_size:
        sizes = relative_sizes([entry.measures for entry in entries])
        entries = [replace(entry, relative_size=size) for entry, size in zip(entries, sizes, strict=True)]
    rivals = [entry for entry in entries if not entry.is_baseline]
    ranks = rank_ranges([item.weight for item in scope.items], [entry.scores for entry in rivals])
    placed = [replace(entry, rank=rank) for entry, rank in zip(rivals, ranks, strict=True)]
    return Board(scope, ordered([*placed, *(entry for entry in entries if entry.is_baseline)], "score"))


def ordered(entries: Sequence[Entry], by: str) -> list[Entry]:
    """Best first. An unknown figure comes last, whichever way its column runs."""
    entries = sorted(entries, key=lambda entry: (entry.is_baseline, str(entry.configuration).casefold()))
    if by == "name":
        return entries
    if by == "score" and _sizes_count(entries):
        entries.sort(key=lambda entry: entry.relative_size or math.inf)
    figure, sign = FIGURES[by]
    return sorted(entries, key=lambda entry: (figure(entry) is None, sign * (figure(entry) or 0)))


def _sizes_count(entries: Sequence[Entry]) -> bool:
    return all(entry.measures.verified for entry in entries if entry.relative_size is not None)


def pareto_front(entries: Sequence[Entry], axis: str) -> list[Entry]:
    """Those that no other matches in score for less, or beats for as much. Least first."""
    figure, _ = FIGURES[axis]
    points = [
        (amount, entry.estimate.score, entry) for entry in entries if (amount := figure(entry)) is not None
    ]
    return [
        entry
        for amount, score, entry in sorted(points, key=lambda point: point[0])
        if not any(a <= amount and s >= score and (a, s) != (amount, score) for a, s, _ in points)
    ]
