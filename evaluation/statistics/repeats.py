"""What repeating a task shows."""

import math
from collections.abc import Sequence


def pass_at(k: int, passes: int, tries: int) -> float | None:
    """The chance that at least one of k tries passes. Undefined with fewer tries than that."""
    return 1 - math.comb(tries - passes, k) / math.comb(tries, k) if tries >= k else None


def pass_all(k: int, passes: int, tries: int) -> float | None:
    """pass^k: the chance that all of k tries pass."""
    return math.comb(passes, k) / math.comb(tries, k) if tries >= k else None


def rerun_noise(weights: Sequence[float], variances: Sequence[float], tries: Sequence[int]) -> float | None:
    """The standard deviation of the score, were the same tasks run as often again."""
    if min(tries) < 2:
        return None
    terms = zip(weights, variances, tries, strict=True)
    return math.sqrt(sum(weight**2 * variance / count for weight, variance, count in terms)) / sum(weights)
