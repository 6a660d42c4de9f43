"""A rank is a range: the places that the evidence does not rule out."""

import itertools
from collections.abc import Sequence

import numpy as np

from evaluation.statistics.differences import paired_difference

SIGNIFICANCE = 0.05


def holm(p_values: Sequence[float]) -> set[int]:
    """The indexes of the tests that stay significant when all of them are counted."""
    significant: set[int] = set()
    for index in sorted(range(len(p_values)), key=p_values.__getitem__):
        if p_values[index] > SIGNIFICANCE / (len(p_values) - len(significant)):
            break
        significant.add(index)
    return significant


def rank_ranges(weights: Sequence[float], entries: Sequence[Sequence[float]]) -> list[tuple[int, int]]:
    """The best and the worst place of each entry, given its score on each task."""
    shares, scores = np.array(weights), np.array(entries)
    pairs = list(itertools.combinations(range(len(entries)), 2))
    differences = [paired_difference(shares, scores[first], scores[second]) for first, second in pairs]
    best, worst = [1] * len(entries), [len(entries)] * len(entries)
    for index in holm([difference.p_value for difference in differences]):
        winner, loser = pairs[index] if differences[index].mean > 0 else pairs[index][::-1]
        best[loser] += 1
        worst[winner] -= 1
    return list(zip(best, worst, strict=True))
