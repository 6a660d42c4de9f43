"""Google's Gemini CLI, read from its stream of JSON and from its record of the chat."""

import re
import uuid

from evaluation.agents import usage
from evaluation.agents.cli import HeadlessCli, provider_error
from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.enclosure import Enclosure, Outcome
from evaluation.agents.events import Event, Journal, last, of_type
from evaluation.agents.records import AgentError, ModelUsage, Tokens, ToolCall, Turn, Usage

_RETRY = re.compile(r"^Attempt \d+ failed.*", re.MULTILINE)
_DENIALS = ("tool_not_registered", "policy_violation")


class Gemini(HeadlessCli):
    title = "Gemini CLI"
    program = "gemini"
    install_hint = "Install it with: npm install -g @google/gemini-cli"
    provider_variables = (
        *("GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL", "GEMINI_MODEL", "GOOGLE_API_KEY"),
        *("GOOGLE_GENAI_USE_VERTEXAI", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION"),
        "GOOGLE_APPLICATION_CREDENTIALS",
    )
    login_files = (
        ".gemini/oauth_creds.json",
        ".gemini/google_accounts.json",
        ".gemini/settings.json",
        ".gemini/.env",
    )
    preset = AgentConfiguration(
        name="Gemini CLI", adapter="gemini", variables=("GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL")
    )

    def __init__(self, configuration: AgentConfiguration, enclosure: Enclosure) -> None:
        super().__init__(configuration, enclosure)
        self._session = str(uuid.uuid4())
        self._chats = Journal(enclosure, ".gemini/tmp/*/chats/**/*.jsonl")
        self._counted: set[str] = set()

    def prepare(self) -> None:
        if "GEMINI_API_KEY" in self.enclosure.environment:
            self.add_settings(
                ".gemini/settings.json", {"security": {"auth": {"selectedType": "gemini-api-key"}}}
            )
        quiet = {"general": {"enableAutoUpdate": False}, "privacy": {"usageStatisticsEnabled": False}}
        self.add_settings(".gemini/settings.json", quiet)

    def arguments(self) -> list[str]:
        return [
            *("--output-format", "stream-json", "--skip-trust"),
            *self.unless_given(("--approval-mode", "--yolo", "-y"), "--approval-mode", "yolo"),
            *("--resume" if self.turns else "--session-id", self._session),
            *self.model_option(),
            *self.given.rest,
        ]

    def guard(self, prompt: str) -> str:
        return f" {prompt}" if prompt.startswith("/") else prompt

    def read(self, prompt: str, events: list[Event], outcome: Outcome) -> Turn:
        result = last(of_type(events, "result"))
        results = {event["tool_id"].text: event for event in of_type(events, "tool_result")}
        uses = of_type(events, "tool_use")
        return Turn(
            prompt=prompt,
            response=_response(events),
            tool_calls=tuple(_tool_call(use, results.get(use["tool_id"].text, Event())) for use in uses),
            usage=self._usage(result["stats"]["models"]),
            error=_error(result, outcome),
        )

    def _usage(self, models: Event) -> Usage:
        # A message is written again whenever one of its tool calls moves on.
        messages = {event["id"].text: event for event in self._chats.new_events() if event["tokens"]}
        requests = [
            ModelUsage(model=message["model"].text, tokens=_tokens(message["tokens"], "input", "total"))
            for name, message in messages.items()
            if name not in self._counted
        ]
        self._counted |= set(messages)
        if not models:
            return usage.from_requests(requests) if requests else Usage()
        totals = {
            name: _tokens(counts, "input_tokens", "total_tokens") for name, counts in models.entries.items()
        }
        return Usage(models=usage.by_model(totals), requests=tuple(requests) or None)


def _tokens(counts: Event, prompt: str, total: str) -> Tokens:
    output = max(counts[total].count - counts[prompt].count, 0)  # thinking shows in the total only
    return usage.from_inclusive(counts[prompt].count, output, cache_read=counts["cached"].count)


def _response(events: list[Event]) -> str:
    """The last run of text, which arrives in pieces."""
    runs = [""]
    for event in events:
        if event.type == "tool_use":
            runs.append("")
        elif event["role"].text == "assistant":
            runs[-1] += event["content"].text
    return next(filter(None, reversed(runs)), "")


def _tool_call(use: Event, result: Event) -> ToolCall:
    return ToolCall(
        id=use["tool_id"].text,
        name=use["tool_name"].text,
        arguments=use["parameters"].mapping,
        result=(result["output"].text or result["error"]["message"].text) if result else None,
        failed=result["status"].text == "error",
        denied=result["error"].type in _DENIALS,
    )


def _error(result: Event, outcome: Outcome) -> AgentError | None:
    if result["status"].text == "error":
        # It exits with the HTTP status, of which only the lowest byte arrives.
        status = 256 + outcome.exit_code if outcome.exit_code and outcome.exit_code >= 400 - 256 else None
        return provider_error(result["error"]["message"].text, status)
    retries = [] if result else _RETRY.findall(outcome.late_stderr)
    return provider_error(retries[-1]) if retries else None
