"""Claude Code in print mode, read from its stream of JSON."""

from evaluation.agents import usage
from evaluation.agents.adapters import claude
from evaluation.agents.cli import HeadlessCli, provider_error
from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.deadline import Deadline
from evaluation.agents.enclosure import Enclosure, Outcome
from evaluation.agents.events import Event, last, of_type
from evaluation.agents.records import AgentError, Turn, Usage

# Limits that the configuration itself has set. As at a time-out, the agent is graded on what it left.
_OWN_LIMITS = ("error_max_turns", "error_max_budget_usd")


class ClaudeHeadless(claude.Claude, HeadlessCli):
    title = "Claude Code (headless)"
    preset = AgentConfiguration(
        name="Claude Code, headless",
        adapter="claude-headless",
        model="sonnet",
        variables=claude.PRESET_VARIABLES,
    )

    def __init__(self, configuration: AgentConfiguration, enclosure: Enclosure) -> None:
        super().__init__(configuration, enclosure)
        self._totals = usage.RunningTotal()
        self._at_own_limit = False

    def arguments(self) -> list[str]:
        return [
            "-p",
            "--output-format",
            "stream-json",
            "--verbose",
            *self.session_arguments(resume=self.turns > 0),
        ]

    def guard(self, prompt: str) -> str:
        return f" {prompt}" if prompt.startswith("/") else prompt

    def send(self, prompt: str, deadline: Deadline) -> Turn:
        turn = super().send(prompt, deadline)
        return turn.model_copy(update={"error": None}) if self._at_own_limit else turn

    def read(self, prompt: str, events: list[Event], outcome: Outcome) -> Turn:
        result = last(of_type(events, "result"))  # a sub-agent in the background gives a second one
        self._at_own_limit = result["subtype"].text in _OWN_LIMITS
        denied = {entry["tool_use_id"].text for entry in result["permission_denials"].items}
        calls = tuple(
            call.model_copy(update={"denied": True}) if call.id in denied else call
            for call in claude.tool_calls(events)
        )
        return Turn(
            prompt=prompt,
            response=claude.response(events),
            tool_calls=calls,
            usage=self._usage(result),
            error=_error(result, events) or claude.denial(calls),
        )

    def _usage(self, result: Event) -> Usage:
        # The stream's own messages carry a placeholder for the output count.
        requests = self.requests(self.transcript.new_events())
        if not result:
            return usage.from_requests(requests) if requests else Usage()
        return Usage(
            models=self._totals.advance(claude.totals(result["modelUsage"])),
            requests=tuple(requests) or None,
            reported_cost_usd=self.cost_since_last(result["total_cost_usd"], result["modelUsage"]),
        )


def _error(result: Event, events: list[Event]) -> AgentError | None:
    if result["is_error"]:
        words = result["result"].text or " ".join(error.text for error in result["errors"].items)
        return provider_error(words, result["api_error_status"].value)
    latest = last(
        [event for event in events if event.type == "assistant" or event["subtype"].text == "api_retry"]
    )
    if result or latest.type != "system":
        return None
    cause = f"status {latest['error_status'].count}" if latest["error_status"] else "a connection error"
    return provider_error(f"Claude Code was still retrying after {cause} when its time ran out.")
