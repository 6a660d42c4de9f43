"""Grades as stored results: making one, reusing one, and showing one."""

from evaluation.errors import InputError
from evaluation.grading.environment import cache_key, installed_versions
from evaluation.grading.grades import Grade, Verdict
from runs.access import Sight
from runs.models import Result, Trial
from runs.tracks.seam import ShouldStop
from runs.tracks.task_files import task_of


def grade_trial(trial: Trial, should_stop: ShouldStop) -> Result:
    from evaluation.grading import grader  # only a worker pays for importing the engine

    task, snapshot, scorer = task_of(trial.item), trial.files, trial.item.scorer_digest
    if installed_versions() != trial.item.revision.packages:
        raise InputError("The grading packages have changed since this revision. Start a new run.")
    if trial.refusal:
        return result_of(grader.refused(trial.refusal), scorer, "")
    key = cache_key(task, snapshot)
    # Whoever asks for a second grading does not want the first one back.
    if trial.result_id is None and (earlier := Result.objects.filter(cache_key=key).first()):
        return result_of(Grade.model_validate(earlier.details), scorer, key)
    grade = grader.grade(task, snapshot, should_stop=should_stop)
    return result_of(grade, scorer, key if grade.repeatable else "")


def visible_grade(trial: Trial, sight: Sight) -> Grade | None:
    """None where there is no grade, as in an import."""
    if not trial.result or "tests" not in trial.result.details:
        return None
    grade = Grade.model_validate(trial.result.details)
    if not sight.test_messages:
        bare = [
            Verdict(name=test.name, outcome=test.outcome, mark=test.mark)
            for test in grade.tests
            if sight.test_names
        ]
        grade = grade.model_copy(update={"tests": tuple(bare)})
    return grade if sight.work else grade.model_copy(update={"readability": None, "growth": (), "gates": ()})


def result_of(grade: Grade, scorer: str, cache_key: str) -> Result:
    return Result(
        scorer=scorer,
        outcome=grade.outcome,
        score=grade.partial,
        strict=bool(grade.strict),
        passed=grade.passed,
        total=grade.total,
        skipped=grade.skipped,
        isolation=grade.isolation,
        details=grade.model_dump(),
        cache_key=cache_key,
    )
