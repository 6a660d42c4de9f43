"""The agents of `mihaco eval`: which there are, and the configurations that --agents names."""

from collections import Counter
from collections.abc import Iterator, Sequence

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.cooldown import parse_duration
from evaluation.agents.options import split_options
from evaluation.agents.protocol import CACHE_COOLDOWN, LABEL, PROGRAM
from evaluation.agents.registry import adapter_class, adapter_names
from evaluation.agents.terminal import NETWORK_VARIABLES, terminal_configuration
from evaluation.commands.eval_brackets import parse_agents
from evaluation.errors import InputError


def list_adapters() -> Iterator[str]:
    for name in adapter_names():
        adapter = adapter_class(name)
        state = "installed" if adapter.is_installed() else f"not installed. {adapter.install_hint}".strip()
        yield f"{name} ({adapter.title}): {state}"
        yield from (f"  {f'{option.flag} {option.value}':<23} {option.help}" for option in adapter.options)
        if adapter.provider_variables:
            yield f"  Carries these variables in: {', '.join(adapter.provider_variables)}"
        if adapter.login_files:
            yield f"  Carries these files in: {', '.join(f'~/{file}' for file in adapter.login_files)}"
        yield ""
    yield f"Every adapter also carries in: {', '.join(NETWORK_VARIABLES)}"
    yield 'Other options go to the CLI: --agents "claude-code[--model,sonnet],command[./my-agent]"'


def configurations_for(lists: Sequence[str] | None, cooldown: str | None) -> tuple[AgentConfiguration, ...]:
    agents = [agent for text in lists for agent in parse_agents(text)] if lists else _installed()
    if cooldown is not None:
        parse_duration(cooldown)
    configurations = [_configuration(name, options, cooldown) for name, options in agents]
    labels = [split_options(options, [LABEL]).value(LABEL) for _, options in agents]
    return _told_apart(configurations, labels)


def _installed() -> list[tuple[str, list[str]]]:
    adapters = {name: adapter_class(name) for name in adapter_names()}
    names = [name for name, adapter in adapters.items() if adapter.program and adapter.is_installed()]
    if not names:
        raise InputError("No agent CLI is installed. Name your own with --agents, or see: mihaco eval --list")
    return [(name, []) for name in names]


def _configuration(name: str, options: list[str], cooldown: str | None) -> AgentConfiguration:
    adapter = adapter_class(name)
    if cooldown and CACHE_COOLDOWN in adapter.options:
        options = [CACHE_COOLDOWN.flag, cooldown, *options]  # the last one counts
    configuration = terminal_configuration(name, options)
    if not adapter.is_installed() and not split_options(options, adapter.options).value(PROGRAM):
        raise InputError(f"{name} is not installed. {adapter.install_hint}".strip())
    return configuration


def _told_apart(
    configurations: list[AgentConfiguration], labels: list[str]
) -> tuple[AgentConfiguration, ...]:
    """Unlabelled twins are named after their models, or failing that are numbered."""
    for label, count in Counter(filter(None, labels)).items():
        if count > 1:
            raise InputError(f"--agents: {count} agents have the label {label!r}. Give each its own.")
    uses, taken = Counter(configuration.name for configuration in configurations), set(labels)
    named = []
    for configuration, label in zip(configurations, labels, strict=True):
        twin = not label and uses[configuration.name] > 1 and configuration.model
        name = stem = f"{configuration.name} {configuration.model}" if twin else configuration.name
        number = 1
        while not label and name in taken:
            number += 1
            name = f"{stem} #{number}"
        taken.add(name)
        named.append(configuration.model_copy(update={"name": name}))
    return tuple(named)
