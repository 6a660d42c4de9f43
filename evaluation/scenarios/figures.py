"""The figures of one trial, and those of several. One unknown part makes a sum unknown."""

import math
from collections.abc import Iterable, Sequence

from evaluation.agents.prices import total_cost
from evaluation.agents.records import Conversation, Tokens
from evaluation.agents.usage import total_tokens
from evaluation.judging.judgements import Judgement
from evaluation.record import Record
from evaluation.scenarios.checks import check
from evaluation.scenarios.scores import rubric_score, score
from evaluation.suite.scenario import Scenario


class Figures(Record):
    score: float | None = None
    rubric_score: float | None = None  # the judge's marks alone, whatever the checks say
    checks_passed: bool | None = None
    tokens: Tokens | None = None
    cost_usd: float | None = None  # the agent's
    judge_cost_usd: float | None = None
    seconds: float | None = None
    tool_calls: float | None = None

    @property
    def hit_rate(self) -> float | None:
        return self.tokens.hit_rate if self.tokens else None


def figures_of(
    scenario: Scenario,
    conversation: Conversation,
    judgement: Judgement | None,
    failed_attempts: Iterable[Conversation] = (),
) -> Figures:
    checks = check(scenario, conversation)
    turns = [turn for attempt in (*failed_attempts, conversation) for turn in attempt.turns]
    if not turns:
        return Figures()
    return Figures(
        score=score(scenario, checks, judgement),
        rubric_score=rubric_score(scenario, judgement),
        checks_passed=checks.passed,
        tokens=total_tokens(turns),
        cost_usd=total_cost(turns),
        judge_cost_usd=judgement.cost_usd if judgement else None if scenario.needs_judge else 0,
        seconds=sum(turn.seconds for turn in turns),
        tool_calls=sum(len(turn.tool_calls) for turn in turns),
    )


def over_repetitions(trials: Sequence[Figures]) -> Figures:
    """The mean trial."""
    return _combined(trials, divisor=len(trials)) if trials else Figures()


def over_scenarios(scenarios: Sequence[Scenario], figures: Sequence[Figures]) -> Figures:
    """One pass: the mean of the scores, and the sum of what was used."""
    pairs = list(zip(scenarios, figures, strict=True))
    scores = {
        "score": mean([one.score for scenario, one in pairs if scenario.has_score]),
        "rubric_score": mean([one.rubric_score for scenario, one in pairs if scenario.needs_judge]),
    }
    return _combined(figures, divisor=1).model_copy(update=scores)


def quality_per_dollar(score: float | None, cost_usd: float | None, scenarios: int = 1) -> float | None:
    """The mean score over the mean cost of a scenario, where `cost_usd` paid for `scenarios` of them."""
    return None if score is None or not cost_usd else score / (cost_usd / scenarios)


def mean(values: Sequence[float | None]) -> float | None:
    return _divided_sum(values, len(values))


def mean_tokens(tokens: Sequence[Tokens | None], divisor: int) -> Tokens | None:
    if not tokens or None in tokens:
        return None
    return Tokens(**{name: round(count / divisor) for name, count in sum(filter(None, tokens), Tokens())})


def _combined(figures: Sequence[Figures], divisor: int) -> Figures:
    amounts = ("score", "rubric_score", "cost_usd", "judge_cost_usd", "seconds", "tool_calls")
    passed = [one.checks_passed for one in figures]
    return Figures(
        checks_passed=False if False in passed else None if None in passed else True,
        tokens=mean_tokens([one.tokens for one in figures], divisor),
    ).model_copy(
        update={name: _divided_sum([getattr(one, name) for one in figures], divisor) for name in amounts}
    )


def _divided_sum(values: Sequence[float | None], divisor: int) -> float | None:
    return None if not values or None in values else math.fsum(filter(None, values)) / divisor
