"""Two configurations, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from evaluation.errors import InputError
from evaluation.statistics.verdicts import Side, Verdict, verdict_on
from leaderboard.entries import Entry
from leaderboard.scopes import Scope
from leaderboard.sizes import SizeComparison, compare_sizes
from runs.models import Configuration, Item

_SAME = 1e-9


@dataclass(frozen=True)
class Gap:
    item: Item
    first: float
    second: float

    @property
    def size(self) -> float:
        return self.first - self.second


@dataclass(frozen=True)
class Setting:
    name: str
    first: object
    second: object
    is_public: bool  # the rest can name files, programs and hosts, and is for staff


@dataclass(frozen=True)
class Comparison:
    scope: Scope
    first: Entry
    second: Entry

    @property
    def sides(self) -> tuple[Entry, Entry]:
        return self.first, self.second

    @cached_property
    def names(self) -> list[str]:
        names = [str(entry.configuration) for entry in self.sides]
        return [entry.configuration.full_name for entry in self.sides] if names[0] == names[1] else names

    @cached_property
    def sizes(self) -> SizeComparison | None:
        if not self.scope.track.measures_size:
            return None
        return compare_sizes(self.first.measures, self.second.measures, self.names)

    @cached_property
    def verdict(self) -> Verdict:
        first, second = (
            Side(n, e.scores, e.cost_usd, e.seconds) for n, e in zip(self.names, self.sides, strict=True)
        )
        return verdict_on([item.weight for item in self.scope.items], first, second)

    @cached_property
    def gaps(self) -> list[Gap]:
        """Every item, those that move the score most first."""
        gaps = [
            Gap(*row) for row in zip(self.scope.items, self.first.scores, self.second.scores, strict=True)
        ]
        return sorted(gaps, key=lambda gap: -abs(gap.size) * gap.item.weight)

    @property
    def differing(self) -> list[Gap]:
        return [gap for gap in self.gaps if abs(gap.size) > _SAME]

    @property
    def categories(self) -> list[tuple[str, float | None, float | None]]:
        return [
            (name, score, self.second.by_category[name]) for name, score in self.first.by_category.items()
        ]

    @cached_property
    def settings(self) -> list[Setting]:
        """Those in which they differ."""
        first, second = (entry.configuration for entry in self.sides)
        public = [
            Setting(name, getattr(first, name), getattr(second, name), True) for name in ("model", "harness")
        ]
        private = [
            Setting(name, first.definition.get(name) or None, second.definition.get(name) or None, False)
            for name in dict.fromkeys([*first.definition, *second.definition])
        ]
        return [setting for setting in (*public, *private) if setting.first != setting.second]


def compare(scope: Scope, chosen: Sequence[str]) -> Comparison:
    """`chosen` holds two ids or names of configurations."""
    if len(chosen) != 2:
        raise InputError(f"Choose two configurations to compare, not {len(chosen)}.")
    first, second = (_configuration(scope, name) for name in chosen)
    if first == second:
        raise InputError("Choose two different configurations.")
    entries = {entry.configuration: entry for entry in scope.entries([first, second])}
    return Comparison(scope, entries[first], entries[second])


def _configuration(scope: Scope, name: str) -> Configuration:
    found = [each for each in scope.configurations if str(each.pk) == name]
    found = found or [each for each in scope.configurations if str(each) == name]
    if not found:
        raise InputError(
            f"The configuration {name!r} is not on this board. If its runs leave out some "
            f"{scope.track.noun}s, compare it within a category."
        )
    if len(found) > 1:
        raise InputError(f"Several configurations are called {name!r}. Give the id of one.")
    return found[0]
