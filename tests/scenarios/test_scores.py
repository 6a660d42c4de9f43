from datetime import UTC, datetime
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.judging.judgements import Judgement, Mark, TurnVerdict
from evaluation.judging.judges import Judge
from evaluation.scenarios.checks import Check, Checks
from evaluation.scenarios.scores import rubric_score, score
from evaluation.suite.scenario import Criterion, Scenario, ScenarioTurn
from tests.scenarios.samples import scenario_from

TEXT = """
    name: two
    multi_turn: true
    turns:
      - {prompt: a, rubric: [{criterion: right, weight: 3, scoring: binary}, criterion: style]}
      - {prompt: b, rubric: [{criterion: right, weight: 4}]}
"""
TWO = scenario_from(TEXT)
FAILED = Checks(expected=(Check(name="x", outcome="failed"),))


def judged(scenario: Scenario, *values: list[int] | None) -> Judgement:
    verdicts = []
    for number, (turn, given_values) in enumerate(zip(scenario.turns, values, strict=True), start=1):
        pairs = zip(turn.rubric, given_values or (), strict=False)
        marks = [Mark(criterion=item.name, scoring=item.scoring, value=value) for item, value in pairs]
        verdicts.append(TurnVerdict(turn=number, marks=given_values and marks))
    judge = Judge(name="j", provider="openai", model="m")
    now = datetime.now(UTC)
    return Judgement(judge=judge, rubric_digest=scenario.rubric_digest, judged_at=now, verdicts=verdicts)


def test_a_criterion_in_two_turns_has_each_turns_weight():
    assert score(TWO, Checks(), judged(TWO, [1, 4], [2])) == (3 * 1 + 1 * 0.75 + 4 * 0.25) / 8


def test_a_failed_check_makes_the_score_zero_beside_the_judges_marks():
    perfect = judged(TWO, [1, 5], [5])
    assert (score(TWO, FAILED, perfect), rubric_score(TWO, perfect)) == (0, 1)
    assert score(TWO, FAILED, None) == 0


def test_there_is_no_score_without_a_whole_verdict_or_after_an_error():
    assert score(TWO, Checks(), None) is None
    assert score(TWO, Checks(), judged(TWO, [1, 5], None)) is None
    assert score(TWO, Checks(finished=False), judged(TWO, [1, 5], [5])) is None


def test_a_new_weight_needs_no_judge_but_a_new_rubric_does():
    marks = judged(TWO, [1, 5], [1])
    assert score(scenario_from(TEXT.replace("weight: 4", "weight: 12")), Checks(), marks) == 0.25
    assert score(scenario_from(TEXT.replace("weight: 4", "description: x")), Checks(), marks) is None


def test_without_a_rubric_the_checks_alone_decide():
    assert score(scenario_from("{name: a, prompt: p, expected: {contains: x}}"), Checks(), None) == 1
    assert score(scenario_from("{name: a, prompt: p}"), Checks(), None) is None


@given(st.lists(st.lists(st.tuples(st.integers(1, 9), st.integers(1, 5)), min_size=1), min_size=1))
def test_the_score_is_the_exact_weighted_mean(turns):
    rubrics = [[Criterion(name=f"c{n}", weight=w) for n, (w, _) in enumerate(turn)] for turn in turns]
    scenario = Scenario(name="a", category="b", turns=[ScenarioTurn(prompt="p", rubric=r) for r in rubrics])
    pairs = [pair for turn in turns for pair in turn]
    exact = sum(Fraction(weight * (mark - 1), 4) for weight, mark in pairs) / sum(w for w, _ in pairs)
    marks = judged(scenario, *([mark for _, mark in turn] for turn in turns))
    assert score(scenario, Checks(), marks) == pytest.approx(float(exact))
