"""Assessments as stored results: making one, and showing one."""

from functools import partial

from evaluation.grading.grades import Grade
from evaluation.minimalism.answers import Answer
from evaluation.minimalism.assessments import Assessment, assess, judged
from evaluation.minimalism.opinions import Opinion, opinion_of
from runs.access import Sight
from runs.models import Result, Trial
from runs.tracks.calibrating import calibration_for
from runs.tracks.judges import GONE, judge_with
from runs.tracks.seam import ShouldStop, Unscored
from runs.tracks.task_files import task_of
from runs.tracks.task_grades import grade_trial

_KEY = "minimalism"  # in a result's details, beside the keys of its grade


def score_trial(trial: Trial, should_stop: ShouldStop) -> Result:
    answer, judge = (
        Answer(task_of(trial.item), trial.files),
        judge_with(trial.run.judge) if trial.run.judge else None,
    )
    calibration = calibration_for(trial, judge) if judge else None
    graded = grade_trial(trial, should_stop)
    assessment = assess(answer, Grade.model_validate(graded.details))
    if not trial.run.judge:
        return assessed(graded, assessment)
    graded.scorer = trial.run.judge
    if judge is None or calibration is None:
        raise Unscored(_unscored(graded, assessment), GONE.format(trial.run.judge), retry=False)
    if obstacle := calibration.obstacle:
        problem = f"The judge could not be calibrated. {obstacle.problem}"
        raise Unscored(_unscored(graded, assessment), problem, retry=obstacle.worth_retrying)
    assessment = judged(
        assessment, answer, calibration.trusted, partial(opinion_of, judge), _unfinished(trial)
    )
    if obstacle := assessment.obstacle:
        raise Unscored(assessed(graded, assessment), obstacle.problem, retry=obstacle.worth_retrying)
    return assessed(graded, assessment)


def assessed(result: Result, assessment: Assessment) -> Result:
    """The result of a grade, with this track's score in place of the share of tests."""
    result.score, result.strict, result.cost_usd = (
        assessment.score,
        assessment.passed,
        assessment.judge_cost_usd,
    )
    result.outcome = "unjudged" if assessment.score is None else result.outcome
    result.details = {**result.details, _KEY: assessment.model_dump(mode="json")}
    result.measures, result.cache_key = assessment.measures, ""
    return result


def visible_assessment(result: Result | None, sight: Sight) -> Assessment | None:
    """Reasons and requests quote the work."""
    assessment = _assessment_in(result)
    if assessment is None or sight.work:
        return assessment
    marks = {name: Opinion(mark=opinion.mark) for name, opinion in assessment.opinions.items()}
    return assessment.model_copy(update={"opinions": marks})


def _assessment_in(result: Result | None) -> Assessment | None:
    return Assessment.model_validate(result.details[_KEY]) if result and _KEY in result.details else None


def _unscored(graded: Result, assessment: Assessment) -> Result:
    result = assessed(graded, assessment)
    result.score, result.strict, result.outcome, result.measures = None, False, "unjudged", {}
    return result


def _unfinished(trial: Trial) -> dict[str, Opinion]:
    """The last attempt's opinions, so that a retry pays only for the one that is missing."""
    last = trial.result
    same = last and last.score is None and last.scorer == trial.run.judge
    return assessment.opinions if same and (assessment := _assessment_in(last)) else {}
