"""Checks and verdicts as stored results: making one, and showing one."""

from evaluation.agents.records import Conversation
from evaluation.judging.judgements import Judgement, TurnVerdict
from evaluation.judging.judges import Judge
from evaluation.judging.rubric import judge_conversation
from evaluation.record import Record
from evaluation.scenarios.checks import Check, Checks, check
from evaluation.scenarios.scores import rubric_score, score
from evaluation.suite.scenario import Scenario
from runs.access import Sight
from runs.models import Result, Trial
from runs.tracks.judges import GONE, identity_of, judge_with
from runs.tracks.scenario_items import scenario_of
from runs.tracks.seam import Unscored


class Scoring(Record):
    checks: Checks
    judgement: Judgement | None = None
    rubric_score: float | None = None  # the marks alone, which a failed check overrides


def score_trial(trial: Trial) -> Result:
    scenario = scenario_of(trial.item)
    turns = tuple(turn.record for turn in trial.last_turns)
    conversation = Conversation(turns=turns, files=dict(trial.files), refusal=trial.refusal)
    if not (scenario.needs_judge and trial.run.judge):
        return result_of(scenario, conversation, None)
    if (judge := judge_with(trial.run.judge)) is None:
        raise Unscored(result_of(scenario, conversation, None), GONE.format(trial.run.judge), retry=False)
    judgement = judge_conversation(scenario, conversation, judge, resume=_unfinished(trial, scenario, judge))
    result = result_of(scenario, conversation, judgement)
    if result.score is None:
        raise Unscored(result, judgement.problem, retry=judgement.worth_retrying)
    return result


def result_of(scenario: Scenario, conversation: Conversation, judgement: Judgement | None) -> Result:
    checks = check(scenario, conversation)
    value = score(scenario, checks, judgement)
    scoring = Scoring(checks=checks, judgement=judgement, rubric_score=rubric_score(scenario, judgement))
    return Result(
        scorer=identity_of(judgement.judge) if judgement else "checks",
        outcome="unjudged" if value is None else "graded",
        score=value,
        strict=value == 1,
        details=scoring.model_dump(mode="json"),
        cost_usd=judgement.cost_usd if judgement else None,
    )


def visible_scoring(result: Result | None, sight: Sight) -> Scoring | None:
    """Reasons quote the transcript, a check's name gives its answer away, and a request the rubric."""
    if result is None:
        return None
    scoring = Scoring.model_validate(result.details)
    checks, judgement = scoring.checks, scoring.judgement
    if not sight.work:
        bare = [
            Check(name=f"check {n}", outcome=each.outcome) for n, each in enumerate(checks.expected, start=1)
        ]
        checks = checks.model_copy(update={"expected": tuple(bare)})
    if judgement:
        verdicts = tuple(_visible_verdict(verdict, sight) for verdict in judgement.verdicts)
        judgement = judgement.model_copy(update={"verdicts": verdicts})
    return scoring.model_copy(update={"checks": checks, "judgement": judgement})


def _visible_verdict(verdict: TurnVerdict, sight: Sight) -> TurnVerdict:
    if sight.test_messages:
        return verdict
    marks = verdict.marks
    if marks and not sight.work:
        marks = tuple(mark.model_copy(update={"reasoning": ""}) for mark in marks)
    return TurnVerdict(turn=verdict.turn, marks=marks, problem=verdict.problem if sight.work else "")


def _unfinished(trial: Trial, scenario: Scenario, judge: Judge) -> Judgement | None:
    """The last attempt's verdicts, so that a retry pays only for the turns that are still unjudged."""
    last = Scoring.model_validate(trial.result.details).judgement if trial.result else None
    if last is None or last.complete:
        return None
    return (
        last
        if (last.judge.identity, last.rubric_digest) == (judge.identity, scenario.rubric_digest)
        else None
    )
