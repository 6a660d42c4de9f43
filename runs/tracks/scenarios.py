"""The scenarios track: conversations, scored by fixed checks and a judge."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from evaluation.limits import Limits
from evaluation.scenarios.playing import placeholders_of
from runs.access import Sight
from runs.jobs.broker import AGENTS
from runs.models import Item, Result, Trial
from runs.tracks.judges import identities
from runs.tracks.scenario_imports import reported_runs
from runs.tracks.scenario_items import catalogue, scenario_of
from runs.tracks.scenario_scores import score_trial, visible_scoring
from runs.tracks.seam import Assignment, Catalogue, ReportedRun, ShouldStop, Track


class Scenarios(Track):
    name = "scenarios"
    title = "Scenarios"
    noun = "scenario"
    scoring_queue = AGENTS  # a judge mostly waits
    trial_template = "tracks/scenarios.html"
    turn_template = "tracks/_marks.html"
    item_template = "tracks/_scenario.html"
    adding_page = "scenarios"
    needs_suite = False  # each item holds its whole scenario
    needs_judge = True
    ranks_by_value = True

    def catalogue(self) -> Catalogue | None:
        return catalogue()

    def seconds_per_turn(self) -> int:
        return Limits.from_environment().agent_turn_seconds

    def assignment(self, item: Item) -> Assignment:
        scenario = scenario_of(item)
        return Assignment(scenario.workspace, scenario.prompts, dict, placeholders_of(scenario))

    def score(self, trial: Trial, should_stop: ShouldStop) -> Result:
        return score_trial(trial)

    def trial_context(self, trial: Trial, sight: Sight) -> dict[str, Any]:
        return {"scoring": visible_scoring(trial.result, sight), "earlier": self._earlier(trial, sight)}

    def judges(self) -> Mapping[str, str]:
        return identities()

    def reported_runs(self, path: Path, document: Mapping[str, Any]) -> Sequence[ReportedRun]:
        return reported_runs(path) if document.get("track") == self.name else []

    def _earlier(self, trial: Trial, sight: Sight) -> list[object]:
        scorings = (
            visible_scoring(result, sight) for result in trial.results.exclude(pk=trial.result_id or 0)
        )
        return [scoring.judgement for scoring in scorings if scoring and scoring.judgement]
