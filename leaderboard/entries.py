"""One row of a board."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from evaluation.agents.records import Tokens
from evaluation.scenarios.figures import quality_per_dollar
from evaluation.statistics import repeats
from evaluation.statistics.intervals import Estimate, estimate, weighted_mean
from leaderboard.sizes import Measures
from leaderboard.tallies import Pooled, known
from runs.models import Configuration, Item, Origin, Run
from runs.models.consumption import TOKEN_FIELDS


@dataclass(frozen=True)
class Entry:
    """The pooled runs of one configuration version, on the items of the board that they have."""

    runs: Sequence[Run]
    board_items: Sequence[Item]
    tallies: Mapping[int, Pooled]  # by item id
    rank: tuple[int, int] | None = None
    k: int = 0  # of pass@k and pass^k, the same for a whole board; 0 where nothing was repeated
    relative_size: float | None = None  # in the minimalism track: against the whole board's

    @property
    def configuration(self) -> Configuration:
        return self.runs[0].configuration

    @property
    def is_baseline(self) -> bool:
        return self.configuration.origin == Origin.BASELINE

    @cached_property
    def items(self) -> list[Item]:
        return [item for item in self.board_items if item.pk in self.tallies]

    @cached_property
    def scores(self) -> list[float]:
        return [row.score for row in self._rows]

    @cached_property
    def estimate(self) -> Estimate:
        return estimate(self._weights, self.scores)

    @cached_property
    def by_category(self) -> dict[str, float | None]:
        """None for a category of which it lacks an item."""
        members: dict[str, list[Item]] = {}
        for item in self.board_items:
            members.setdefault(item.category, []).append(item)
        return {name: self._score_on(items) for name, items in members.items()}

    @cached_property
    def passes(self) -> int:
        """How often each item was tried, at least."""
        return min(row.trials for row in self._rows)

    @cached_property
    def strict(self) -> float:
        return sum(row.strict for row in self._rows)

    @cached_property
    def pass_at_k(self) -> float | None:
        return self._chance(repeats.pass_at)

    @cached_property
    def pass_all_k(self) -> float | None:
        return self._chance(repeats.pass_all)

    @property
    def rerun_noise(self) -> float | None:
        variances, tries = zip(*((row.variance, row.trials) for row in self._rows), strict=True)
        return repeats.rerun_noise(self._weights, variances, tries)

    @cached_property
    def cost_usd(self) -> float | None:
        return self._per_pass("cost_usd")

    @property
    def saved_usd(self) -> float | None:
        return self._per_pass("saved_usd")

    @property
    def cost_per_solved(self) -> float | None:
        return self.cost_usd / self.strict if self.cost_usd is not None and self.strict else None

    @property
    def quality_per_dollar(self) -> float | None:
        return quality_per_dollar(self.estimate.score, self.cost_usd, len(self.items))

    @cached_property
    def usage(self) -> Tokens | None:
        counts = {name.removesuffix("_tokens"): self._per_pass(name) for name in TOKEN_FIELDS}
        whole = {name: round(count) for name, count in counts.items() if count is not None}
        return Tokens(**whole) if len(whole) == len(counts) else None

    @property
    def tokens(self) -> float | None:
        return self.usage.prompt + self.usage.output if self.usage else None

    @property
    def hit_rate(self) -> float | None:
        return self.usage.hit_rate if self.usage else None

    @cached_property
    def seconds(self) -> float | None:
        return self._per_pass("seconds")

    @cached_property
    def measures(self) -> Measures:
        return Measures(self.runs, self.items)

    @cached_property
    def copies(self) -> int:
        return sum(bool(row.copied) for row in self._rows)

    @property
    def unsandboxed(self) -> bool:
        return any(row.unsandboxed for row in self._rows)

    @property
    def in_process(self) -> bool:
        return any(row.in_process for row in self._rows)

    @cached_property
    def _rows(self) -> list[Pooled]:
        return [self.tallies[item.pk] for item in self.items]

    @cached_property
    def _weights(self) -> list[float]:
        return [item.weight for item in self.items]

    def _score_on(self, items: Sequence[Item]) -> float | None:
        if any(item.pk not in self.tallies for item in items):
            return None
        return weighted_mean([item.weight for item in items], [self.tallies[item.pk].score for item in items])

    def _per_pass(self, figure: str) -> float | None:
        return known(sum(getattr(row, figure) for row in self._rows))

    def _chance(self, formula: Callable[[int, int, int], float | None]) -> float | None:
        if not self.k or self.passes < self.k:
            return None
        chances = [formula(self.k, round(row.strict * row.trials), row.trials) or 0 for row in self._rows]
        return weighted_mean(self._weights, chances)
