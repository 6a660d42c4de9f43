"""From checks and marks to a scenario's score, between 0 and 1. None means unknown, never 0."""

from evaluation.judging.judgements import Judgement
from evaluation.scenarios.checks import Checks
from evaluation.suite.scenario import Scenario


def score(scenario: Scenario, checks: Checks, judgement: Judgement | None) -> float | None:
    """A failed check gives 0 whatever a judge might say, so that case alone needs no verdict."""
    if checks.passed is None or not scenario.has_score:
        return None
    if not checks.passed:
        return 0.0
    return rubric_score(scenario, judgement) if scenario.needs_judge else 1.0


def rubric_score(scenario: Scenario, judgement: Judgement | None) -> float | None:
    """The judge's marks alone, under the scenario's present weights."""
    if judgement is None or not judgement.complete or judgement.rubric_digest != scenario.rubric_digest:
        return None
    shares = {(v.turn, mark.criterion): mark.share for v in judgement.verdicts for mark in v.marks or ()}
    weights = {
        (number, criterion.name): criterion.weight
        for number, turn in enumerate(scenario.turns, start=1)
        for criterion in turn.rubric
    }
    if shares.keys() != weights.keys() or not any(weights.values()):
        return None
    return sum(weight * shares[key] for key, weight in weights.items()) / sum(weights.values())
