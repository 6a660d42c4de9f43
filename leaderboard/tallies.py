"""The tallies of runs, pooled: for each group of runs and each item, the mean over its trials."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from runs.models import Run
from runs.models.tallies import TALLY_COLUMNS

if TYPE_CHECKING:
    import pandas as pd

_MEANS = ["score", "strict", *TALLY_COLUMNS[TALLY_COLUMNS.index("input_tokens") :]]


class Pooled(NamedTuple):
    """Means, in which NaN stands for unknown, then counts."""

    score: float
    strict: float  # the share of its trials that passed every test
    input_tokens: float
    cache_write_tokens: float
    cache_read_tokens: float
    output_tokens: float
    cost_usd: float
    saved_usd: float
    seconds: float
    variance: float  # of the score, among its trials
    trials: int
    copied: int  # trials that match a reference solution
    unsandboxed: int
    in_process: int


def sums_of(run: Run) -> NDArray[np.float64]:
    return np.frombuffer(run.tally.sums or b"", "<f8").reshape(-1, len(TALLY_COLUMNS))


def frame_of(runs: Sequence[Run], groups: Sequence[int]) -> "pd.DataFrame":
    """A row for each run and item, with the run's `group`."""
    import pandas as pd  # half a second, which no command but the web server should pay

    parts = [sums_of(run) for run in runs]
    frame = pd.DataFrame(np.concatenate([np.empty((0, len(TALLY_COLUMNS))), *parts]), columns=TALLY_COLUMNS)
    return frame.assign(group=np.repeat(groups, [len(part) for part in parts])).astype({"item": int})


def pool(runs: Sequence[Run], groups: Sequence[int]) -> dict[int, dict[int, Pooled]]:
    """By group, then by item id."""
    sums = frame_of(runs, groups).groupby(["group", "item"]).sum(skipna=False)
    means = sums[_MEANS].div(sums["trials"], axis=0)
    spread = (sums["score_squared"] - sums["score"] * means["score"]).clip(lower=0)
    means["variance"] = spread / (sums["trials"] - 1)
    counts = sums[list(Pooled._fields[len(means.columns) :])].astype(int)
    found: dict[int, dict[int, Pooled]] = defaultdict(dict)
    for (group, item), *rows in zip(
        sums.index, means.to_numpy().tolist(), counts.to_numpy().tolist(), strict=True
    ):
        found[group][item] = Pooled(*rows[0], *rows[1])
    return found


def known(value: float) -> float | None:
    return None if math.isnan(value) else value
