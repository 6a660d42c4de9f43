"""A configuration as the engine sees it: a model, and the harness around it."""

from pydantic import BaseModel, ConfigDict


class AgentConfiguration(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    adapter: str
    model: str = ""
    options: tuple[str, ...] = ()  # as on a command line; what the adapter does not know goes to its CLI
    instructions: str = ""  # added to the first prompt
    workspace_files: dict[str, str] = {}  # path to text, such as CLAUDE.md
    home_files: dict[str, str] = {}  # path to text, such as a skill
    variables: tuple[str, ...] = ()  # names only: the values come from the worker's environment
    login_files: tuple[str, ...] = ()  # paths in the worker's home, copied in and treated as secrets
    readable_folders: tuple[str, ...] = ()  # more of the machine to show, read-only
