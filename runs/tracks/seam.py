"""All that differs from one track to the next. Runs, jobs, boards and pages know only this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from evaluation.agents.records import Turn
from evaluation.suite.files import Files
from runs.access import Sight
from runs.models import Item, Result, Trial

ShouldStop = Callable[[], bool]


@dataclass(frozen=True)
class Catalogue:
    """A track's items as they are now, not yet saved."""

    fingerprint: str
    items: Sequence[Item]
    packages: Mapping[str, str | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Assignment:
    """What an agent is given, and what is kept of the workspace that it leaves."""

    files: Files
    prompts: Sequence[str]
    snapshot: Callable[[Files], Files]  # InputError refuses the workspace, as the agent's fault
    placeholders: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class ReportedTrial:
    key: str
    result: Result | None  # not yet saved; None where the trial ended in an error
    repetition: int = 1
    facts: Mapping[str, Any] = field(default_factory=dict)  # more fields of Trial, such as its consumption
    turns: Sequence[Turn] = ()
    digests: tuple[str, str] | None = None  # visible and scorer, where the run has no fingerprint


@dataclass(frozen=True)
class ReportedRun:
    """One configuration's results, made elsewhere."""

    name: str
    fingerprint: str | None
    trials: Sequence[ReportedTrial]
    judge: str = ""
    model: str = ""
    harness: str = ""


class Unscored(Exception):
    """A judge gave no usable verdict. What it did say was paid for, so `result` is kept."""

    def __init__(self, result: Result, problem: str, *, retry: bool) -> None:
        super().__init__(problem)
        self.result, self.retry = result, retry


class Postponed(Exception):
    """The trial waits for something that another worker is doing. It is no failure."""


class Track(Protocol):
    """Subclass it to inherit the defaults.

    A method that finds its item gone or changed raises InputError, and one whose machinery fails raises
    EngineError, which is retried. Either ends as an error and never as a score.
    """

    name: str
    title: str
    noun: str  # what one item is called
    scoring_queue: str
    trial_template: str  # its part of the trial page
    needs_suite: bool = True  # a worker must have the revision's files and packages on its own disk
    turn_template: str = ""  # its part of each turn there
    item_template: str = ""  # its part of an item's page
    adding_page: str = ""  # the name of the route at which staff add items
    needs_judge: bool = False
    ranks_by_value: bool = False  # by quality per dollar, beside the score
    measures_size: bool = False  # its results have the measures of the minimalism track
    takes_uploads: bool = False  # its items are tasks on disk, so they have starter workspaces

    def catalogue(self) -> Catalogue | None:
        """None where the suite has nothing for this track."""

    def seconds_per_turn(self) -> int:
        """An agent's time limit, unless the launch sets another."""

    def assignment(self, item: Item) -> Assignment: ...

    def score(self, trial: Trial, should_stop: ShouldStop) -> Result:
        """Not yet saved. It reads the snapshot and turns, and may raise Stopped, Unscored or Postponed."""

    def trial_context(self, trial: Trial, sight: Sight) -> dict[str, Any]:
        """For `trial_template`, holding nothing that `sight` does not allow."""

    def judges(self) -> Mapping[str, str]:
        """Those that a run may name, the default first. Scores are compared where the values are equal."""
        return {}

    def references(self, item: Item) -> Mapping[str, Files]:
        """The snapshot of each baseline, by its name."""
        return {}

    def reported_runs(self, path: Path, document: Mapping[str, Any]) -> Sequence[ReportedRun]:
        """For `mihaco import`: nothing where `document`, the file's JSON, holds another track's results."""
        return ()
