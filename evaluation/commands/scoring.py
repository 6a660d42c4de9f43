"""`mihaco bench --candidate-root`: scores a folder or a zip, and writes results.json."""

import contextlib
import datetime
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from evaluation.agents.own_harness import Ending
from evaluation.commands.minimalism import Judging, assess_all
from evaluation.errors import EngineError, InputError
from evaluation.grading.environment import fingerprint
from evaluation.grading.grader import refused
from evaluation.grading.grades import NOT_ATTEMPTED, Grade
from evaluation.grading.pool import grade_all
from evaluation.grading.scores import TaskScore
from evaluation.json_files import write_json
from evaluation.minimalism.answers import Answer
from evaluation.minimalism.assessments import Assessment
from evaluation.reporting.minimalism_report import totals_line
from evaluation.reporting.progress import printable, progress
from evaluation.reporting.results_file import results_document
from evaluation.reporting.task_report import print_totals, task_lines
from evaluation.suite.intake import Submission, read_folder, read_zip
from evaluation.suite.snapshots import matching_reference
from evaluation.suite.tasks import Suite, Task

_LABELS = {
    "unsandboxed": "Unsandboxed: the solutions ran with your rights. See: mihaco bench --preflight",
    "in-process": "In-process: this suite's graders import the solution, which could tamper with its score.",
}


def score_candidate(
    candidate: Path,
    suite: Suite,
    tasks: Sequence[Task],
    *,
    jobs: int,
    reuse: bool,
    verbose: bool,
    output: Path,
    endings: Mapping[str, Ending] | None = None,
    judging: Judging | None = None,
) -> int:
    """`endings` are those of --run-harness. A task whose agent ended in an error gets no score."""
    check_output(output)
    endings = endings or {}
    errors = {
        task_id: EngineError(" ".join(ending.error.message.split()))
        for task_id, ending in endings.items()
        if ending.error
    }
    extras: dict[str, dict[str, Any]] = {task.id: {} for task in tasks}
    extras |= {task_id: {"agent": ending.model_dump(mode="json")} for task_id, ending in endings.items()}
    submission = _read(candidate, suite)
    for item in submission.ignored:
        print(printable(f"Ignored {item.path}: {item.reason}"))
    gradable = [task for task in tasks if task.id not in errors]
    results = {**errors, **_grade(submission, gradable, jobs=jobs, reuse=reuse, verbose=verbose)}
    graded = [
        (Answer(task, submission.snapshots.get(task.id, {})), grade)
        for task in tasks
        if task.manifest.tier and isinstance(grade := results[task.id], Grade)
    ]
    assessments = assess_all(graded, judging, reuse=reuse) if graded else {}
    for task_id, assessment in assessments.items():
        extras[task_id]["minimalism"] = assessment.model_dump(mode="json")
    scores = [_score_of(task, results[task.id], assessments.get(task.id)) for task in tasks]
    print_totals(scores)
    if assessments and all(score.partial is not None for score in scores):
        print(totals_line(assessments.values()))
    for isolation in {result.isolation for result in results.values() if isinstance(result, Grade)}:
        if isolation in _LABELS:
            print(_LABELS[isolation])
    track = tasks[0].manifest.track
    document = results_document(
        str(candidate.resolve()),
        scores,
        track=track,
        fingerprint=fingerprint(suite.select(track=track)),
        details=[_details_of(task, submission, results[task.id]) | extras[task.id] for task in tasks],
    )
    document |= judging.document if judging else {}
    write_json(
        output, {**document, "graded_at": datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")}
    )
    print(f"Wrote {output}")
    return int(any(score.partial is None for score in scores))


def check_output(output: Path) -> None:
    if output.is_dir():
        raise InputError(f"--output must name a file, and {output} is a folder.")


def _read(candidate: Path, suite: Suite) -> Submission:
    if not candidate.exists():
        raise InputError(
            f"{candidate} does not exist. Make it with: mihaco bench --scaffold-candidate {candidate}"
        )
    return read_folder(candidate, suite.tasks) if candidate.is_dir() else read_zip(candidate, suite.tasks)


def _grade(
    submission: Submission, tasks: Sequence[Task], *, jobs: int, reuse: bool, verbose: bool
) -> Mapping[str, Grade | EngineError]:
    work = {
        task.id: (task, submission.snapshots[task.id]) for task in tasks if submission.snapshots.get(task.id)
    }
    results: dict[str, Grade | EngineError] = {}
    with (
        progress(len(tasks), "Grading") as advance,
        contextlib.closing(grade_all(work, jobs=jobs, reuse=reuse)) as finished,
    ):
        for task in tasks:
            if task.id not in work:
                reason = submission.refused.get(task.id)
                results[task.id] = refused(reason) if reason else NOT_ATTEMPTED
                advance(_lines(task, results[task.id], verbose))
        for task_id, result in finished:
            results[task_id] = result
            advance(_lines(work[task_id][0], result, verbose))
    return results


def _lines(task: Task, result: Grade | EngineError, verbose: bool) -> str:
    gets_a_line_later = task.manifest.tier and isinstance(result, Grade) and not result.note
    return "" if gets_a_line_later and not verbose else task_lines(task, result, verbose=verbose)


def _score_of(task: Task, result: Grade | EngineError, assessment: Assessment | None) -> TaskScore:
    if isinstance(result, EngineError):
        return TaskScore.unknown(task.id, task.group, task.weight)
    score = TaskScore.of(task.id, task.group, task.weight, result)
    return assessment.rescored(score) if assessment else score


def _details_of(task: Task, submission: Submission, result: Grade | EngineError) -> dict[str, Any]:
    digests = {"visible_digest": task.visible_digest, "grader_digest": task.grader_digest}
    if isinstance(result, EngineError):
        return {**digests, "error": str(result)}
    # Without messages and output, which would give answers away to whoever the file is shared with.
    grade = result.model_dump(
        mode="json", exclude={"repeatable": True, "gates": True, "tests": {"__all__": {"message", "output"}}}
    )
    return {
        **digests,
        **grade,
        "matches_reference": matching_reference(task, submission.snapshots.get(task.id, {})),
    }
