"""Judging a conversation against its scenario's rubrics, turn by turn."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime

from evaluation.agents.records import Conversation, Turn
from evaluation.judging.exchanges import consult
from evaluation.judging.judgements import Judgement, Mark, TurnVerdict
from evaluation.judging.judges import Judge
from evaluation.judging.rubric_marks import read_marks
from evaluation.judging.rubric_question import question_about
from evaluation.suite.scenario import MARK_RANGES, Criterion, Scenario


def judge_conversation(
    scenario: Scenario, conversation: Conversation, judge: Judge, *, resume: Judgement | None = None
) -> Judgement:
    """A judge that fails leaves turns unjudged, and raises nothing.

    `resume` is an incomplete judgement by the same judge of the same rubric. Only its unjudged turns are
    asked about, and the result, which holds all its exchanges, takes its place.
    """
    if resume and (resume.judge.identity, resume.rubric_digest) != (judge.identity, scenario.rubric_digest):
        raise ValueError("A judgement can be resumed only by its own judge, with its own rubric.")
    earlier = {verdict.turn: verdict for verdict in resume.verdicts} if resume else {}
    verdicts: list[TurnVerdict] = []
    for number in (number for number, turn in enumerate(scenario.turns, start=1) if turn.rubric):
        before = earlier.get(number, TurnVerdict(turn=number, marks=None))
        if before.marks is not None:
            verdict = before
        elif outage := next((verdict for verdict in verdicts if verdict.worth_retrying), None):
            verdict = before.model_copy(update={"problem": outage.problem, "worth_retrying": True})
        else:
            verdict = _verdict(scenario, conversation, judge, number)
            verdict = verdict.model_copy(update={"exchanges": before.exchanges + verdict.exchanges})
        verdicts.append(verdict)
    models = {entry.model for turn in conversation.turns for entry in turn.usage.models or ()}
    return Judgement(
        judge=judge,
        rubric_digest=scenario.rubric_digest,
        judged_at=datetime.now(UTC),
        verdicts=tuple(verdicts),
        warning=judge.bias_warning(models) or "",
    )


def _verdict(scenario: Scenario, conversation: Conversation, judge: Judge, number: int) -> TurnVerdict:
    rubric, turns = scenario.turns[number - 1].rubric, conversation.turns[:number]
    if conversation.error or conversation.cancelled or not turns:
        return TurnVerdict(turn=number, marks=None, problem="The trial did not finish.")
    if len(turns) < number:
        return TurnVerdict(turn=number, marks=tuple(map(_not_reached, rubric)))
    written = _agent_text(turns)
    result = consult(judge, question_about(scenario, turns), lambda text: read_marks(text, rubric, written))
    return TurnVerdict(
        turn=number,
        marks=result.answer,
        problem=result.problem,
        worth_retrying=bool(result.outage and result.outage.worth_retrying),
        exchanges=result.exchanges,
    )


def _not_reached(criterion: Criterion) -> Mark:
    lowest, _ = MARK_RANGES[criterion.scoring]
    reason = "The agent passed a limit before this turn, so the judge was not asked."
    return Mark(criterion=criterion.name, scoring=criterion.scoring, value=lowest, reasoning=reason)


def _agent_text(turns: Sequence[Turn]) -> str:
    calls = [call for turn in turns for call in turn.tool_calls]
    pieces = [turn.response for turn in turns] + [change.diff for turn in turns for change in turn.changes]
    pieces += [json.dumps(call.arguments, ensure_ascii=False) + (call.result or "") for call in calls]
    return "\n".join(pieces)
