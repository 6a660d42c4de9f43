"""Models against harnesses: what each adds while the other is held constant."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from leaderboard.entries import Entry


@dataclass(frozen=True)
class Line:
    """A model's row or a harness's column."""

    name: str
    cells: list[list[Entry]]

    @property
    def spread(self) -> float | None:
        """From its best cell to its worst, each the mean of its configurations."""
        means = [fmean(entry.estimate.score for entry in cell) for cell in self.cells if cell]
        return max(means) - min(means) if len(means) > 1 else None

    @property
    def extremes(self) -> tuple[Entry, Entry]:
        entries = sorted((entry for cell in self.cells for entry in cell), key=lambda e: e.estimate.score)
        return entries[-1], entries[0]


@dataclass(frozen=True)
class Grid:
    models: list[Line]
    harnesses: list[Line]

    @property
    def harness_effect(self) -> float | None:
        return _mean_spread(self.models)

    @property
    def model_effect(self) -> float | None:
        return _mean_spread(self.harnesses)


def grid_of(entries: Sequence[Entry]) -> Grid:
    """Of those that name both a model and a harness, in the order given."""
    cells = defaultdict(list)
    for entry in entries:
        if entry.configuration.model and entry.configuration.harness:
            cells[entry.configuration.model, entry.configuration.harness].append(entry)
    models, harnesses = (list(dict.fromkeys(key[side] for key in cells)) for side in (0, 1))
    return Grid(
        [Line(model, [cells.get((model, harness), []) for harness in harnesses]) for model in models],
        [Line(harness, [cells.get((model, harness), []) for model in models]) for harness in harnesses],
    )


def _mean_spread(lines: Sequence[Line]) -> float | None:
    spreads = [line.spread for line in lines if line.spread is not None]
    return fmean(spreads) if spreads else None
