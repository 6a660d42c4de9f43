"""What an adapter is: three methods that drive a CLI, and a few facts that need no start."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.deadline import Deadline
from evaluation.agents.enclosure import Enclosure
from evaluation.agents.programs import locate
from evaluation.agents.records import Turn


@dataclass(frozen=True)
class Option:
    """An option that MiHaCo reads itself. It takes one value, and never reaches the CLI."""

    flag: str
    value: str  # a word for the value, such as NAME
    help: str


LABEL = Option("--label", "NAME", "names the agent in reports")
PASS_ENV = Option("--pass-env", "NAME", "carries one more environment variable into the sandbox")
READABLE = Option("--readable", "PATH", "shows one more folder or file, read-only")
MODEL = Option("--model", "NAME", "the model, as the CLI names it")
PROGRAM = Option("--program", "PATH", "the CLI to start, in place of the one on PATH")
CACHE_COOLDOWN = Option(
    "--cache-cooldown", "TIME", "starts a scenario only this long (such as 5m) after Claude Code's last turn"
)
CLI_OPTIONS = (LABEL, MODEL, PROGRAM, PASS_ENV, READABLE)


class Adapter(Protocol):
    """One conversation with one agent. Subclass it to inherit the defaults."""

    title: ClassVar[str]
    preset: ClassVar[AgentConfiguration]
    program: ClassVar[str] = ""  # the CLI's name on PATH
    install_hint: ClassVar[str] = ""
    options: ClassVar[tuple[Option, ...]] = CLI_OPTIONS
    provider_variables: ClassVar[tuple[str, ...]] = ()
    login_files: ClassVar[tuple[str, ...]] = ()  # with its settings, by path in the home folder
    uses_claude_cache: ClassVar[bool] = False

    def __init__(self, configuration: AgentConfiguration, enclosure: Enclosure) -> None: ...

    @classmethod
    def is_installed(cls) -> bool:
        return locate(cls.program) is not None

    def start(self, deadline: Deadline) -> str:
        """Get ready for the first turn, and return the CLI's version. Raises AgentFailure."""

    def send(self, prompt: str, deadline: Deadline) -> Turn:
        """Play one turn. The caller fills in its changes, cost and duration."""

    def stop(self) -> None:
        """End whatever still runs. Called also after a failed start."""
