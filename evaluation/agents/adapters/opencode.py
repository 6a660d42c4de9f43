"""opencode, read from `opencode run --format json`."""

import re

from evaluation.agents import usage
from evaluation.agents.cli import HeadlessCli, provider_error
from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.deadline import Deadline
from evaluation.agents.enclosure import Enclosure, Outcome
from evaluation.agents.events import Event, last, of_type, parse_lines
from evaluation.agents.records import AgentError, ModelUsage, Tokens, ToolCall, Turn, Usage

_RETRY = re.compile(r'message="stream error".*? error\.error="(.*)')
_LOGGED = re.compile(r' error="([^"]*)"')
_DENIAL = re.compile(r"rejected permission|specified a rule which prevents|unavailable tool")
_QUERY_SECONDS = 30
# Run in the sandbox, since the database is the agent's to tamper with.
_QUERY = """
import os, sqlite3
database = sqlite3.connect(os.path.expanduser("~/.local/share/opencode/opencode.db"))
for row in database.execute("select json_set(data, '$.id', id) from message order by time_created, id"):
    print(*row)
"""


class Opencode(HeadlessCli):
    title = "opencode"
    program = "opencode"
    install_hint = "Install it with: npm install -g opencode-ai"
    provider_variables = (
        *("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "OPENAI_API_KEY", "OPENAI_BASE_URL", "GEMINI_API_KEY"),
        *("GOOGLE_GENERATIVE_AI_API_KEY", "OPENROUTER_API_KEY", "OPENCODE_API_KEY"),
        *("OPENCODE_CONFIG_CONTENT", "OPENCODE_DISABLE_MODELS_FETCH"),
    )
    login_files = (
        ".local/share/opencode/auth.json",
        ".config/opencode/opencode.json",
        ".config/opencode/opencode.jsonc",
    )
    preset = AgentConfiguration(
        name="opencode",
        adapter="opencode",
        model="anthropic/claude-sonnet-5-5",
        variables=("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "OPENAI_API_KEY", "OPENAI_BASE_URL"),
    )

    def __init__(self, configuration: AgentConfiguration, enclosure: Enclosure) -> None:
        super().__init__(configuration, enclosure)
        self._session = ""
        self._counted: set[str] = set()

    def prepare(self) -> None:
        self.enclosure.set_defaults({"OPENCODE_DISABLE_AUTOUPDATE": "1"})
        # Anthropic's own clients take this address without the version, and opencode takes it with one.
        if url := self.enclosure.environment.get("ANTHROPIC_BASE_URL"):
            self.enclosure.environment["ANTHROPIC_BASE_URL"] = url.rstrip("/").removesuffix("/v1") + "/v1"

    def arguments(self) -> list[str]:
        return [
            *("run", "--format", "json", "--auto", "--print-logs"),
            *self.unless_given(("--log-level",), "--log-level", "ERROR"),
            # Without a title, it pays for a request to make one up.
            *(("--session", self._session) if self._session else ("--title", "MiHaCo")),
            *self.model_option(),
            *self.given.rest,
        ]

    def read(self, prompt: str, events: list[Event], outcome: Outcome) -> Turn:
        self._session = self._session or last(events)["sessionID"].identifier
        texts = [event["part"] for event in of_type(events, "text")]
        final = [part["text"].text for part in texts if part["messageID"].text == texts[-1]["messageID"].text]
        calls = tuple(_tool_call(event["part"]) for event in of_type(events, "tool_use"))
        steps = [event["part"] for event in of_type(events, "step_finish")]
        # The stream names no model, and leaves out sub-agents and a step that was cut short.
        if not self.model or outcome.exit_code is None or any(call.name == "task" for call in calls):
            steps = self._stored_replies()
        self._counted |= {step["messageID"].text or step["id"].text for step in steps}
        return Turn(
            prompt=prompt,
            response="\n\n".join(final),
            tool_calls=calls,
            usage=self._usage(steps),
            error=_error(events, outcome),
        )

    def _stored_replies(self) -> list[Event]:
        query = [self.enclosure.interpreter.executable, "-I", "-c", _QUERY]
        messages = parse_lines(self.enclosure.run(query, Deadline(_QUERY_SECONDS)).stdout)
        return [
            message for message in messages if message["tokens"] and message["id"].text not in self._counted
        ]

    def _usage(self, steps: list[Event]) -> Usage:
        steps = [step for step in steps if _tokens(step["tokens"]) != Tokens()]
        requests = [ModelUsage(model=self._model_of(step), tokens=_tokens(step["tokens"])) for step in steps]
        costs = [step["cost"].amount or 0 for step in steps]
        # It reports 0 for a model whose price it does not know.
        return usage.from_requests(requests, sum(costs) if all(costs) else None) if steps else Usage()

    def _model_of(self, step: Event) -> str:
        return f"{step['providerID'].text}/{step['modelID'].text}" if step["modelID"] else self.model


def _tokens(counts: Event) -> Tokens:
    return Tokens(
        input=counts["input"].count,
        cache_write=counts["cache"]["write"].count,
        cache_read=counts["cache"]["read"].count,
        output=counts["output"].count + counts["reasoning"].count,
    )


def _tool_call(part: Event) -> ToolCall:
    state = part["state"]
    refused = state["output"].text if part["tool"].text == "invalid" else state["error"].text
    return ToolCall(
        id=part["callID"].text,
        name=part["tool"].text,
        arguments=state["input"].mapping,
        result=state["output"].text or state["error"].text,
        failed=bool(refused or state["metadata"]["exit"]),
        denied=bool(_DENIAL.search(refused)),
    )


def _error(events: list[Event], outcome: Outcome) -> AgentError | None:
    error = last(of_type(of_type(events, "error", "step_finish")[-1:], "error"))["error"]
    if error["name"].text == "UnknownError":  # such as a model that it does not know: only the log says so
        return provider_error(" ".join(_LOGGED.findall(outcome.stderr)[-1:]) or error["data"]["message"].text)
    if error:
        return provider_error(
            error["data"]["message"].text or error["name"].text, error["data"]["statusCode"].value
        )
    retries = _RETRY.findall(outcome.late_stderr) if outcome.exit_code is None else []
    return provider_error(retries[-1]) if retries else None
