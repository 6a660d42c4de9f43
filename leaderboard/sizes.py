"""The minimalism track's figures: what entries measure beside their score, and whose answers are smaller."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from evaluation.statistics.differences import paired_difference
from evaluation.statistics.ranks import SIGNIFICANCE
from evaluation.suite.aspects import COMPLETENESS
from runs.models import Item, Run

_OPEN = "open"
_PASSED_LINES = "passed_lines"


@dataclass(frozen=True)
class Measures:
    """Of one entry's runs. Each task counts once, however often it was tried."""

    runs: Sequence[Run]
    items: Sequence[Item]

    @cached_property
    def by_item(self) -> Mapping[str, Mapping[int, float]]:
        """For each measure, its mean on each item that has it."""
        pairs: dict[tuple[str, int], list[list[float]]] = defaultdict(list)
        for run in self.runs:
            for item in self.items:
                for name, pair in run.tally.measures.get(str(item.pk), {}).items():
                    pairs[name, item.pk].append(pair)
        found: dict[str, dict[int, float]] = defaultdict(dict)
        for (name, pk), rows in pairs.items():
            found[name][pk] = sum(total for total, _ in rows) / sum(count for _, count in rows)
        return found

    @cached_property
    def means(self) -> Mapping[str, float]:
        return {name: fmean(values.values()) for name, values in self.by_item.items()}

    @property
    def passed_lines(self) -> Mapping[int, float]:
        return self.by_item.get(_PASSED_LINES, {})

    @cached_property
    def verified(self) -> bool:
        """Whether a gate or a judge stands behind every pass. If not, a smaller answer may just do less."""
        judged = self.by_item.get(COMPLETENESS.name, {})
        return all(
            item.pk in judged
            for item in self.items
            if item.category == _OPEN and item.pk in self.passed_lines
        )


def relative_sizes(field: Sequence[Measures]) -> list[float | None]:
    """As multiples of the field's size, task by task, so that passing only short tasks earns nothing."""
    logs = [{pk: _log(lines) for pk, lines in measures.passed_lines.items()} for measures in field]
    typical = {pk: fmean(own[pk] for own in logs if pk in own) for pk in {pk for own in logs for pk in own}}
    return [math.exp(fmean(own[pk] - typical[pk] for pk in own)) if own else None for own in logs]


@dataclass(frozen=True)
class SizePair:
    item: Item
    first: float
    second: float


@dataclass(frozen=True)
class SizeComparison:
    pairs: Sequence[SizePair]  # the tasks that both passed, the widest gap first
    ratio: float | None  # the first's lines over the second's, as a geometric mean
    p_value: float | None
    sentence: str


def compare_sizes(first: Measures, second: Measures, names: Sequence[str]) -> SizeComparison:
    ours, theirs = first.passed_lines, second.passed_lines
    pairs = [
        SizePair(item, ours[item.pk], theirs[item.pk])
        for item in first.items
        if item.pk in ours.keys() & theirs
    ]
    if not pairs:
        return SizeComparison(
            [], None, None, "No task was passed by both, so their sizes cannot be compared."
        )
    paired = paired_difference(
        [1] * len(pairs), [_log(p.first) for p in pairs], [_log(p.second) for p in pairs]
    )
    smaller, larger = names if paired.mean < 0 else names[::-1]
    saving = 1 - math.exp(-abs(paired.mean))
    sentence = f"On the {len(pairs)} task{'s' * (len(pairs) > 1)} that both passed, "
    if saving < 0.005:
        sentence += "their answers are the same size."
    else:
        chance = "" if paired.p_value < SIGNIFICANCE else ", which may be chance"
        sentence += f"{smaller} writes {saving:.0%} fewer lines than {larger}{chance}."
    if not (first.verified and second.verified):
        sentence += " No judge has marked completeness, so in open tasks less code may do less."
    pairs.sort(key=lambda pair: -abs(_log(pair.first) - _log(pair.second)))
    return SizeComparison(pairs, math.exp(paired.mean), paired.p_value, sentence)


def _log(lines: float) -> float:
    return math.log(max(lines, 1))  # a fix may only remove lines
