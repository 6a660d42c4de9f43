"""Who won, or why nobody did."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from evaluation.scenarios.summary import Standing, Summary

_SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Winner:
    agent: str | None
    reason: str


def winner_by_score(summary: Summary) -> Winner:
    winner = _highest({one.agent: one.figures.score for one in summary.by_score}, "a whole score")
    if winner.agent is None:
        return winner
    return Winner(winner.agent, f"{_evidence(*summary.by_score[:2])} {winner.reason}".strip())


def winner_by_quality_per_dollar(summary: Summary) -> Winner:
    values = {one.agent: one.quality_per_dollar for one in summary.by_quality_per_dollar}
    return _highest(values, "a whole score and a known cost above 0")


def _highest(values: Mapping[str, float | None], requirement: str) -> Winner:
    known = {agent: value for agent, value in values.items() if value is not None}
    if len(known) < 2:
        return Winner(None, f"Fewer than two agents have {requirement}.")
    best = [agent for agent, value in known.items() if math.isclose(value, max(known.values()))]
    if len(best) > 1:
        return Winner(None, f"{' and '.join(best)} are level.")
    others = [agent for agent in values if agent not in known]
    return Winner(best[0], f"Left out, for want of {requirement}: {', '.join(others)}." if others else "")


def _evidence(first: Standing, second: Standing) -> str:
    from evaluation.statistics.differences import paired_difference  # scipy is slow to import

    ahead, behind = ([score for score in one.scores if score is not None] for one in (first, second))
    gap = paired_difference([1] * len(ahead), ahead, behind)
    chance = "is unlikely to be" if gap.p_value < _SIGNIFICANCE else "could be"
    return f"Its lead of {gap.mean:.3f} over {second.agent} {chance} chance (p = {gap.p_value:.2g})."
