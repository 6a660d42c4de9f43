"""Scenarios as items. Each item holds its whole scenario, so no worker needs the file."""

import re
from collections.abc import Iterator

from evaluation.suite.files import digest
from evaluation.suite.scenario import Scenario
from evaluation.suite.scenario_files import default_folder, load_scenarios
from runs.models import AddedScenario, Item
from runs.tracks.seam import Catalogue


def catalogue() -> Catalogue | None:
    """The suite's scenarios and those that staff added, which win where a name is in both."""
    scenarios = [
        *load_scenarios(default_folder()).scenarios,
        *(row.scenario for row in AddedScenario.objects.all()),
    ]
    by_name = {scenario.name.casefold(): scenario for scenario in scenarios}
    # One that only measures usage would leave every run of the whole track without a score.
    items = [_item_of(scenario) for scenario in by_name.values() if scenario.has_score]
    parts = {
        item.key: f"{item.category} {item.visible_digest} {item.scorer_digest}".encode() for item in items
    }
    return Catalogue(digest(parts), items) if items else None


def scenario_of(item: Item) -> Scenario:
    return Scenario.model_validate(item.definition)


def _item_of(scenario: Scenario) -> Item:
    return Item(
        key=scenario.name,
        category=scenario.category,
        title=scenario.name,
        weight=1,
        statement="\n\n".join(_statement(scenario)),
        visible_digest=scenario.visible_digest,
        scorer_digest=scenario.scoring_digest,
        definition=scenario.model_dump(mode="json"),
    )


def _statement(scenario: Scenario) -> Iterator[str]:
    """What the agent sees, and no more."""
    for number, prompt in enumerate(scenario.prompts, start=1):
        yield f"## Prompt {number}" if scenario.multi_turn else "## Prompt"
        yield "\n".join(f"> {line}" for line in prompt.splitlines())
    if scenario.files:
        yield "## Files"
    for path, text in scenario.files.items():
        fence = "`" * max([2, *map(len, re.findall("`+", path + text))]) + "`"
        yield f"{fence} {path} {fence}"
        yield f"{fence}\n{text.rstrip()}\n{fence}"
