"""A one-line trial of a configuration, before money is spent on a run."""

from collections.abc import Callable

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.conversation import converse
from evaluation.agents.records import AgentError, Conversation, Cost, ErrorKind, Tokens, Turn
from evaluation.record import Record

PROMPT = "Run this shell command, then reply with its output only: python -c 'print(6 * 7)'"
_SECONDS = 120


class CheckReport(Record):
    ok: bool
    message: str  # for people: what works, or what to change
    error: AgentError | None = None
    harness_version: str = ""
    response: str = ""
    tokens: Tokens | None = None
    cost: Cost | None = None
    seconds: float = 0
    sandboxed: bool = True


def check(
    configuration: AgentConfiguration, *, should_stop: Callable[[], bool] = lambda: False
) -> CheckReport:
    conversation = converse(
        configuration,
        {"TASK.md": f"{PROMPT}\n".encode()},
        [PROMPT],
        seconds_per_turn=_SECONDS,
        placeholders={"task_id": "check", "category": "check", "module": "solution.py"},
        should_stop=should_stop,
    )
    turn = conversation.turns[0] if conversation.turns else Turn(prompt=PROMPT)
    error = conversation.error or _problem(turn)
    return CheckReport(
        ok=not error and not conversation.cancelled,
        message=error.message if error else _summary(conversation, turn),
        error=error,
        harness_version=conversation.harness_version,
        response=turn.response,
        tokens=turn.usage.tokens,
        cost=turn.cost,
        seconds=turn.seconds,
        sandboxed=conversation.sandboxed,
    )


def _problem(turn: Turn) -> AgentError | None:
    if denied := sorted({call.name for call in turn.tool_calls if call.denied}):
        message = f"The agent may not use {', '.join(denied)}. Allow it in the configuration's options."
        return AgentError(kind=ErrorKind.DENIED_TOOL, message=message)
    if turn.tool_calls and all(call.failed for call in turn.tool_calls):
        message = f"The agent could not run a command: {(turn.tool_calls[-1].result or '')[:300]}"
        return AgentError(kind=ErrorKind.DENIED_TOOL, message=message)
    if turn.timed_out:
        return AgentError(kind=ErrorKind.CONNECTION, message=f"The agent did not answer in {_SECONDS} s.")
    return None


def _summary(conversation: Conversation, turn: Turn) -> str:
    if conversation.cancelled:
        return "The check was cancelled."
    sentences = [
        "The agent answered and used a tool."
        if turn.tool_calls
        else "The agent answered, but showed no tool call."
    ]
    if turn.usage.models is None and not turn.cost:
        sentences.append("It reports no usage, so its cost is unknown.")
    elif not turn.cost:
        models = ", ".join(entry.model for entry in turn.usage.models or ())
        sentences.append(f"Its cost is unknown: add a price for {models} to prices.yaml.")
    if not conversation.sandboxed:
        sentences.append("It ran without a sandbox.")
    return " ".join(sentences)
