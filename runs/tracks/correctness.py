"""The correctness track: tasks on disk, scored by their hidden graders."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from evaluation.agents import placeholders
from evaluation.agents.prompts import task_prompt
from evaluation.grading.environment import fingerprint, installed_versions
from evaluation.limits import Limits
from evaluation.locations import suite_root
from evaluation.suite.files import Files
from evaluation.suite.manifest import DEFAULT_TRACK
from evaluation.suite.snapshots import snapshot_of
from evaluation.suite.tasks import load_suite
from runs.access import Sight
from runs.jobs.broker import GRADING
from runs.models import Item, Result, Trial
from runs.tracks.seam import Assignment, Catalogue, ReportedRun, ShouldStop, Track
from runs.tracks.task_files import item_of, task_of
from runs.tracks.task_grades import grade_trial, visible_grade
from runs.tracks.task_imports import reported_run


class Correctness(Track):
    name = "correctness"
    title = "Correctness"
    noun = "task"
    scoring_queue = GRADING
    trial_template = "tracks/correctness.html"
    takes_uploads = True
    baseline_names = ("Gold reference", "Broken reference")

    def catalogue(self) -> Catalogue | None:
        tasks = [task for task in load_suite(suite_root()).tasks if task.manifest.track == self.name]
        items = [item_of(task) for task in tasks]
        return Catalogue(fingerprint(tasks), items, installed_versions()) if tasks else None

    def seconds_per_turn(self) -> int:
        return Limits.from_environment().agent_task_seconds

    def assignment(self, item: Item) -> Assignment:
        task = task_of(item)
        return Assignment(
            task.visible, [task_prompt(task)], partial(snapshot_of, task), placeholders.of_task(task)
        )

    def score(self, trial: Trial, should_stop: ShouldStop) -> Result:
        return grade_trial(trial, should_stop)

    def trial_context(self, trial: Trial, sight: Sight) -> dict[str, Any]:
        return {"grade": visible_grade(trial, sight)}

    def references(self, item: Item) -> Mapping[str, Files]:
        task = task_of(item)
        layers = zip(self.baseline_names, (task.gold, task.broken), strict=True)
        return {name: snapshot_of(task, files) for name, files in layers if files is not None}

    def reported_runs(self, path: Path, document: Mapping[str, Any]) -> Sequence[ReportedRun]:
        ours = "tasks" in document and document.get("track", DEFAULT_TRACK) == self.name
        return [reported_run(path)] if ours else []
