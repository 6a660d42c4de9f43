"""Asking a judge until its reply can be used, a bounded number of times, and keeping every attempt."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from evaluation.agents.prices import cost_if_known
from evaluation.agents.records import Cost, ModelUsage, Usage
from evaluation.judging.clients import JudgeUnavailable, Question, Reply, ask
from evaluation.judging.judges import Judge
from evaluation.judging.replies import UnusableReply
from evaluation.record import Record

ATTEMPTS = 3

Answer = TypeVar("Answer")


class Exchange(Record):
    request: Question
    reply: Reply
    cost: Cost | None = None
    problem: str = ""  # why the reply was not used


@dataclass(frozen=True)
class Consultation(Generic[Answer]):
    answer: Answer | None
    exchanges: tuple[Exchange, ...]
    problem: str = ""
    outage: JudgeUnavailable | None = None


def consult(judge: Judge, question: Question, read: Callable[[str], Answer]) -> Consultation[Answer]:
    """`read` turns a reply's text into an answer, or raises UnusableReply."""
    exchanges: list[Exchange] = []
    request = question
    for _ in range(ATTEMPTS):
        try:
            reply = ask(judge, request)
        except JudgeUnavailable as outage:
            return Consultation(None, tuple(exchanges), str(outage), outage)
        try:
            if reply.stopped_by:
                raise UnusableReply(f"it was cut off ({reply.stopped_by})")
            answer = read(reply.text)
        except UnusableReply as problem:
            exchanges.append(Exchange(request=request, reply=reply, cost=_cost(reply), problem=str(problem)))
            hint = f"\n\nAn earlier reply could not be used: {problem}. Give one short JSON object only."
            request = question.model_copy(update={"user": question.user + hint})
        else:
            return Consultation(
                answer, (*exchanges, Exchange(request=request, reply=reply, cost=_cost(reply)))
            )
    summary = f"None of the judge's {ATTEMPTS} replies could be used. The last: {exchanges[-1].problem}."
    return Consultation(None, tuple(exchanges), summary)


def total_usd(exchanges: Iterable[Exchange]) -> float | None:
    costs = [exchange.cost for exchange in exchanges]
    return None if None in costs else sum(cost.usd for cost in costs if cost)


def _cost(reply: Reply) -> Cost | None:
    if reply.tokens is None:
        return None
    request = (ModelUsage(model=reply.model, tokens=reply.tokens),)
    return cost_if_known(Usage(models=request, requests=request))
