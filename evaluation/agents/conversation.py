"""The agent stage: from a workspace and prompts to turns and the files that are left."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

from evaluation.agents import furnishing
from evaluation.agents.changes import changes_between
from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.cooldown import note_activity
from evaluation.agents.deadline import Deadline
from evaluation.agents.enclosure import Enclosure
from evaluation.agents.excerpts import shorten
from evaluation.agents.failures import AgentFailure
from evaluation.agents.leavings import read_workspace
from evaluation.agents.options import split_options
from evaluation.agents.placeholders import fill, of_folder
from evaluation.agents.prices import cost_if_known, own_prices
from evaluation.agents.prompts import with_instructions
from evaluation.agents.protocol import MODEL, PASS_ENV, READABLE, Adapter
from evaluation.agents.records import AgentError, Conversation, ErrorKind, Turn
from evaluation.agents.registry import adapter_class
from evaluation.agents.secrets import Redactor
from evaluation.agents.validation import validate
from evaluation.errors import InputError
from evaluation.limits import MB
from evaluation.suite.files import Files, is_junk, overlay

_START_SECONDS = 120


def converse(
    configuration: AgentConfiguration,
    files: Files,
    prompts: Sequence[str],
    *,
    seconds_per_turn: float,
    placeholders: Mapping[str, str] = MappingProxyType({}),
    hidden: Iterable[Path] = (),
    should_stop: Callable[[], bool] = lambda: False,
    on_turn: Callable[[Turn], object] | None = None,
) -> Conversation:
    """Play `prompts` in one conversation, which ends early at an error, a time-out or a cancel.

    Errors come back as values. `should_stop` and `on_turn` are called in the caller's thread.
    {task_dir} and {task_md} are filled in here, since only the sandbox knows them.
    """
    try:
        validate(configuration)
        own_prices()  # a mistake in prices.yaml should show before money is spent
        enclosure = Enclosure(hidden)
    except InputError as error:
        return Conversation(error=AgentError(kind=ErrorKind.CONFIGURATION, message=str(error)))

    def note_and_ask() -> bool:
        # Asked throughout a turn, so that a long turn, or one whose process is killed, also counts.
        note_activity(configuration)
        return should_stop()

    with enclosure:
        values = {**placeholders, **of_folder(Path(enclosure.inside(enclosure.workspace)))}
        session = _Session(_settled(configuration, values), files, enclosure, note_and_ask)
        session.play(prompts, seconds_per_turn, on_turn or (lambda _: None))
        note_activity(configuration)
        return session.result()


def _settled(configuration: AgentConfiguration, values: Mapping[str, str]) -> AgentConfiguration:
    """With its placeholders filled, and the options that stand for a field moved there."""
    options = split_options(configuration.options, adapter_class(configuration.adapter).options)
    update = {
        "options": tuple(fill(configuration.options, values)),
        "instructions": fill([configuration.instructions], values)[0],
        "model": options.value(MODEL, configuration.model),
        "variables": (*configuration.variables, *options.values(PASS_ENV)),
        "readable_folders": (*configuration.readable_folders, *options.values(READABLE)),
    }
    return configuration.model_copy(update=update)


class _Session:
    def __init__(
        self, configuration: AgentConfiguration, files: Files, enclosure: Enclosure, stop: Callable[[], bool]
    ) -> None:
        self.configuration, self.files, self.enclosure, self.should_stop = (
            configuration,
            files,
            enclosure,
            stop,
        )
        self.extras = furnishing.encoded(configuration.workspace_files)
        self.given = overlay(files, self.extras)
        self.left: Files = _without_junk(self.given)
        self.redactor = Redactor()
        self.turns: list[Turn] = []
        self.lacking: list[str] = []
        self.version = self.refusal = ""
        self.cancelled = False
        self.error: AgentError | None = None

    def play(self, prompts: Sequence[str], seconds: float, on_turn: Callable[[Turn], object]) -> None:
        adapter = adapter_class(self.configuration.adapter)(self.configuration, self.enclosure)
        try:
            if not self._start(adapter):
                return
            for number, prompt in enumerate(prompts):
                if number == 0:
                    prompt = with_instructions(prompt, self.configuration.instructions)
                deadline = Deadline(seconds, self.should_stop)
                if deadline.reached() and deadline.cancelled:
                    self.cancelled = True
                    return
                turn = self._turn(adapter, prompt, deadline)
                on_turn(turn)
                if turn.error or turn.timed_out or self.cancelled or self.refusal:
                    return
        finally:
            adapter.stop()

    def result(self) -> Conversation:
        self.redactor.add(furnishing.secrets_of(self.configuration, self.enclosure))
        untouched = {name for name, content in self.extras.items() if self.left.get(name) == content}
        covered = {name: content for name, content in self.files.items() if name in untouched}
        files = {name: content for name, content in self.left.items() if name not in untouched} | covered
        conversation = Conversation(
            turns=tuple(self.turns),
            files={} if self.refusal else files,
            refusal=self.refusal,
            harness_version=self.version,
            log=self.enclosure.log,
            sandboxed=self.enclosure.sandboxed,
            cancelled=self.cancelled,
            error=self.error,
        )
        return self.redactor.clean(conversation)

    def _start(self, adapter: Adapter) -> bool:
        deadline = Deadline(_START_SECONDS, self.should_stop)
        try:
            furnishing.lay_out_workspace(self.given, self.enclosure)
            self.lacking = furnishing.furnish_home(self.configuration, self.enclosure)
            self.version = adapter.start(deadline)
        except (AgentFailure, OSError) as failure:
            self.error = None if deadline.cancelled else self._explained(_error_of(failure))
        self.cancelled = deadline.cancelled
        return not self.error and not self.cancelled

    def _turn(self, adapter: Adapter, prompt: str, deadline: Deadline) -> Turn:
        try:
            turn = adapter.send(prompt, deadline)
        except (AgentFailure, OSError) as failure:
            turn = Turn(prompt=prompt, error=_error_of(failure))
        seconds = deadline.elapsed
        self.cancelled = deadline.cancelled
        self.error = None if self.cancelled or not turn.error else self._explained(turn.error)
        self.redactor.add(furnishing.secrets_of(self.configuration, self.enclosure))
        before = self.left
        try:
            self.left = read_workspace(self.enclosure.workspace, self.given, self.enclosure.limits)
        except InputError as refusal:
            self.refusal = str(refusal)
        update = {
            "changes": changes_between(self.redactor.clean(before), self.redactor.clean(self.left)),
            "cost": cost_if_known(turn.usage),
            "seconds": seconds,
            "timed_out": turn.timed_out and not self.cancelled and not self.error,
            "error": self.error,
            "raw": shorten(turn.raw, self.enclosure.limits.agent_log_mb * MB),
        }
        self.turns.append(self.redactor.clean(turn.model_copy(update=update)))
        return self.turns[-1]

    def _explained(self, error: AgentError) -> AgentError:
        if error.kind not in (ErrorKind.AUTHENTICATION, ErrorKind.CONFIGURATION) or not self.lacking:
            return error
        message = (
            f"{error.message}\nThe configuration names what this machine lacks: {', '.join(self.lacking)}."
        )
        return AgentError(kind=error.kind, message=message)


def _error_of(failure: AgentFailure | OSError) -> AgentError:
    if isinstance(failure, AgentFailure):
        return failure.error
    return AgentError(kind=ErrorKind.CRASH, message=f"The agent could not be run: {failure}")


def _without_junk(files: Files) -> dict[str, bytes]:
    return {name: content for name, content in files.items() if not any(map(is_junk, name.split("/")))}
