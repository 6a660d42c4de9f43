"""The difference between two configurations, paired task by task."""

import functools
import itertools
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import stdtr

_EXACT_BELOW = 10  # with fewer differing tasks, Student's t is too hopeful
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Difference:
    mean: float  # above 0 where the first is better
    standard_error: float | None  # one task gives none
    differing: int
    p_value: float


def paired_difference(weights: ArrayLike, first: ArrayLike, second: ArrayLike) -> Difference:
    shares = np.asarray(weights, dtype=float)
    shares = shares / shares.sum()
    gaps = np.subtract(first, second, dtype=float)
    count, mean = len(gaps), float(shares @ gaps)
    terms = (shares * gaps)[np.abs(gaps) > _ROUNDING]
    error = math.sqrt(count / (count - 1) * (shares**2 @ (gaps - mean) ** 2)) if count > 1 else None
    if error is None or len(terms) < _EXACT_BELOW:
        p_value = _sign_flip(terms)
    elif error < _ROUNDING:  # the same gap on every task: only two patterns of signs are as extreme
        p_value = 2.0 ** (1 - len(terms))
    else:
        p_value = float(2 * stdtr(count - 1, -abs(mean) / error))
    return Difference(mean, error, len(terms), p_value)


def _sign_flip(terms: NDArray[np.float64]) -> float:
    sums = _sign_patterns(len(terms)) @ terms
    return float(np.mean(np.abs(sums) >= abs(terms.sum()) - _ROUNDING))


@functools.cache
def _sign_patterns(count: int) -> NDArray[np.float64]:
    return np.array(list(itertools.product((1.0, -1.0), repeat=count)))
