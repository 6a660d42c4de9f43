"""How configurations have done on one item."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import F

from leaderboard.scopes import Scope
from leaderboard.tallies import Pooled, pool
from runs.models import Configuration, Item, Origin, Result

_RESULTS_READ = 200
_TESTS_LISTED = 10
_CLEAR_GAP = 0.1


@dataclass(frozen=True)
class ItemResults:
    rows: list[tuple[Configuration, Pooled]]  # best first; no baselines
    run_ids: list[int]
    item: Item

    @property
    def solvers(self) -> int:
        return sum(row.strict == 1 for _, row in self.rows)

    @property
    def separates(self) -> bool:
        spans = ([getattr(row, name) for _, row in self.rows] for name in ("score", "strict"))
        return len(self.rows) > 1 and any(max(values) - min(values) >= _CLEAR_GAP for values in spans)

    def most_failed(self) -> list[tuple[str, int, int]]:
        """A test's name, its failures and its tries, in the newest results."""
        counted = Result.objects.filter(
            trial__item=self.item, trial__run__in=self.run_ids, trial__result=F("pk")
        )
        outcomes: dict[str, Counter[str]] = defaultdict(Counter)
        for details in counted.values_list("details", flat=True)[:_RESULTS_READ]:
            for test in details.get("tests", ()):
                outcomes[test["name"]][test["outcome"]] += 1
        failed = [(name, seen["failed"], seen.total()) for name, seen in outcomes.items() if seen["failed"]]
        return sorted(failed, key=lambda row: -row[1])[:_TESTS_LISTED]


def results_on(item: Item, scope: Scope) -> ItemResults:
    """From every whole run that has it, whatever else the run leaves out."""
    runs = [run for run in scope.runs if run.origin != Origin.BASELINE]
    found = pool(runs, [run.configuration_id for run in runs])
    configurations = dict.fromkeys(run.configuration for run in runs)
    rows = [(each, found[each.pk][item.pk]) for each in configurations if item.pk in found[each.pk]]
    return ItemResults(
        sorted(rows, key=lambda row: (-row[1].score, str(row[0]))), [run.pk for run in runs], item
    )
