"""`mihaco bench --self-check`: grades every task's references, to show that its grader is valid."""

import contextlib
from collections.abc import Sequence

from evaluation.errors import EngineError
from evaluation.grading.authoring import breaches_in, extra_variants_of
from evaluation.grading.grades import Grade
from evaluation.grading.pool import grade_all
from evaluation.grading.self_check import faults_in, variants_of
from evaluation.locations import BUNDLE
from evaluation.minimalism.proofs import faults_in_case, faults_in_task
from evaluation.reporting.progress import progress
from evaluation.reporting.task_report import self_check_lines
from evaluation.suite.reference_pairs import Case, load_cases
from evaluation.suite.tasks import Task


def self_check(tasks: Sequence[Task], *, jobs: int, reuse: bool) -> int:
    variants = {task.id: variants_of(task) | extra_variants_of(task) for task in tasks}
    work = {(task.id, name): (task, files) for task in tasks for name, files in variants[task.id].items()}
    results: dict[tuple[str, str], Grade | EngineError] = {}
    valid = kept = 0
    with (
        progress(len(tasks), "Checking graders") as advance,
        contextlib.closing(grade_all(work, jobs=jobs, reuse=reuse)) as finished,
    ):
        waiting = list(tasks)
        while waiting:
            ready = [
                task for task in waiting if all((task.id, name) in results for name in variants[task.id])
            ]
            for task in ready:
                own = {name: results[task.id, name] for name in variants[task.id]}
                faults = faults_in_task(task, own) if task.manifest.tier else faults_in(own)
                breaches = breaches_in(task, own)
                kept += not breaches
                valid += not faults
                advance(self_check_lines(task, own, faults, breaches))
                waiting.remove(task)
            if waiting:
                results.update([next(finished)])
    cases = load_cases(tasks[0].suite_root) if tasks[0].manifest.tier else ()
    sound = _check_cases(cases, jobs=jobs, reuse=reuse) if cases else True
    if not tasks[0].in_process:
        print(f"RULES: {kept}/{len(tasks)} tasks keep the authoring rules.")
    print(f"SELF-CHECK: {valid}/{len(tasks)} {'tasks' if cases else 'graders'} valid.")
    # For anyone else's suite the rules are advice.
    return int(not sound or valid < len(tasks) or (kept < len(tasks) and tasks[0].suite_root == BUNDLE))


def _check_cases(cases: Sequence[Case], *, jobs: int, reuse: bool) -> bool:
    work = {(case.id, name): (case, files) for case in cases for name, files in case.answers.items()}
    results = dict(grade_all(work, jobs=jobs, reuse=reuse))
    valid = 0
    for case in cases:
        own = {name: results[case.id, name] for name in case.answers}
        faults = faults_in_case(case, own)
        valid += not faults
        print(self_check_lines(case, own, faults, ()))
    print(f"CALIBRATION: {valid}/{len(cases)} cases of reference pairs valid.")
    return valid == len(cases)
