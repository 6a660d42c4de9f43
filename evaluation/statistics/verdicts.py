"""The comparison of two configurations, in a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from scipy.special import stdtrit

from evaluation.statistics.differences import paired_difference
from evaluation.statistics.ranks import SIGNIFICANCE

EQUIVALENT_WITHIN = 0.02
_ERRORS_FOR_80_PERCENT_POWER = 2.8

Finding = Literal["first", "second", "equivalent", "undecided"]


@dataclass(frozen=True)
class Side:
    name: str
    scores: Sequence[float]
    cost_usd: float | None = None
    seconds: float | None = None


@dataclass(frozen=True)
class Verdict:
    finding: Finding  # which is better, if either
    difference: float  # the first less the second
    interval: tuple[float, float] | None
    detectable: float | None  # the smallest gap that this much evidence would usually find
    differing: int
    p_value: float
    sentence: str
    economy: str  # which is cheaper and which faster


def verdict_on(weights: Sequence[float], first: Side, second: Side) -> Verdict:
    paired = paired_difference(weights, first.scores, second.scores)
    # With no spread among the gaps, the error is 0, and an interval would claim a certainty.
    error = paired.standard_error if paired.standard_error and paired.standard_error > 1e-12 else None
    margins = [error * float(stdtrit(len(weights) - 1, level)) for level in (0.95, 0.975)] if error else []
    finding: Finding = "undecided"
    if paired.p_value < SIGNIFICANCE:
        finding = "first" if paired.mean > 0 else "second"
    elif margins and abs(paired.mean) + margins[0] <= EQUIVALENT_WITHIN:
        finding = "equivalent"
    return Verdict(
        finding=finding,
        difference=paired.mean,
        interval=(paired.mean - margins[1], paired.mean + margins[1]) if margins else None,
        detectable=error and _ERRORS_FOR_80_PERCENT_POWER * error,
        differing=paired.differing,
        p_value=paired.p_value,
        sentence=_sentence(finding, paired.mean, first.name, second.name),
        economy=_economy(first, second),
    )


def _sentence(finding: Finding, difference: float, first: str, second: str) -> str:
    ahead, behind = (first, second) if difference > 0 else (second, first)
    points = f"{abs(difference) * 100:.1f} points"
    if finding == "equivalent":
        return f"{first} and {second} are equivalent: any gap is within {EQUIVALENT_WITHIN * 100:g} points."
    if finding != "undecided":
        return f"{ahead} is better than {behind}, by {points}."
    lead = f"{ahead} is {points} ahead" if abs(difference) >= 0.0005 else "they are level"
    return f"There is not enough evidence to tell {first} from {second}: {lead}."


def _economy(first: Side, second: Side) -> str:
    sentences = []
    for field, what, praise in (("cost_usd", "cost", "cheaper"), ("seconds", "time", "faster")):
        ours, theirs = getattr(first, field), getattr(second, field)
        if ours is None or theirs is None:
            sentences.append(f"Which is {praise} is unknown.")
        elif (saving := 1 - min(ours, theirs) / max(ours, theirs) if ours != theirs else 0) < 0.005:
            sentences.append(f"Their {what} is the same.")
        else:
            sentences.append(f"{(first if ours < theirs else second).name} is {praise}, by {saving:.0%}.")
    return " ".join(sentences)
