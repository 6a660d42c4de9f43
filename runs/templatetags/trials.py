"""Trials and their turns as pages show them."""

import json
import shlex
from dataclasses import dataclass

from django import template

from evaluation.agents.records import ToolCall
from runs.models import Run, Stage, State, Trial
from runs.sources import coloured_diff

register = template.Library()
register.filter(coloured_diff)
register.filter("command_line", shlex.join)

_ERRORS = {
    "authentication": "The provider refused the key or login",
    "rate_limit": "The provider's rate limit was reached",
    "connection": "The provider could not be reached",
    "provider": "The provider failed",
    "missing_cli": "The agent's program is not installed",
    "denied_tool": "The agent was denied a tool",
    "configuration": "The configuration cannot run",
    "crash": "The agent's program failed",
    "judge": "The judge gave no usable verdict",
    "lost_worker": "The worker was lost",
    "suite": "The suite has changed",
    "reported": "The imported file reports an error",
    "engine": "MiHaCo itself failed",
}


@dataclass(frozen=True)
class Mark:
    """A trial in one glyph. The glyph says what the colour says."""

    kind: str
    glyph: str
    words: str


@register.filter
def mark(trial: Trial, run: Run) -> Mark:
    if trial.state == State.ERROR:
        return Mark("error", "!", "error")
    if trial.state == State.RUNNING:
        return Mark("running", "", "agent at work" if trial.stage == Stage.AGENT else "being scored")
    if trial.state == State.QUEUED:
        cause = "the cache to cool" if trial.stage == Stage.AGENT else "the judge's calibration"
        waiting = f"waiting for {cause}" if trial.not_before else "waiting"
        return Mark(
            "waiting", "", "will be retried" if trial.failures else waiting if run.active else "not run"
        )
    if trial.result is None or trial.score is None:
        return Mark("absent", "?", "not scored")
    if trial.result.outcome == "not_attempted":
        return Mark("absent", "\N{EN DASH}", "not attempted")
    if trial.result.strict:
        return Mark("passed", "\N{CHECK MARK}", "passed")
    if trial.score:
        return Mark("partly", "\N{CIRCLE WITH LEFT HALF BLACK}", "partly passed")
    return Mark("failed", "\N{MULTIPLICATION X}", "failed")


@register.filter
def error_title(kind: str) -> str:
    return _ERRORS.get(kind, "It ended in an error")


@register.filter
def gist(call: ToolCall) -> str:
    """The argument that says most about a call, on one line."""
    telling = (call.arguments.get(name) for name in ("command", "cmd", "file_path", "filePath", "path"))
    value = next((value for value in (*telling, *call.arguments.values()) if value), "")
    return " ".join(str(value).split())[:120]


@register.filter
def arguments(call: ToolCall) -> list[tuple[str, str]]:
    return [
        (name, value if isinstance(value, str) else json.dumps(value, indent=2, ensure_ascii=False))
        for name, value in call.arguments.items()
    ]
