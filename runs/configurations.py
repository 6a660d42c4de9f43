"""The configurations that staff define: their versions, and their form as YAML."""

from collections.abc import Iterable
from itertools import count

import yaml
from django.db import transaction

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.validation import validate
from evaluation.errors import InputError
from evaluation.suite.yaml_input import read_yaml
from runs.models import Configuration, Origin
from runs.models.configurations import ConfigurationQuerySet
from runs.names import label


@transaction.atomic
def save_configuration(agent: AgentConfiguration) -> Configuration:
    """The newest version of this name is changed in place until it has a run; then an edit is the next."""
    names = {"name": label("name", agent.name, required=True), "model": label("model", agent.model)}
    agent = agent.model_copy(update=names)
    validate(agent)
    newest = _versions(agent.name).select_for_update().order_by("-version").first()
    if newest and newest.agent == agent:
        return newest
    if newest and not newest.runs.exists():
        newest.checks.all().delete()  # they tried something else
        saved = newest
    else:
        saved = Configuration(origin=Origin.LAUNCHED, version=newest.version + 1 if newest else 1)
    saved.name, saved.harness, saved.model = agent.name, agent.adapter, agent.model
    saved.definition = agent.model_dump(mode="json", exclude={"name", "adapter", "model"})
    saved.save()
    return saved


@transaction.atomic
def delete_unused(configuration: Configuration) -> None:
    if configuration.runs.exists():
        raise InputError(f"{configuration} has runs, so it stays.")
    configuration.delete()


def is_taken(name: str) -> bool:
    return _versions(name).exists()


def free_name(name: str) -> str:
    candidates = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(candidate for candidate in candidates if not is_taken(candidate))


def as_yaml(configurations: Iterable[Configuration]) -> str:
    entries = [each.agent.model_dump(mode="json", exclude_defaults=True) for each in configurations]
    return yaml.dump(entries, Dumper=_BlockDumper, sort_keys=False, allow_unicode=True)


@transaction.atomic
def import_yaml(content: bytes, file_name: str) -> list[Configuration]:
    """One configuration or a list of them. All are saved, or none."""
    document = read_yaml(content, file_name)
    if not document.value:
        raise InputError(f"{file_name} holds no configuration.")
    places = [(index,) for index in range(len(document.value))] if isinstance(document.value, list) else [()]
    saved: list[Configuration] = []
    for place in places:
        agent = document.validate(AgentConfiguration, place)
        try:
            configuration = save_configuration(agent)
            if any(configuration.name == earlier.name for earlier in saved):
                raise InputError(f"the name {configuration.name!r} is used twice.")
        except InputError as error:
            raise InputError(document.message(str(error), place)) from None
        saved.append(configuration)
    return saved


def _versions(name: str) -> ConfigurationQuerySet:
    return Configuration.objects.filter(origin=Origin.LAUNCHED, name=name)


class _BlockDumper(yaml.SafeDumper):
    """Writes instructions and files line by line, as a person would."""

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)
