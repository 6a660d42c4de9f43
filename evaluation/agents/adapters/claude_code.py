"""Claude Code as a person uses it: typed into through tmux, and read from its own transcript."""

import re

from evaluation.agents import usage
from evaluation.agents.adapters import claude
from evaluation.agents.cli import has_reply, provider_error, silence
from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.deadline import Deadline
from evaluation.agents.enclosure import Enclosure
from evaluation.agents.events import Event, as_lines, last, of_type
from evaluation.agents.failures import AgentFailure, classify
from evaluation.agents.prices import cost_if_known
from evaluation.agents.records import AgentError, ErrorKind, Turn, Usage
from evaluation.agents.secrets import KEY_ENDING
from evaluation.agents.tmux import Terminal, typeable

_READY = re.compile(r"shift\+tab to cycle|\? for shortcuts")
_DIALOG = re.compile(r"enter to confirm|esc to cancel|press enter to continue", re.IGNORECASE)
_COMMAND = re.compile(r"/[\w:?-]*(\s|$)|(exit|quit|:w?q!?)$")
_RETRY = re.compile(r"^\S (.*) · retrying.* · attempt \d+/\d+", re.MULTILINE | re.IGNORECASE)
_STOP_TASKS = re.compile(r"\N{HEAVY RIGHT-POINTING ANGLE QUOTATION MARK ORNAMENT}\s1\. Exit and stop tasks")
_RESEND_SECONDS = 5
_EXIT_SECONDS = 20


