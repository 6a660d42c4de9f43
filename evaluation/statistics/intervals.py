"""A weighted score and how sure it is. Tasks are the sample, so each has one score: its mean."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from scipy.special import stdtrit


@dataclass(frozen=True)
class Estimate:
    score: float
    low: float
    high: float


def weighted_mean(weights: Sequence[float], scores: Sequence[float]) -> float:
    earned = math.fsum(weight * score for weight, score in zip(weights, scores, strict=True))
    return earned / math.fsum(weights)


def effective_size(weights: Sequence[float]) -> float:
    """How many equally weighted tasks would carry as much evidence."""
    return math.fsum(weights) ** 2 / math.fsum(weight**2 for weight in weights)


def estimate(weights: Sequence[float], scores: Sequence[float]) -> Estimate:
    """The score with its 95% Wilson interval, which unlike mean +- error holds near 0 and 1."""
    score = weighted_mean(weights, scores)
    if len(scores) < 2:
        return Estimate(score, 0.0, 1.0)
    size = effective_size(weights)
    quantile = float(stdtrit(len(scores) - 1, 0.975))
    pull = quantile**2 / size
    spread = quantile * math.sqrt(score * (1 - score) / size + pull / (4 * size))
    low, high = ((score + pull / 2 + side * spread) / (1 + pull) for side in (-1, 1))
    # Rounding must not leave a perfect score outside its own interval.
    return Estimate(score, max(0.0, min(low, score)), min(1.0, max(high, score)))
