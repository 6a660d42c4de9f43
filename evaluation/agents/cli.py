"""What the adapters of known CLIs share: finding the program, its version, and how a turn can end."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.deadline import Deadline
from evaluation.agents.enclosure import Enclosure, Outcome
from evaluation.agents.events import Event, parse_lines
from evaluation.agents.failures import AgentFailure, classify
from evaluation.agents.options import split_options
from evaluation.agents.protocol import PROGRAM, Adapter
from evaluation.agents.records import AgentError, ErrorKind, Turn

_VERSION = re.compile(r"\d+\.\d+[\w.+-]*\w")
_versions: dict[tuple[Path, int], str] = {}  # asking takes up to two seconds


class Cli(Adapter):
    def __init__(self, configuration: AgentConfiguration, enclosure: Enclosure) -> None:
        self.model = configuration.model
        self.enclosure = enclosure
        self.given = split_options(configuration.options, self.options)
        self.executable = ""

    def start(self, deadline: Deadline) -> str:
        path = self.enclosure.admit(self.given.value(PROGRAM, self.default_program()), self.install_hint).path
        self.executable = str(path)
        self.prepare()
        key = (path, path.stat().st_mtime_ns)
        if key not in _versions:
            outcome = self.enclosure.run([self.executable, "--version"], deadline)
            if outcome.exit_code in (None, 126, 127) or outcome.stderr.startswith("bwrap:"):
                advice = "If it needs folders outside its own, name them as readable."
                raise AgentFailure(ErrorKind.MISSING_CLI, f"{path} does not start. {advice} {outcome.stderr}")
            if not (found := _VERSION.search(outcome.stdout)):
                return ""
            _versions[key] = found[0]
        return _versions[key]

    def stop(self) -> None:
        pass

    @classmethod
    def default_program(cls) -> str:
        return cls.program

    def prepare(self) -> None:
        """Set variables and write settings. The agent has not run yet, so its home is still safe to write."""

    def unless_given(self, flags: tuple[str, ...], *arguments: str) -> list[str]:
        return [] if self.given.passes(*flags) else list(arguments)

    def model_option(self, flag: str = "--model") -> list[str]:
        return [flag, self.model] if self.model else []

    def add_settings(self, name: str, settings: Mapping[str, Any]) -> None:
        """Add to a JSON file in the home whatever it lacks. One that is not plain JSON stays as it is."""
        path = self.enclosure.home / name
        present = Event.parse(self.enclosure.read(path) or b"{}").value
        if isinstance(present, dict):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(_merged(settings, present)))


class HeadlessCli(Cli):
    """Started once a turn, with the prompt on standard input and JSON lines on standard output."""

    turns = 0

    def arguments(self) -> list[str]:
        raise NotImplementedError

    def read(self, prompt: str, events: list[Event], outcome: Outcome) -> Turn:
        """The turn, with an error where the CLI reported one, or was still retrying when it was stopped."""
        raise NotImplementedError

    def guard(self, prompt: str) -> str:
        """The prompt, in a form that the CLI will not take for one of its commands."""
        return prompt

    def send(self, prompt: str, deadline: Deadline) -> Turn:
        outcome = self.enclosure.run([self.executable, *self.arguments()], deadline, stdin=self.guard(prompt))
        self.turns += 1
        turn = self.read(prompt, parse_lines(outcome.stdout), outcome)
        error = turn.error
        if outcome.exit_code and not error:
            words = outcome.stderr.strip() or outcome.stdout
            error = classify(f"{self.title} exited with code {outcome.exit_code}. {words}")
        elif not error and not has_reply(turn):
            # Exit 0 does not prove that the model was reached.
            silent = f"{self.title} ended without a reply from the model. {outcome.stderr}"
            error = silence(deadline) if outcome.exit_code is None else classify(silent)
        update = {"error": error, "timed_out": outcome.exit_code is None, "raw": turn.raw or outcome.stdout}
        return turn.model_copy(update=update)


def has_reply(turn: Turn) -> bool:
    return bool(turn.response or turn.tool_calls or turn.usage.models)


def silence(deadline: Deadline) -> AgentError:
    """Time that ran out before the model's first word says nothing about the agent."""
    return AgentError(kind=ErrorKind.CONNECTION, message=f"The model sent nothing in {deadline.seconds:g} s.")


def provider_error(message: str, status: object = None) -> AgentError:
    return classify(message or "The provider failed.", status=status, otherwise=ErrorKind.PROVIDER)


def _merged(lower: Any, upper: Any) -> Any:
    if isinstance(lower, Mapping) and isinstance(upper, dict):
        return {**lower, **{key: _merged(lower.get(key), value) for key, value in upper.items()}}
    return [*upper, *lower] if isinstance(lower, list) and isinstance(upper, list) else upper
