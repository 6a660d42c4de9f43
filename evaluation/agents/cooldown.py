"""Letting the provider's prompt cache go cold between conversations, since it outlives them.

The time of Claude Code's last turn is the age of a file in MIHACO_HOME. Nothing here sleeps.
"""

import fcntl
import re
import time
from pathlib import Path

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.options import split_options
from evaluation.agents.protocol import CACHE_COOLDOWN
from evaluation.agents.registry import adapter_class
from evaluation.errors import InputError
from evaluation.locations import home

_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
_PART = r"([0-9]{1,6}(?:\.[0-9]+)?)\s*(ms|s|m|h)\s*"


def parse_duration(text: str) -> float:
    words = text.strip().lower()
    if words != "0" and not re.fullmatch(f"(?:{_PART})+", words):
        raise InputError(f"{CACHE_COOLDOWN.flag} takes a time such as 90s, 5m or 1h30m, not {text!r}.")
    return sum(float(number) * _SECONDS[unit] for number, unit in re.findall(_PART, words))


def cooldown_of(configuration: AgentConfiguration) -> float:
    """In seconds, and 0 where there is none."""
    options = split_options(configuration.options, adapter_class(configuration.adapter).options)
    return parse_duration(options.value(CACHE_COOLDOWN, "0"))


def seconds_left(configuration: AgentConfiguration) -> float:
    cooldown = cooldown_of(configuration)
    if not cooldown or not _stamp().exists():
        return 0.0
    age = time.time() - _stamp().stat().st_mtime
    if age < -1:  # the clock was set back
        _stamp().touch()
    return max(0.0, cooldown - max(age, 0))


def claim_start(configuration: AgentConfiguration) -> float:
    """The seconds left. At 0 the caller may start, and whoever else was waiting waits again."""
    if not cooldown_of(configuration):
        return 0.0
    home().mkdir(parents=True, exist_ok=True)
    with _stamp().with_suffix(".lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        left = seconds_left(configuration)
        if not left:
            note_activity(configuration)
        return left


def note_activity(configuration: AgentConfiguration) -> None:
    """Also without a cooldown of its own: the next configuration may have one."""
    if adapter_class(configuration.adapter).uses_claude_cache:
        home().mkdir(parents=True, exist_ok=True)
        _stamp().touch()


def _stamp() -> Path:
    return home() / "last-claude-turn"
