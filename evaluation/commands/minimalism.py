"""The part of `mihaco bench` that measures and judges the graded answers of the minimalism track."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from evaluation.errors import InputError
from evaluation.grading.grades import Grade
from evaluation.judging.judges import Judge, find_judge
from evaluation.minimalism.answers import Answer
from evaluation.minimalism.assessments import Assessment, assess, judged
from evaluation.minimalism.cache import cached_calibration, cached_opinion, calibration_path
from evaluation.minimalism.calibration import Calibration
from evaluation.reporting.minimalism_report import assessment_line, calibration_lines
from evaluation.reporting.progress import printable, progress
from evaluation.suite.aspects import COMPLETENESS

_QUESTIONS_AT_ONCE = 4


@dataclass(frozen=True)
class Judging:
    judge: Judge
    calibration: Calibration

    @property
    def document(self) -> dict[str, Any]:
        """For results.json, less the requests, which hold reference answers."""
        without_requests = {"__all__": {"minimal": {"exchanges"}, "faulty": {"exchanges"}}}
        return {
            "judge": self.judge.identity if self.calibration.trusted else None,
            "calibration": {
                "judge": self.judge.identity,
                "failed": [aspect.name for aspect in self.calibration.failed],
                **self.calibration.model_dump(mode="json", exclude={"pairs": without_requests}),
            },
        }


def calibrated_judge(name: str | None, suite_root: Path) -> Judging | None:
    """The default judge where none is named. To be called before any agent is paid for."""
    if (judge := find_judge(name)) is None:
        return None
    calibration = cached_calibration(judge, suite_root)
    if obstacle := calibration.obstacle:
        raise InputError(
            f"The judge could not be calibrated. {obstacle.problem} To go on without it: --no-judge"
        )
    print(printable(calibration_lines(judge, calibration)))
    print(f"Its requests and reasons: {calibration_path(judge, suite_root)}")
    return Judging(judge, calibration)


def assess_all(
    graded: Sequence[tuple[Answer, Grade]], judging: Judging | None, *, reuse: bool
) -> Mapping[str, Assessment]:
    def assess_one(answer: Answer, grade: Grade) -> Assessment:
        assessment = assess(answer, grade)
        if judging is None:
            return assessment
        ask = partial(cached_opinion, judging.judge, reuse=reuse)
        return judged(assessment, answer, judging.calibration.trusted, ask)

    found = {}
    pool = ThreadPoolExecutor(_QUESTIONS_AT_ONCE)
    try:
        with progress(len(graded), "Measuring") as advance:
            for answer, future in [
                (answer, pool.submit(assess_one, answer, grade)) for answer, grade in graded
            ]:
                found[answer.task.id] = future.result()
                advance(assessment_line(answer.task, found[answer.task.id]))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    unjudged = judging is None or COMPLETENESS not in judging.calibration.trusted
    if unjudged and any(answer.task.manifest.grader is None for answer, _ in graded):
        print("No judge marked completeness, so an open task passes once it compiles and is no bare stub.")
    return found
