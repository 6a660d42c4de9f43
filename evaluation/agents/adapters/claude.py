"""What Claude Code is in both of its modes: its settings, its messages and its transcript."""

import re
import uuid
from collections.abc import Iterable

from evaluation.agents.cli import Cli
from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.enclosure import Enclosure
from evaluation.agents.events import Event, Journal, of_type
from evaluation.agents.protocol import CACHE_COOLDOWN, CLI_OPTIONS
from evaluation.agents.records import AgentError, ErrorKind, ModelUsage, Tokens, ToolCall

PRESET_VARIABLES = ("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "CLAUDE_CODE_OAUTH_TOKEN")

_WORKING_TOOLS = ("Bash", "Edit", "Write", "NotebookEdit")
_PERMISSION_FLAGS = ("--permission-mode", "--dangerously-skip-permissions")
_DENIAL = re.compile(r"Permission to use .* has been denied|Claude requested permissions to", re.DOTALL)


class Claude(Cli):
    program = "claude"
    install_hint = "Install it with: npm install -g @anthropic-ai/claude-code"
    options = (*CLI_OPTIONS, CACHE_COOLDOWN)
    provider_variables = (
        *PRESET_VARIABLES,
        *("ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_MODEL", "ANTHROPIC_CUSTOM_HEADERS", "CLAUDE_CODE_MAX_RETRIES"),
        *(f"ANTHROPIC_DEFAULT_{family}_MODEL" for family in ("OPUS", "SONNET", "HAIKU")),
        *("CLAUDE_CODE_USE_BEDROCK", "AWS_BEARER_TOKEN_BEDROCK", "AWS_REGION"),
        *("CLAUDE_CODE_USE_VERTEX", "ANTHROPIC_VERTEX_PROJECT_ID", "CLOUD_ML_REGION"),
    )
    login_files = (".claude/.credentials.json", ".claude/settings.json", ".claude.json")
    uses_claude_cache = True

    def __init__(self, configuration: AgentConfiguration, enclosure: Enclosure) -> None:
        super().__init__(configuration, enclosure)
        self.session = str(uuid.uuid4())
        self.transcript = Journal(enclosure, f".claude/projects/*/{self.session}.jsonl")
        self._subagents = Journal(enclosure, f".claude/projects/*/{self.session}/subagents/**/*.jsonl")
        self._counted: set[str] = set()
        self._spent: float | None = 0

    def prepare(self) -> None:
        self.enclosure.set_defaults(
            {
                "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
                "DISABLE_AUTOUPDATER": "1",
                # Titles and suggestions cost requests that no transcript shows.
                "CLAUDE_CODE_DISABLE_TERMINAL_TITLE": "1",
                "CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION": "false",
                "CLAUDE_CODE_MAX_RETRIES": "5",  # by default, a bad key is retried for three minutes
            }
        )

    def session_arguments(self, *, resume: bool) -> list[str]:
        """Unless the configuration has a mode of its own, it may edit and run commands, and never asks."""
        allowed = ("--permission-mode", "dontAsk", "--allowedTools", ",".join((*_WORKING_TOOLS, "Read")))
        return [
            *self.unless_given(_PERMISSION_FLAGS, *allowed),
            *("--resume" if resume else "--session-id", self.session),
            *self.model_option(),
            *self.given.rest,
        ]

    def requests(self, records: Iterable[Event]) -> list[ModelUsage]:
        """Those in `records` and in sub-agents' transcripts that no earlier turn has counted."""
        # Each block of a message repeats its usage, and the last is the final one.
        replies = model_replies([*records, *self._subagents.new_events()])
        messages = {reply["message"]["id"].text: reply["message"] for reply in replies}
        fresh = [message for name, message in messages.items() if name not in self._counted]
        self._counted |= set(messages)
        return [_request(message) for message in fresh]

    def cost_since_last(self, total: Event, models: Event) -> float | None:
        """From the running total. The CLI guesses a price for a model that it does not know."""
        guessed = any(entry["costBasis"].text == "unknown" for entry in models.entries.values())
        before, self._spent = self._spent, None if guessed else total.amount
        return None if before is None or self._spent is None or self._spent < before else self._spent - before


def model_replies(records: Iterable[Event]) -> list[Event]:
    return [
        reply for reply in of_type(records, "assistant") if reply["message"]["model"].text != "<synthetic>"
    ]


def response(records: Iterable[Event]) -> str:
    """The text of the last message that has any, sub-agents aside."""
    texts = [
        (reply["message"]["id"].text, block["text"].text)
        for reply in model_replies(records)
        if not reply["parent_tool_use_id"] and not reply["isSidechain"]
        for block in of_type(reply["message"]["content"].items, "text")
    ]
    return "\n\n".join(text for message, text in texts if message == texts[-1][0])


def tool_calls(records: Iterable[Event]) -> tuple[ToolCall, ...]:
    messages = of_type(records, "assistant", "user")
    blocks = [block for record in messages for block in record["message"]["content"].items]
    results = {block["tool_use_id"].text: block for block in of_type(blocks, "tool_result")}
    uses = {block["id"].text: block for block in of_type(blocks, "tool_use")}
    return tuple(_tool_call(use, results.get(name, Event())) for name, use in uses.items())


def denial(calls: tuple[ToolCall, ...]) -> AgentError | None:
    """An agent that was kept from all of its work has shown nothing of its skill."""
    working = [call for call in calls if call.name in _WORKING_TOOLS]
    if not working or not all(call.denied for call in working):
        return None
    names = ", ".join(sorted({call.name for call in working}))
    message = f"Claude Code was denied every use of {names}. Allow it with --allowedTools in the options."
    return AgentError(kind=ErrorKind.DENIED_TOOL, message=message)


def totals(models: Event) -> dict[str, Tokens]:
    return {
        model: Tokens(
            input=entry["inputTokens"].count,
            cache_write=entry["cacheCreationInputTokens"].count,
            cache_read=entry["cacheReadInputTokens"].count,
            output=entry["outputTokens"].count,
        )
        for model, entry in models.entries.items()
    }


def text_of(content: Event) -> str:
    return content.text or "\n".join(block["text"].text for block in of_type(content.items, "text"))


def _request(message: Event) -> ModelUsage:
    counts = message["usage"]
    tokens = Tokens(
        input=counts["input_tokens"].count,
        cache_write=counts["cache_creation_input_tokens"].count,
        cache_read=counts["cache_read_input_tokens"].count,
        output=counts["output_tokens"].count,
    )
    hour = counts["cache_creation"]["ephemeral_1h_input_tokens"].count
    return ModelUsage(model=message["model"].text, tokens=tokens, hour_cache_write=hour)


def _tool_call(use: Event, result: Event) -> ToolCall:
    text, failed = text_of(result["content"]), bool(result["is_error"])
    return ToolCall(
        id=use["id"].text,
        name=use["name"].text,
        arguments=use["input"].mapping,
        result=text if result else None,
        failed=failed,
        denied=failed and bool(_DENIAL.match(text)),
    )
