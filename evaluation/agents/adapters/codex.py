"""OpenAI's Codex CLI, read from `codex exec --json` and from its record of the session."""

import json

from evaluation.agents import usage
from evaluation.agents.cli import HeadlessCli, provider_error
from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.enclosure import Enclosure, Outcome
from evaluation.agents.events import Event, Journal, last, of_type
from evaluation.agents.records import AgentError, ModelUsage, Tokens, ToolCall, Turn, Usage

_SETTINGS = (
    'approval_policy="never"',
    *(f"{name}=false" for name in ("check_for_update_on_startup", "analytics.enabled", "feedback.enabled")),
    *(
        f"features.{name}=false"
        for name in ("daemon_auto_start", "daemon_updates", "unbounded_connection_retries")
    ),
)
_SANDBOX_FLAGS = ("--sandbox", "-s", "--dangerously-bypass-approvals-and-sandbox", "--approve-for-me")
_NOT_TOOLS = ("agent_message", "reasoning", "error")
_NOT_ARGUMENTS = ("id", "type", "status", "exit_code", "aggregated_output", "result", "error")


class Codex(HeadlessCli):
    title = "Codex"
    program = "codex"
    install_hint = "Install it with: npm install -g @openai/codex"
    provider_variables = ("OPENAI_API_KEY", "OPENAI_BASE_URL", "CODEX_API_KEY")
    login_files = (".codex/auth.json", ".codex/config.toml")
    preset = AgentConfiguration(
        name="Codex", adapter="codex", variables=("OPENAI_API_KEY", "OPENAI_BASE_URL")
    )

    def __init__(self, configuration: AgentConfiguration, enclosure: Enclosure) -> None:
        super().__init__(configuration, enclosure)
        self._settings = list(_SETTINGS)
        self._thread = ""
        self._rollouts = Journal(enclosure, ".codex/sessions/*/*/*/*.jsonl")
        self._totals = usage.RunningTotal()

    def prepare(self) -> None:
        """Codex reads neither OPENAI_API_KEY nor OPENAI_BASE_URL by itself."""
        environment, home = self.enclosure.environment, self.enclosure.home
        key = next((name for name in ("CODEX_API_KEY", "OPENAI_API_KEY") if name in environment), "")
        if key and not (home / ".codex/auth.json").exists():
            self.enclosure.set_defaults({"CODEX_API_KEY": environment[key]})
        has_provider = b"model_provider" in self.enclosure.read(home / ".codex/config.toml")
        if (url := environment.get("OPENAI_BASE_URL")) and not has_provider:
            provider = {"name": "mihaco", "base_url": url, "wire_api": "responses", "env_key": key}
            self._settings.append('model_provider="mihaco"')
            self._settings += [
                f"model_providers.mihaco.{k}={json.dumps(v)}" for k, v in provider.items() if v
            ]

    def arguments(self) -> list[str]:
        # Its own sandbox cannot start inside ours.
        sandbox = "danger-full-access" if self.enclosure.sandboxed else "workspace-write"
        return [
            *("exec", "--json", *self.unless_given(_SANDBOX_FLAGS, "--sandbox", sandbox)),
            *(word for setting in self._settings for word in ("-c", setting)),
            *self.model_option(),
            *self.given.rest,
            *(("resume", self._thread) if self._thread else ()),
            "-",
        ]

    def read(self, prompt: str, events: list[Event], outcome: Outcome) -> Turn:
        self._thread = last(of_type(events, "thread.started"))["thread_id"].identifier or self._thread
        # A tool appears as started, and again as completed.
        items = {event["item"]["id"].text: event["item"] for event in events if event["item"]}.values()
        return Turn(
            prompt=prompt,
            response=last(of_type(items, "agent_message"))["text"].text,
            tool_calls=tuple(_tool_call(item) for item in items if item.type not in _NOT_TOOLS),
            usage=self._usage(last(of_type(events, "turn.completed"))["usage"]),
            error=_error(events),
        )

    def _usage(self, total: Event) -> Usage:
        """The record also names the model, covers sub-agents, and outlives a time-out."""
        models = self._totals.advance({self.model or "unknown": _tokens(total)}) if total else None
        records = [record["payload"] for record in of_type(self._rollouts.new_events(), "token_usage_record")]
        once = {record["response_id"].text: record for record in records}.values()
        requests = [
            ModelUsage(model=record["model"].text, tokens=_tokens(record["usage"])) for record in once
        ]
        return usage.from_requests(requests) if requests else Usage(models=models)


def _tokens(counts: Event) -> Tokens:
    return usage.from_inclusive(
        counts["input_tokens"].count,
        counts["output_tokens"].count,
        cache_read=counts["cached_input_tokens"].count,
        cache_write=counts["cache_write_input_tokens"].count,
    )


def _tool_call(item: Event) -> ToolCall:
    status, output = item["status"].text, item["aggregated_output"].text or item["error"]["message"].text
    return ToolCall(
        id=item["id"].text,
        name=item.type,
        arguments={name: value for name, value in item.mapping.items() if name not in _NOT_ARGUMENTS},
        result=None if status == "in_progress" else output,
        failed=status in ("failed", "declined"),
        denied=status == "declined",
    )


def _error(events: list[Event]) -> AgentError | None:
    if failure := last(of_type(events, "turn.failed")):
        return provider_error(failure["error"]["message"].text)
    # Any other error is a retry, which matters only if nothing came after it.
    return provider_error(events[-1]["message"].text) if last(events).type == "error" else None
