"""What a conversation with an agent leaves behind. None means unknown, and is never shown as 0."""

from enum import StrEnum
from typing import Any, Literal

from pydantic import ConfigDict, Field

from evaluation.record import Record


class Tokens(Record):
    """Four counts that do not overlap."""

    input: int = Field(0, ge=0)  # neither written to the cache nor read from it
    cache_write: int = Field(0, ge=0)
    cache_read: int = Field(0, ge=0)
    output: int = Field(0, ge=0)  # reasoning included

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(**{name: count + getattr(other, name) for name, count in self})

    @property
    def prompt(self) -> int:
        return self.input + self.cache_write + self.cache_read

    @property
    def hit_rate(self) -> float | None:
        return self.cache_read / self.prompt if self.prompt else None


class ModelUsage(Record):
    model: str
    tokens: Tokens
    hour_cache_write: int = Field(0, ge=0)  # the part of cache_write that is kept for an hour, and costs more


class Usage(Record):
    """What one turn consumed."""

    models: tuple[ModelUsage, ...] | None = None  # one entry per model
    requests: tuple[ModelUsage, ...] | None = None  # in order, where the CLI tells them apart
    reported_cost_usd: float | None = Field(None, ge=0, allow_inf_nan=False)  # only where reliable

    @property
    def tokens(self) -> Tokens | None:
        return None if self.models is None else sum((entry.tokens for entry in self.models), Tokens())


class Cost(Record):
    usd: float = Field(ge=0, allow_inf_nan=False)
    source: Literal["cli", "prices.yaml", "genai-prices"]


class ToolCall(Record):
    id: str
    name: str
    arguments: dict[str, Any] = {}
    result: str | None = None
    failed: bool = False
    denied: bool = False  # the CLI's permissions kept it from running


class FileChange(Record):
    path: str
    kind: Literal["added", "modified", "deleted"]
    diff: str  # unified; empty for a binary or very large file


class ErrorKind(StrEnum):
    MISSING_CLI = "missing_cli"
    AUTHENTICATION = "authentication"
    RATE_LIMIT = "rate_limit"
    CONNECTION = "connection"
    PROVIDER = "provider"
    DENIED_TOOL = "denied_tool"
    CONFIGURATION = "configuration"
    CRASH = "crash"

    @property
    def worth_retrying(self) -> bool:
        return self in (ErrorKind.RATE_LIMIT, ErrorKind.CONNECTION, ErrorKind.PROVIDER, ErrorKind.CRASH)


class AgentError(Record):
    """A failure that says nothing about the agent's skill, so that the trial gets no score."""

    kind: ErrorKind
    message: str


class Turn(Record):
    prompt: str
    response: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    changes: tuple[FileChange, ...] = ()
    usage: Usage = Usage()
    cost: Cost | None = None
    seconds: float = 0
    timed_out: bool = False  # no error: the agent is graded on what it left
    error: AgentError | None = None
    raw: str = ""  # the CLI's own record of this turn


class Conversation(Record):
    """The output of the agent stage, with every secret removed."""

    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    turns: tuple[Turn, ...] = ()
    files: dict[str, bytes] = {}  # the whole workspace as the agent left it, without junk or links
    refusal: str = ""  # why `files` was not kept, such as a snapshot over its limit: the agent's fault
    harness_version: str = ""
    log: str = ""
    sandboxed: bool = True
    cancelled: bool = False
    error: AgentError | None = None  # from starting the agent, or from the turn that ended the conversation
