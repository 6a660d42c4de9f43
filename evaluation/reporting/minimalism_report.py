"""The terminal's report on the minimalism track."""

from collections.abc import Iterable
from statistics import fmean

from evaluation.judging.judges import Judge
from evaluation.minimalism.assessments import Assessment
from evaluation.minimalism.calibration import Calibration
from evaluation.suite.aspects import ASPECTS, HIGHEST_MARK
from evaluation.suite.tasks import Task

_TOTALS = {
    "correct": "correct {:.0%}",
    "safe": "safe {:.0%}",
    "passed_lines": "{:.1f} lines",
    "passed_files": "{:.1f} files a passed task",
    "has_tests": "tests in {:.0%}",
    **{aspect.name: f"{aspect.title.lower()} {{:.1f}}/{HIGHEST_MARK}" for aspect in ASPECTS},
}


def assessment_line(task: Task, assessment: Assessment) -> str:
    if obstacle := assessment.obstacle:
        return f"[ERROR] {task.group} {task.id} {obstacle.problem}"
    size = assessment.size
    facts = ["no working code" if assessment.stub else "correct" if assessment.correct else "not correct"]
    facts += (
        ["safe" if assessment.safe else "not safe"] if assessment.correct and task.manifest.grader else []
    )
    facts += [f"lines {size.lines}", f"files {size.files}", f"test lines {size.test_lines}"] if size else []
    for aspect in ASPECTS:
        if opinion := assessment.opinions.get(aspect.name):
            needless = f" ({' '.join(opinion.needless.split())[:80]})" if opinion.needless else ""
            facts.append(f"{aspect.title.lower()} {opinion.mark}{needless}")
    mark = "PASS" if assessment.passed else "PART" if assessment.score else "FAIL"
    return f"[{mark}] {task.group} {task.id} {', '.join(facts)}"


def totals_line(assessments: Iterable[Assessment]) -> str:
    rows = [assessment.measures for assessment in assessments]
    columns = {name: [row[name] for row in rows if name in row] for name in _TOTALS}
    figures = [_TOTALS[name].format(fmean(values)) for name, values in columns.items() if values]
    return f"MINIMALISM: {', '.join(figures) or 'unknown'}."


def calibration_lines(judge: Judge, calibration: Calibration) -> str:
    lines = []
    for aspect in ASPECTS:
        pairs = [pair for pair in calibration.pairs if pair.aspect == aspect.name]
        tally = f"{sum(pair.in_order for pair in pairs)}/{len(pairs)} pairs in order"
        verdict = "passed" if aspect in calibration.trusted else "FAILED, so its marks do not count"
        lines.append(f"Calibration of {judge.identity} on {aspect.title.lower()}: {tally}: {verdict}.")
    return "\n".join(lines)
