"""GitHub's Copilot CLI, read from its JSON output and its usage file."""

import uuid
from pathlib import Path

from evaluation.agents import usage
from evaluation.agents.cli import HeadlessCli, provider_error
from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.enclosure import Enclosure, Outcome
from evaluation.agents.events import Event, as_lines, last, of_type
from evaluation.agents.records import AgentError, ToolCall, Turn, Usage

_PERMISSION_FLAGS = ("--allow-all", "--allow-all-tools", "--allow-tool", "--yolo")


class Copilot(HeadlessCli):
    title = "Copilot CLI"
    program = "copilot"
    install_hint = "Install it with: npm install -g @github/copilot"
    provider_variables = (
        *("COPILOT_GITHUB_TOKEN", "GH_TOKEN", "GITHUB_TOKEN", "GH_HOST", "COPILOT_MODEL", "COPILOT_OFFLINE"),
        *(f"COPILOT_PROVIDER_{name}" for name in ("BASE_URL", "TYPE", "API_KEY", "BEARER_TOKEN", "WIRE_API")),
    )
    login_files = (".copilot/config.json", ".copilot/settings.json")
    preset = AgentConfiguration(name="Copilot CLI", adapter="copilot", variables=("COPILOT_GITHUB_TOKEN",))

    def __init__(self, configuration: AgentConfiguration, enclosure: Enclosure) -> None:
        super().__init__(configuration, enclosure)
        self._session = str(uuid.uuid4())
        self._totals = usage.RunningTotal()

    def prepare(self) -> None:
        self.enclosure.set_defaults({"COPILOT_AUTO_UPDATE": "false"})

    def arguments(self) -> list[str]:
        allowed = ["--allow-all-tools", *(["--allow-all-paths"] if self.enclosure.sandboxed else [])]
        return [
            *("--output-format", "json", "--session-id", self._session),
            *("--usage-output-file", self.enclosure.inside(self._usage_file(self.turns + 1))),
            *self.unless_given(_PERMISSION_FLAGS, *allowed),
            *self.model_option(),
            *self.given.rest,
        ]

    def read(self, prompt: str, events: list[Event], outcome: Outcome) -> Turn:
        texts = [event["data"]["content"] for event in of_type(events, "assistant.message")]
        ends = [event["data"] for event in of_type(events, "tool.execution_complete")]
        results = {end["toolCallId"].text: end for end in ends}
        starts = [event["data"] for event in of_type(events, "tool.execution_start")]
        return Turn(
            prompt=prompt,
            response=last([text for text in texts if text]).text,
            tool_calls=tuple(_tool_call(use, results.get(use["toolCallId"].text, Event())) for use in starts),
            usage=self._usage(),
            error=_error(events),
            raw=as_lines(event for event in events if not event["ephemeral"]),
        )

    def _usage_file(self, turn: int) -> Path:
        return self.enclosure.scratch / f"mihaco-usage-{turn}.json"

    def _usage(self) -> Usage:
        metrics = Event.parse(self.enclosure.read(self._usage_file(self.turns)))["modelMetrics"]
        totals = {
            model: usage.from_inclusive(
                entry["usage"]["inputTokens"].count,
                entry["usage"]["outputTokens"].count,
                cache_read=entry["usage"]["cacheReadTokens"].count,
                cache_write=entry["usage"]["cacheWriteTokens"].count,
            )
            for model, entry in metrics.entries.items()
        }
        return Usage(models=self._totals.advance(totals) if totals else None)


def _tool_call(use: Event, result: Event) -> ToolCall:
    return ToolCall(
        id=use["toolCallId"].text,
        name=use["toolName"].text,
        arguments=use["arguments"].mapping,
        result=(result["result"]["content"].text or result["error"]["message"].text) if result else None,
        failed=bool(result) and (not result["success"] or bool(result["shellExecution"]["exitCode"])),
        denied=result["error"]["code"].text == "denied",
    )


def _error(events: list[Event]) -> AgentError | None:
    latest = last(of_type(events, "session.error", "model.call_failure", "assistant.message"))
    if not latest or latest.type == "assistant.message":
        return None
    data = latest["data"]
    words = data["message"].text or data["errorMessage"].text
    cause = "Connection failed: " if data["failureKind"].text == "transport" else ""
    return provider_error(cause + words, data["statusCode"].value)