class ClaudeCode(claude.Claude):
    title = "Claude Code (in tmux)"
    preset = AgentConfiguration(
        name="Claude Code", adapter="claude-code", model="sonnet", variables=claude.PRESET_VARIABLES
    )

    def __init__(self, configuration: AgentConfiguration, enclosure: Enclosure) -> None:
        super().__init__(configuration, enclosure)
        self._terminal = Terminal(enclosure)
        self._records: list[Event] = []  # of the turn being played
        self._asks_for_cost: bool | None = None

    def prepare(self) -> None:
        super().prepare()
        key = self.enclosure.environment.get("ANTHROPIC_API_KEY")
        answers = {
            "hasCompletedOnboarding": True,
            "customApiKeyResponses": {"approved": [key.strip()[-KEY_ENDING:]] if key else []},
            "projects": {self.enclosure.inside(self.enclosure.workspace): {"hasTrustDialogAccepted": True}},
        }
        self.add_settings(".claude.json", answers)
        self.add_settings(".claude/settings.json", {"emojiCompletionEnabled": False})

    def start(self, deadline: Deadline) -> str:
        version = super().start(deadline)
        self._open(deadline, resume=False)
        return version

    def send(self, prompt: str, deadline: Deadline) -> Turn:
        if not self._terminal.is_open:
            self._open(deadline, resume=True)
        self._records = []
        self._submit(prompt, deadline)
        ended = deadline.wait_for(
            lambda: self._has_ended() or self._question() or self._terminal.has_exited()
        )
        requests = self.requests(self._refresh())
        turn = Turn(
            prompt=prompt,
            response=claude.response(self._records),
            tool_calls=claude.tool_calls(self._records),
            usage=usage.from_requests(requests) if requests else Usage(),
            timed_out=not ended,
            raw=as_lines(of_type(self._records, "user", "assistant", "system")),
        )
        if error := self._error(turn, deadline):
            self.enclosure.note(self._terminal.screen())
            return turn.model_copy(update={"error": error})
        return turn.model_copy(update={"usage": self._priced(turn.usage)}) if ended else turn

    def stop(self) -> None:
        self._terminal.close()

    def _open(self, deadline: Deadline, *, resume: bool) -> None:
        terminal = self._terminal
        # These end in a question, whatever the mode. Headless, the CLI does not offer them either.
        unanswerable = ("--disallowedTools", "AskUserQuestion,EnterPlanMode,ExitPlanMode")
        terminal.open([self.executable, *unanswerable, *self.session_arguments(resume=resume)], deadline)

        def settled() -> object:
            screen = terminal.screen()
            return _READY.search(screen) or (not resume and _DIALOG.search(screen)) or terminal.has_exited()

        deadline.wait_for(settled)
        if not _READY.search(screen := terminal.screen()):
            # A dialog preselects No, so none is answered blindly.
            otherwise = ErrorKind.CONFIGURATION if _DIALOG.search(screen) else ErrorKind.CRASH
            error = classify(f"Claude Code did not get ready. Its screen:\n{screen}", otherwise=otherwise)
            raise AgentFailure(error.kind, error.message)

    def _submit(self, prompt: str, deadline: Deadline) -> None:
        text = typeable(prompt, _COMMAND)
        # A space before "!" keeps it from the shell. One at the end closes a menu of completions, keeps a
        # backslash from continuing the line, and is dropped.
        self._terminal.type(f" {text} " if text.startswith("!") else f"{text} ", newline="C-j")
        self._terminal.await_echo(text, deadline)

        def taken() -> object:
            return of_type(self._refresh(), "user") or self._question() or self._terminal.has_exited()

        while not taken() and not deadline.reached():
            self._terminal.press("Enter")
            Deadline(_RESEND_SECONDS, deadline.reached).wait_for(taken)

    def _refresh(self) -> list[Event]:
        self._records += self.transcript.new_events()
        return self._records

    def _has_ended(self) -> bool:
        records = self._refresh()
        # The closing record of the turn before may be written late.
        first = next((index for index, record in enumerate(records) if record.type == "user"), len(records))
        return any(
            record["isApiErrorMessage"]
            or (record["subtype"].text == "turn_duration" and not record["pendingBackgroundAgentCount"])
            for record in records[first:]
        )

    def _question(self) -> str:
        """What the CLI waits for a person to answer. Not read from the screen, where the model writes too."""
        for path in self.enclosure.home.glob(".claude/sessions/*.json"):
            state = Event.parse(self.enclosure.read(path))
            if state["sessionId"].text == self.session and state["status"].text == "waiting":
                return state["waitingFor"].text or "question"
        return ""

    def _error(self, turn: Turn, deadline: Deadline) -> AgentError | None:
        if failure := last([record for record in self._records if record["isApiErrorMessage"]]):
            return provider_error(
                claude.text_of(failure["message"]["content"]), failure["apiErrorStatus"].value
            )
        if self._has_ended():
            return claude.denial(turn.tool_calls)
        if question := self._question():
            message = (
                f"Claude Code stopped at a {question}. Allow the tool with --allowedTools in the options."
            )
            return AgentError(kind=ErrorKind.DENIED_TOOL, message=message)
        if self._terminal.has_exited():
            return classify(f"Claude Code exited in the middle of a turn.\n{self._terminal.screen()}")
        if retry := _RETRY.search(self._terminal.screen()):  # the transcript does not show these
            return provider_error(f"Claude Code was still retrying when its time ran out: {retry[1]}")
        return None if has_reply(turn) else silence(deadline)

    def _priced(self, counted: Usage) -> Usage:
        """The CLI knows the price of models that our lists lack, but writes it only when it exits."""
        if self._asks_for_cost is None:
            self._asks_for_cost = cost_if_known(counted) is None
        if not self._asks_for_cost:
            return counted
        self._exit()
        state = last(of_type(self._refresh(), "cost-state"))
        total = Event() if state["hasUnknownModelCost"] else state["totalCostUSD"]
        return counted.model_copy(
            update={"reported_cost_usd": self.cost_since_last(total, state["modelUsage"])}
        )

    def _exit(self) -> None:
        terminal, deadline = self._terminal, Deadline(_EXIT_SECONDS)
        terminal.paste("/exit ")
        terminal.await_echo("/exit", deadline)
        terminal.press("Enter")
        deadline.wait_for(lambda: terminal.has_exited() or _STOP_TASKS.search(terminal.screen()))
        while not terminal.has_exited() and not deadline.reached():
            if _STOP_TASKS.search(terminal.screen()):
                terminal.press("Enter")
            Deadline(1).wait_for(terminal.has_exited)
        terminal.close()
