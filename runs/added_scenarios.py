"""Staff adding their own scenarios, and taking them away. Either makes a new revision of the track."""

from django.db import transaction

from evaluation.errors import InputError
from evaluation.suite.scenario import Scenario
from evaluation.suite.scenario_files import ScenarioSet, read_scenarios
from runs.models import AddedScenario, Item
from runs.models.fields import storable
from runs.revisions import sync_track
from runs.tracks.scenarios import Scenarios


@transaction.atomic
def add_scenarios(content: bytes, file_name: str) -> ScenarioSet:
    """All of the file's, or none. One with the name of an existing scenario takes its place."""
    found = read_scenarios(content, file_name)
    for scenario in found.scenarios:
        _check(scenario, file_name)
        AddedScenario.objects.filter(name__iexact=scenario.name).delete()
        AddedScenario.objects.create(name=scenario.name, definition=scenario.model_dump(mode="json"))
    sync_track(Scenarios())
    return found


@transaction.atomic
def remove_scenario(id: int) -> None:
    AddedScenario.objects.filter(pk=id).delete()
    sync_track(Scenarios())


def _check(scenario: Scenario, file_name: str) -> None:
    subject = f"{file_name}: the scenario {scenario.name!r}"
    if not scenario.has_score:
        raise InputError(f"{subject} needs a rubric or `expected`, since the board ranks by score.")
    if len(scenario.category) > (longest := Item._meta.get_field("category").max_length or 0):
        raise InputError(f"{subject} has a category of more than {longest} characters.")
    if storable(scenario.model_dump(mode="json")) != scenario.model_dump(mode="json"):
        raise InputError(f"{subject} holds a NUL character, which cannot be stored.")
