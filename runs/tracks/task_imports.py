"""The results.json of `mihaco bench`, as a run to import."""

from pathlib import Path, PureWindowsPath

from evaluation.reporting.results_reader import ReportedTask, read_results
from runs.models.configurations import NAME_LENGTH
from runs.models.fields import storable
from runs.tracks.minimalism_scores import assessed
from runs.tracks.seam import ReportedRun, ReportedTrial
from runs.tracks.task_grades import result_of


def reported_run(path: Path) -> ReportedRun:
    results = read_results(path)
    name = PureWindowsPath(results.candidate_root).name or path.stem  # it knows both kinds of slash
    trials, judge = [_trial(task) for task in results.tasks], storable(results.judge or "")[:NAME_LENGTH]
    return ReportedRun(name[:NAME_LENGTH], results.fingerprint, trials, judge)


def _trial(task: ReportedTask) -> ReportedTrial:
    # With no cache key: a grade that this site did not make must never stand in for one.
    result = result_of(grade, scorer="self-reported", cache_key="") if (grade := task.grade) else None
    if result and not task.tests:
        result.details = {}
    if result and task.minimalism:
        result = assessed(result, task.minimalism)
    copied = task.matches_reference if task.matches_reference in ("gold", "broken") else ""
    return ReportedTrial(task.id, result, facts={"reference": copied})
