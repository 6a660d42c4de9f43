"""The agent stage of a scenario."""

from collections.abc import Callable, Iterable
from pathlib import Path

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.conversation import converse
from evaluation.agents.records import Conversation, Turn
from evaluation.limits import Limits
from evaluation.suite.scenario import Scenario


def play(
    scenario: Scenario,
    configuration: AgentConfiguration,
    *,
    hidden: Iterable[Path] = (),
    on_turn: Callable[[Turn], object] | None = None,
) -> Conversation:
    """Starts at once: ask `cooldown.claim_start` first. Errors come back in the conversation."""
    return converse(
        configuration,
        scenario.workspace,
        scenario.prompts,
        seconds_per_turn=Limits.from_environment().agent_turn_seconds,
        placeholders=placeholders_of(scenario),
        hidden=hidden,
        on_turn=on_turn,
    )


def placeholders_of(scenario: Scenario) -> dict[str, str]:
    return {"task_id": scenario.name, "category": scenario.category}
