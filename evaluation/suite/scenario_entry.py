"""From one scenario as it was typed to a Scenario, with the rules that span several fields."""

import typing

from evaluation.errors import InputError
from evaluation.suite.files import folders_of
from evaluation.suite.scenario import CacheExpect, Criterion, Difficulty, Expected, Scenario, ScenarioTurn
from evaluation.suite.scenario_format import CriterionEntry, Defaults, ScenarioEntry, TurnEntry
from evaluation.suite.yaml_input import Location, YamlDocument

_DEFAULT_CATEGORY = "general"


class EntryReader:
    def __init__(self, document: YamlDocument, at: Location, name: object, defaults: Defaults) -> None:
        self._document, self._at, self._defaults = document, at, defaults
        self._subject = f"scenario {name[:80]!r}" if isinstance(name, str) else "a scenario without a name"
        self.warnings = document.unknown_keys(ScenarioEntry, at, self._subject)

    def read(self, category: str | None) -> Scenario:
        try:
            return self._scenario(self._document.validate(ScenarioEntry, self._at, self._subject), category)
        except InputError as error:
            # A mistyped key is often the cause of what is missing.
            raise InputError(" Also: ".join([str(error), *self.warnings[:1]])) from None

    def message(self, problem: str, *field: str | int) -> str:
        return self._document.message(problem, self._at, field, self._subject)

    def _scenario(self, entry: ScenarioEntry, category: str | None) -> Scenario:
        scenario = Scenario(
            name=entry.name,
            category=entry.category or category or _DEFAULT_CATEGORY,
            difficulty=self._difficulty(entry.difficulty),
            description=entry.description.strip(),
            files=self._files(entry),
            turns=self._turns(entry) if entry.multi_turn else (self._only_turn(entry),),
            expected=Expected(**entry.expected.model_dump()),
            cache_expect=CacheExpect(**entry.cache_expect.model_dump()),
        )
        if scenario.needs_judge and not any(item.weight for turn in scenario.turns for item in turn.rubric):
            raise InputError(self.message("every weight is 0", "turns" if entry.multi_turn else "rubric"))
        if not scenario.has_score:
            self.warnings.append(self.message("has neither a rubric nor `expected`, so it gets no score"))
        if scenario.cache_expect != CacheExpect() and not scenario.multi_turn:
            self.warnings.append(self.message("needs a second turn, so it stays unknown", "cache_expect"))
        return scenario

    def _difficulty(self, word: str) -> Difficulty | None:
        if word in typing.get_args(Difficulty):
            return typing.cast(Difficulty, word)
        if word:
            self.warnings.append(self.message(f"{word[:60]!r} is not easy, medium or hard", "difficulty"))
        return None

    def _files(self, entry: ScenarioEntry) -> dict[str, str]:
        folders = {folder for file in entry.setup.files for folder in folders_of(file.path)}
        files: dict[str, str] = {}
        for index, file in enumerate(entry.setup.files):
            if file.path in files or file.path in folders:
                problem = "is listed twice" if file.path in files else "is also the folder of another file"
                raise InputError(self.message(f"{file.path!r} {problem}", "setup", "files", index, "path"))
            files[file.path] = file.content
        return files

    def _only_turn(self, entry: ScenarioEntry) -> ScenarioTurn:
        if entry.turns:
            raise InputError(self.message("needs `multi_turn: true` beside it", "turns"))
        prompt = self._document.validate(TurnEntry, self._at, self._subject).prompt
        return ScenarioTurn(prompt=prompt, rubric=self._rubric(entry.rubric))

    def _turns(self, entry: ScenarioEntry) -> tuple[ScenarioTurn, ...]:
        if not entry.turns:
            raise InputError(self.message("is missing, although `multi_turn` is true", "turns"))
        if entry.rubric:
            self.warnings.append(self.message("is ignored with `multi_turn`; move it into a turn", "rubric"))
        return tuple(
            ScenarioTurn(prompt=turn.prompt, rubric=self._rubric(turn.rubric, "turns", index))
            for index, turn in enumerate(entry.turns)
        )

    def _rubric(self, entries: tuple[CriterionEntry, ...], *turn: str | int) -> tuple[Criterion, ...]:
        criteria: dict[str, Criterion] = {}
        for index, entry in enumerate(entries):
            if entry.criterion.casefold() in criteria:
                problem = f"{entry.criterion!r} is in this rubric twice"
                raise InputError(self.message(problem, *turn, "rubric", index, "criterion"))
            criteria[entry.criterion.casefold()] = Criterion(
                name=entry.criterion,
                description=entry.description.strip(),
                weight=self._defaults.default_weight if entry.weight is None else entry.weight,
                scoring=entry.scoring or self._defaults.default_scoring,
            )
        return tuple(criteria.values())
