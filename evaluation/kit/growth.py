"""Fitting a complexity class to measured CPU times. It is reported, and never counts."""

import math
import statistics
from collections.abc import Callable, Sequence

FEWEST_SIZES = 4

_CLASSES: dict[str, Callable[[float], float]] = {
    "O(n)": lambda n: n,
    "O(n log n)": lambda n: n * math.log(n),
    "O(n^1.5)": lambda n: n**1.5,
    "O(n^2)": lambda n: n**2,
    "O(n^3)": lambda n: n**3,
}


def fit(sizes: Sequence[int], seconds: Sequence[float]) -> str | None:
    """The class f for which a + b f(n) lies nearest. None when the times show too little to tell."""
    if len(set(sizes)) < FEWEST_SIZES or max(seconds) < 2 * min(seconds):
        return None
    return min(_CLASSES, key=lambda name: _misfit([_CLASSES[name](size) for size in sizes], seconds))


def _misfit(work: list[float], seconds: Sequence[float]) -> float:
    # Dividing a + b f(n) = t by t weighs relative errors alike, or the largest size alone would decide.
    weights = [1 / time**2 for time in seconds]
    mean_work, mean_time = statistics.fmean(work, weights), statistics.fmean(seconds, weights)
    points = list(zip(weights, work, seconds, strict=True))
    slope = sum(w * (x - mean_work) * (t - mean_time) for w, x, t in points)
    slope /= sum(w * (x - mean_work) ** 2 for w, x, _ in points)
    return sum(w * (mean_time + slope * (x - mean_work) - t) ** 2 for w, x, t in points)
