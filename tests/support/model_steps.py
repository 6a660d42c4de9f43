"""What a scripted model can do, and what it is asked."""

from dataclasses import dataclass, field

from evaluation.agents.records import Tokens


@dataclass(frozen=True)
class Say:
    text: str
    tokens: Tokens | None = None
    cut_off: bool = False  # as at the limit of output tokens


@dataclass(frozen=True)
class Call:
    name: str
    arguments: dict
    tokens: Tokens | None = None


@dataclass(frozen=True)
class Run:
    """Call whichever shell tool the CLI offers."""

    command: str
    tokens: Tokens | None = None


@dataclass(frozen=True)
class Fail:
    status: int


@dataclass(frozen=True)
class Hang:
    """Never answer."""


Step = Say | Call | Run | Fail | Hang

_SHELL_TOOLS = {"Bash": "command", "bash": "command", "run_shell_command": "command", "exec_command": "cmd"}


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict[str, str] = field(repr=False)
    body: dict = field(repr=False)
    model: str = ""
    user_texts: tuple[str, ...] = field(default=(), repr=False)  # each block of text from the user, in order
    tools: tuple[str, ...] = field(default=(), repr=False)
    replies: int = 0  # how often the model has already answered in this conversation
    number: int = 0
    tokens: Tokens = field(default_factory=Tokens)  # what was billed

    @property
    def text(self) -> str:
        return "\n".join(self.user_texts)

    def concrete(self, step: Say | Call | Run) -> Say | Call:
        if not isinstance(step, Run):
            return step
        name = next((name for name in _SHELL_TOOLS if name in self.tools), "Bash")
        described = {} if name == "exec_command" else {"description": "Run a command"}
        return Call(name, {_SHELL_TOOLS[name]: step.command, **described})
