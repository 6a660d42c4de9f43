"""milk, typed into through tmux and read from its session file."""

import json
import re
import time

from evaluation.agents import usage
from evaluation.agents.cli import Cli, has_reply, silence
from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.deadline import Deadline
from evaluation.agents.enclosure import Enclosure
from evaluation.agents.events import Event, last
from evaluation.agents.failures import AgentFailure, classify
from evaluation.agents.programs import locate
from evaluation.agents.records import AgentError, ErrorKind, Tokens, ToolCall, Turn, Usage
from evaluation.agents.tmux import Terminal, typeable

_READY = "\N{HEAVY RIGHT-POINTING ANGLE QUOTATION MARK ORNAMENT}"
_COMMAND = re.compile(r"[/!]")
_AT_REST = ("ROUTING", "ESCALATION_WAITING")
_SETTLE_SECONDS = 2  # ROUTING is also saved for a moment in the middle of an escalation


class Milk(Cli):
    title = "milk (in tmux)"
    program = "milk"
    install_hint = "Build it from its source, and put it on PATH or at ~/.local/bin/milk."
    provider_variables = (
        *("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "CLAUDE_CODE_OAUTH_TOKEN"),
        *("OPENAI_API_KEY", "OPENAI_BASE_URL"),
    )
    login_files = (".milk/config.json", ".claude/.credentials.json")  # it can escalate to Claude Code
    preset = AgentConfiguration(name="milk", adapter="milk-tui", login_files=(".milk/config.json",))

    def __init__(self, configuration: AgentConfiguration, enclosure: Enclosure) -> None:
        super().__init__(configuration, enclosure)
        self._terminal = Terminal(enclosure)
        self._session = Event()
        self._changed_at = 0.0
        self._seen = 0
        self._totals = usage.RunningTotal()

    @classmethod
    def default_program(cls) -> str:
        return "~/.local/bin/milk" if not locate("milk") and locate("~/.local/bin/milk") else "milk"

    @classmethod
    def is_installed(cls) -> bool:
        return locate(cls.default_program()) is not None

    def prepare(self) -> None:
        if claude := locate("claude"):
            link = self.enclosure.home / ".local" / "bin" / "claude"
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(self.enclosure.admit(str(claude.path)).path)
            self.enclosure.environment["PATH"] += f":{self.enclosure.inside(link.parent)}"

    def start(self, deadline: Deadline) -> str:
        version, terminal = super().start(deadline), self._terminal
        agent = self.unless_given(("--agent",), *self.model_option("--agent"))
        terminal.open([self.executable, "--new", *agent, *self.given.rest], deadline)
        if (
            not deadline.wait_for(lambda: _READY in terminal.screen() or terminal.has_exited())
            or terminal.has_exited()
        ):
            error = classify(f"milk did not get ready. Its screen:\n{terminal.screen()}")
            raise AgentFailure(error.kind, error.message)
        return version

    def send(self, prompt: str, deadline: Deadline) -> Turn:
        text = typeable(prompt, _COMMAND)
        self._terminal.paste(text)
        self._terminal.await_echo(text, deadline)
        self._terminal.press("Enter")
        ended = deadline.wait_for(lambda: self._has_ended() or self._terminal.has_exited())
        history = self._session["history"].items
        added, self._seen = history[self._seen :], len(history)
        replies = [entry for entry in added if entry["role"].text == "assistant"]
        calls = [call for reply in replies for call in reply["tool_calls"].items]
        turn = Turn(
            prompt=prompt,
            response=last([reply["content"] for reply in replies if reply["content"]]).text,
            tool_calls=tuple(map(_tool_call, calls)),
            usage=self._usage(),
            timed_out=not ended,
            raw=json.dumps([entry.value for entry in added], ensure_ascii=False),
        )
        return turn.model_copy(update={"error": self._error(turn, deadline)})

    def stop(self) -> None:
        self._terminal.close()

    def _has_ended(self) -> bool:
        self._refresh()
        history = self._session["history"].items
        return (
            len(history) > self._seen
            and history[-1]["role"].text == "assistant"
            and self._session["state"].text in _AT_REST
            and time.monotonic() - self._changed_at >= _SETTLE_SECONDS
        )

    def _refresh(self) -> None:
        enclosure, folder = self.enclosure, self.enclosure.home / ".milk" / "sessions"
        sessions = Event.parse(enclosure.read(folder / "index.json"))[enclosure.inside(enclosure.workspace)]
        newest = last(sessions.items[:1])["id"].text.replace("/", "")
        session = Event.parse(enclosure.read(folder / f"{newest}.json"))
        if session.value != self._session.value:
            self._changed_at = time.monotonic()
            self._session = session or self._session  # it is rewritten in place, and may be half written

    def _usage(self) -> Usage:
        totals: dict[str, Tokens] = {}
        for entry in self._session["tokens"].entries.values():
            totals[entry["model"].text] = totals.get(entry["model"].text, Tokens()) + Tokens(
                input=entry["prompt"].count,
                cache_write=entry["cache_creation"].count,
                cache_read=entry["cache_read"].count,
                output=entry["completion"].count,
            )
        return Usage(models=self._totals.advance(totals) or None)

    def _error(self, turn: Turn, deadline: Deadline) -> AgentError | None:
        if self._terminal.has_exited():
            return classify(f"milk exited in the middle of a turn.\n{self._terminal.screen()}")
        if turn.timed_out and not has_reply(turn):
            # Its session file records no errors, so the screen is all there is.
            words = f"{silence(deadline).message} milk's screen:\n{self._terminal.screen()}"
            return classify(words, otherwise=ErrorKind.CONNECTION)
        return None


def _tool_call(call: Event) -> ToolCall:
    arguments = call["arguments"].mapping or Event.parse(call["arguments"].text).mapping
    return ToolCall(id=call["id"].text, name=call["name"].text, arguments=arguments)
