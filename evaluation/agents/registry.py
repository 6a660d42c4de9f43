"""Adapters by name. Another package adds one with an entry point in the group `mihaco.adapters`."""

import functools
import pkgutil
from importlib.metadata import entry_points

from evaluation.agents.protocol import Adapter
from evaluation.errors import InputError

GROUP = "mihaco.adapters"

_BUILT_IN = {
    "claude-code": "evaluation.agents.adapters.claude_code:ClaudeCode",
    "claude-headless": "evaluation.agents.adapters.claude_headless:ClaudeHeadless",
    "codex": "evaluation.agents.adapters.codex:Codex",
    "gemini": "evaluation.agents.adapters.gemini:Gemini",
    "opencode": "evaluation.agents.adapters.opencode:Opencode",
    "copilot": "evaluation.agents.adapters.copilot:Copilot",
    "milk-tui": "evaluation.agents.adapters.milk:Milk",
    "command": "evaluation.agents.adapters.command:Command",
}


def adapter_names() -> tuple[str, ...]:
    return tuple(_adapters())


def adapter_class(name: str) -> type[Adapter]:
    if name not in _adapters():
        raise InputError(f"There is no adapter {name!r}. Choose from: {', '.join(adapter_names())}.")
    try:
        return pkgutil.resolve_name(_adapters()[name])
    except (ImportError, AttributeError) as error:
        raise InputError(f"The adapter {name} cannot be loaded: {error}") from None


@functools.cache
def _adapters() -> dict[str, str]:
    added = {point.name: point.value for point in entry_points(group=GROUP) if point.name not in _BUILT_IN}
    return _BUILT_IN | dict(sorted(added.items()))
