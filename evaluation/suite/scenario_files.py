"""Scenarios, read from a folder or from the bytes of one file."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from evaluation.errors import InputError
from evaluation.locations import BUNDLE, suite_root
from evaluation.record import Record
from evaluation.suite.files import is_junk
from evaluation.suite.scenario import Scenario
from evaluation.suite.scenario_entry import EntryReader
from evaluation.suite.scenario_format import Defaults, SeveralScenarios
from evaluation.suite.yaml_input import Location, YamlDocument, read_yaml, read_yaml_file

_SUFFIXES = (".yaml", ".yml")


class ScenarioSet(Record):
    scenarios: tuple[Scenario, ...]
    warnings: tuple[str, ...] = ()

    def select(self, *, categories: Iterable[str] = (), multi_turn: bool = False) -> tuple[Scenario, ...]:
        known = {scenario.category.casefold() for scenario in self.scenarios}
        wanted = {category.casefold() for category in categories} or known
        if unknown := sorted(wanted - known):
            raise InputError(f"There is no category {unknown[0]!r}. Choose from: {', '.join(sorted(known))}.")
        chosen = tuple(
            scenario
            for scenario in self.scenarios
            if scenario.category.casefold() in wanted and (scenario.multi_turn or not multi_turn)
        )
        if not chosen:
            raise InputError(f"No scenario in {', '.join(sorted(wanted))} has more than one turn.")
        return chosen


def default_folder() -> Path:
    """The suite's scenarios, or the bundled ones where the suite has none."""
    own = suite_root() / "scenarios"
    return own if own.is_dir() else BUNDLE / "scenarios"


def load_scenarios(path: Path) -> ScenarioSet:
    """A folder with the folders below it, or one file with the defaults that lie beside it."""
    path, collector = path.expanduser(), _Collector()
    try:
        if path.is_dir():
            collector.add_folder(path, Defaults())
        else:
            collector.add(read_yaml_file(path), collector.defaults_in(path.parent, Defaults()))
    except OSError as error:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}.") from None
    return collector.finish(str(path))


def read_scenarios(content: bytes, name: str) -> ScenarioSet:
    """One uploaded file. `name` is only for messages."""
    collector = _Collector()
    collector.add(read_yaml(content, name), Defaults())
    return collector.finish(name)


class _Collector:
    def __init__(self) -> None:
        self._scenarios: list[Scenario] = []
        self._warnings: list[str] = []
        self._places: dict[str, str] = {}

    def add_folder(self, folder: Path, inherited: Defaults) -> None:
        defaults = self.defaults_in(folder, inherited)
        for path in sorted(folder.iterdir()):
            if path.name.startswith(("_", ".")) or is_junk(path.name):
                continue
            if path.is_dir() and not path.is_symlink():
                self.add_folder(path, defaults)
            elif path.suffix.lower() in _SUFFIXES:
                self.add(read_yaml_file(path), defaults)

    def defaults_in(self, folder: Path, inherited: Defaults) -> Defaults:
        path = next(filter(Path.is_file, (folder / f"_base{suffix}" for suffix in _SUFFIXES)), None)
        if path is None or (document := read_yaml_file(path)).value is None:
            return inherited
        own = document.validate(Defaults)
        self._warnings += document.unknown_keys(Defaults)
        return inherited.model_copy(update=own.model_dump(exclude_unset=True))

    def add(self, document: YamlDocument, defaults: Defaults) -> None:
        before = len(self._scenarios)
        for at, value, category in self._entries(document):
            if not isinstance(value, dict):
                raise InputError(
                    document.message("a scenario must be keys and values, such as `name: x`", at)
                )
            reader = EntryReader(document, at, value.get("name"), defaults)
            scenario = reader.read(category)
            if first := self._places.get(scenario.name.casefold()):
                raise InputError(reader.message(f"is already the name of the scenario in {first}", "name"))
            self._places[scenario.name.casefold()] = f"{document.name}, line {document.line((*at, 'name'))}"
            self._scenarios.append(scenario)
            self._warnings += reader.warnings
        if len(self._scenarios) == before:
            self._warnings.append(document.message("holds no scenario"))

    def finish(self, source: str) -> ScenarioSet:
        if not self._scenarios:
            raise InputError(f"{source} holds no scenario. One needs a name and a prompt, in a .yaml file.")
        return ScenarioSet(scenarios=tuple(self._scenarios), warnings=tuple(self._warnings))

    def _entries(self, document: YamlDocument) -> Iterator[tuple[Location, object, str | None]]:
        value = document.value
        if isinstance(value, list):
            raise InputError(document.message("a list of scenarios goes under the key `scenarios:`"))
        if isinstance(value, dict) and "scenarios" in value:
            category = document.validate(SeveralScenarios).category
            self._warnings += document.unknown_keys(SeveralScenarios)
            for index, entry in enumerate(value["scenarios"] or ()):
                yield ("scenarios", index), entry, category
        elif isinstance(value, dict) and "scenario" in value:
            raise InputError(document.message("must be spelled `scenarios`", ("scenario",)))
        elif value is not None:
            yield (), value, None
