"""`mihaco bench`: tasks from the terminal, with no server."""

import argparse
import contextlib
import math
from collections.abc import Sequence
from pathlib import Path

from evaluation.commands.checking import self_check
from evaluation.commands.harness import run_harness
from evaluation.commands.minimalism import Judging, calibrated_judge
from evaluation.commands.parser import Parser, path_argument, positive_integer
from evaluation.commands.preflight import preflight
from evaluation.commands.scoring import check_output, score_candidate
from evaluation.errors import InputError
from evaluation.limits import Limits, cores
from evaluation.locations import suite_root
from evaluation.suite.manifest import DEFAULT_TRACK, MINIMALISM
from evaluation.suite.skeleton import new_task
from evaluation.suite.tasks import STATEMENT, Suite, Task, load_suite
from evaluation.suite.workspaces import scaffold


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    _check_harness_flags(options)
    if options.judge is not None and options.track != MINIMALISM:
        raise InputError(f"--judge goes with --track {MINIMALISM}.")
    root = options.suite or suite_root()
    if options.new_task is not None:
        folder = new_task(root, options.new_task, options.track)
        print(f"Laid out {folder}, and its references under {root / '_solutions'}.")
        return 0
    suite = load_suite(root)
    tasks = suite.select(track=options.track, categories=options.category, names=options.task)
    grading = {"jobs": options.jobs, "reuse": not options.no_cache}
    if options.preflight:
        return preflight(tasks)
    if options.list_tasks:
        return _list(tasks)
    if options.scaffold_candidate:
        return _scaffold(tasks, options.scaffold_candidate)
    if options.candidate_root:
        report = {"verbose": options.verbose, "output": options.output, "judging": _judging(suite, options)}
        return score_candidate(options.candidate_root, suite, tasks, **grading, **report)
    if options.run_harness is not None:
        return _run_and_score(suite, tasks, options)
    return self_check(tasks, **grading)


def _check_harness_flags(options: argparse.Namespace) -> None:
    if options.run_harness is None:
        for name in ("workspace", "harness_timeout", "resume", "no_score"):
            if getattr(options, name):
                raise InputError(f"--{name.replace('_', '-')} goes with --run-harness.")
    elif not options.workspace:
        raise InputError("--run-harness needs --workspace DIR, the folder in which the agent works.")
    else:
        check_output(options.output)  # before the agents are paid for


def _judging(suite: Suite, options: argparse.Namespace) -> Judging | None:
    if options.track != MINIMALISM or options.no_judge or options.no_score:
        return None
    return calibrated_judge(options.judge, suite.root)


def _run_and_score(suite: Suite, tasks: Sequence[Task], options: argparse.Namespace) -> int:
    judging = _judging(suite, options)
    endings = run_harness(
        tasks,
        options.run_harness,
        options.workspace,
        jobs=options.jobs,
        timeout=options.harness_timeout or Limits.from_environment().agent_task_seconds,
        resume=options.resume,
    )
    if options.no_score:
        print("Not scored. To score, run the same command with --resume and without --no-score.")
        return int(any(ending.error for ending in endings.values()))
    return score_candidate(
        options.workspace,
        suite,
        tasks,
        jobs=min(options.jobs, cores()),  # agents wait, but graders compute
        reuse=not options.no_cache,
        verbose=options.verbose,
        output=options.output,
        endings=endings,
        judging=judging,
    )


def _list(tasks: Sequence[Task]) -> int:
    rows = [
        (task.group, task.id, f"{task.weight:g}", task.module if task.manifest.grader else "-")
        for task in tasks
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for task, row in zip(tasks, rows, strict=True):
        print(*map(str.ljust, row, widths), task.folder / STATEMENT, sep="  ")
    return 0


def _scaffold(tasks: Sequence[Task], root: Path) -> int:
    written, track = scaffold(tasks, root), tasks[0].manifest.track
    flag = "" if track == DEFAULT_TRACK else f" --track {track}"
    print(f"Laid out {written} of {len(tasks)} tasks in {root}; files that were there are unchanged.")
    print(f"Solve each as its {STATEMENT} says, then run: mihaco bench{flag} --candidate-root {root}")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = Parser(prog="mihaco bench", description="List, check, lay out and score tasks.")
    modes = parser.add_argument_group("modes").add_mutually_exclusive_group()
    modes.add_argument(
        "--self-check", action="store_true", help="show that each grader is valid (the default)"
    )
    modes.add_argument("--preflight", action="store_true", help="check this machine, and say how to mend it")
    modes.add_argument("--list-tasks", action="store_true", help="category, id, weight, module and statement")
    modes.add_argument(
        "--scaffold-candidate", type=path_argument, metavar="DIR", help="lay out the workspaces"
    )
    modes.add_argument("--candidate-root", type=path_argument, metavar="DIR", help="score a folder or a zip")
    modes.add_argument("--run-harness", metavar="CMD", help="run CMD in each task's folder, then score")
    modes.add_argument("--new-task", metavar="CATEGORY/ID", help="lay out a task to start writing from")
    add = parser.add_argument
    add("--category", action="append", default=[], help="only this category or tier; may be repeated")
    add(
        "--task", action="append", default=[], metavar="TEXT", help="only ids that hold this; may be repeated"
    )
    add("--track", default=DEFAULT_TRACK, help=f"%(default)s, the default, or {MINIMALISM}")
    add("--suite", type=path_argument, metavar="DIR", help="default: MIHACO_SUITE, or the bundled one")
    add("--jobs", type=positive_integer, default=cores(), metavar="N", help="at once; default: one a core")
    add(
        "--output",
        type=path_argument,
        default=Path("results.json"),
        metavar="FILE",
        help="default: %(default)s",
    )
    add("--no-cache", action="store_true", help="grade again even if this snapshot met this grader before")
    add("--verbose", "-v", action="store_true", help="show why tests failed, and the advisory reports")
    judges = parser.add_argument_group(f"with --track {MINIMALISM}").add_mutually_exclusive_group()
    judges.add_argument("--judge", metavar="NAME", help="from judges.yaml; default: its first")
    judges.add_argument("--no-judge", action="store_true", help="gates and size only")
    placeholders = "{task_id}, {category}, {module}, {task_dir} and {task_md} are replaced inside CMD."
    add = parser.add_argument_group("with --run-harness", placeholders).add_argument
    add("--workspace", type=path_argument, metavar="DIR", help="where agents work; their logs go to DIR-logs")
    add("--harness-timeout", type=_seconds, metavar="SECS", help="for each task; default: 900")
    add("--resume", action="store_true", help="skip tasks whose agent has finished")
    add("--no-score", action="store_true", help="only run the agents")
    return parser


def _seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
