"""results.json of the scenarios track: what happened, from which every figure can be worked out again."""

from pathlib import Path
from typing import Literal, Self

from pydantic import AwareDatetime, Field, ValidationError, model_validator

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.records import Conversation
from evaluation.errors import InputError
from evaluation.json_files import write_json
from evaluation.judging.judgements import Judgement
from evaluation.judging.judges import Judge
from evaluation.record import Record
from evaluation.suite.scenario import Scenario

FILE_NAME = "results.json"


class Trial(Record):
    scenario: str
    agent: str  # a configuration's name
    repetition: int = Field(ge=1)
    finished_at: AwareDatetime
    conversation: Conversation
    failed_attempts: tuple[Conversation, ...] = ()  # they ended in an error, and were paid for too
    judgements: tuple[Judgement, ...] = ()  # oldest first

    def judgement_by(self, judge: Judge | None, scenario: Scenario) -> Judgement | None:
        """The newest about the present rubric. One that failed does not displace one that is complete."""
        own = [
            judgement
            for judgement in reversed(self.judgements)
            if judge and judgement.judge.identity == judge.identity
            if judgement.rubric_digest == scenario.rubric_digest
        ]
        return next((judgement for judgement in own if judgement.complete), own[0] if own else None)

    def with_judgement(self, judgement: Judgement, *, replacing: Judgement | None = None) -> Self:
        kept = (earlier for earlier in self.judgements if earlier is not replacing)
        return self.model_copy(update={"judgements": (*kept, judgement)})


class Results(Record):
    format_version: Literal[1] = 1
    track: Literal["scenarios"] = "scenarios"
    started_at: AwareDatetime
    repetitions: int = Field(1, ge=1)
    judge: Judge | None = None  # whose verdicts give the scores
    configurations: tuple[AgentConfiguration, ...] = Field(min_length=1)
    scenarios: tuple[Scenario, ...] = Field(min_length=1)
    trials: tuple[Trial, ...] = ()  # fewer than `planned` after an interruption

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        scenarios, agents = ({item.name for item in items} for items in (self.scenarios, self.configurations))
        keys = {(trial.scenario, trial.agent, trial.repetition) for trial in self.trials}
        if (len(scenarios), len(agents), len(keys)) != tuple(
            map(len, (self.scenarios, self.configurations, self.trials))
        ):
            raise ValueError("a scenario, an agent or a trial is listed twice")
        if any(
            name not in scenarios or agent not in agents or n > self.repetitions for name, agent, n in keys
        ):
            raise ValueError("a trial belongs to no scenario, agent or repetition of the run")
        return self

    @property
    def planned(self) -> int:
        return len(self.scenarios) * len(self.configurations) * self.repetitions

    @property
    def needs_judge(self) -> bool:
        return any(scenario.needs_judge for scenario in self.scenarios)

    def scenario_of(self, trial: Trial) -> Scenario:
        return next(scenario for scenario in self.scenarios if scenario.name == trial.scenario)

    def with_trial(self, trial: Trial) -> Self:
        """Added, or in the place of its earlier state."""
        trials = {(t.scenario, t.agent, t.repetition): t for t in (*self.trials, trial)}
        return self.model_copy(update={"trials": tuple(trials.values())})


def read_results(content: bytes, name: str = FILE_NAME) -> Results:
    """From the bytes of a file that `mihaco eval` wrote. Raises InputError."""
    try:
        return Results.model_validate_json(content)
    except ValidationError as failure:
        error = failure.errors()[0]
    if error["loc"] == ("format_version",):
        raise InputError(f"{name} has a format_version that this MiHaCo does not know. Upgrade MiHaCo.")
    field = ".".join(map(str, error["loc"]))
    problem = f"{field!r}: {error['msg']}" if field else error["msg"]
    raise InputError(f"{name} is not a results file of `mihaco eval` ({problem}).")


def results_path(path: Path) -> Path:
    """`path` is a results folder, or the file itself."""
    return path if path.is_file() or (path.suffix == ".json" and not path.is_dir()) else path / FILE_NAME


def load_results(path: Path) -> Results:
    path = results_path(path)
    try:
        return read_results(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. `mihaco eval run` writes it.") from None


def save_results(path: Path, results: Results) -> None:
    write_json(path, results.model_dump(mode="json"))
