"""The terminal's report on tasks."""

from collections.abc import Mapping, Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from evaluation.errors import EngineError
from evaluation.grading.grades import Grade
from evaluation.grading.scores import TaskScore, total_of, totals_by_category
from evaluation.grading.self_check import GOLD
from evaluation.suite.tasks import Task

_MESSAGE_LINES = 6


def self_check_lines(
    task: Task, results: Mapping[str, Grade | EngineError], faults: Sequence[str], breaches: Sequence[str]
) -> str:
    counts = " ".join(f"{name} {_count(result)}" for name, result in results.items()) or "has no grader"
    head = f"[{'FAIL' if faults else 'PASS'}] {task.group} {task.id} {counts}{_headroom(results.get(GOLD))}"
    return "\n".join([head, *map(_indented, [*faults, *(f"rule: {breach}" for breach in breaches)])])


def task_lines(task: Task, result: Grade | EngineError, *, verbose: bool) -> str:
    if isinstance(result, EngineError):
        return f"[ERROR] {task.group} {task.id} {result}"
    if result.outcome == "not_attempted":
        return f"[ -- ] {task.group} {task.id} not attempted"
    mark = "PASS" if result.strict else "PART" if result.passed else "FAIL"
    head = f"[{mark}] {task.group} {task.id} {_count(result)} {result.note}".rstrip()
    failed = [f"{test.name}: {test.message}" for test in result.tests if test.outcome == "failed"]
    return "\n".join([head, *map(_indented, [*failed, *_advice(result)] if verbose else [])])


def print_totals(scores: Sequence[TaskScore]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("Category")
    for heading in ("Tasks", "Weight", "Strict", "Score"):
        table.add_column(heading, justify="right")
    for category, total in totals_by_category(scores).items():
        table.add_row(
            category, str(total.n), f"{total.weight:g}", f"{total.strict}/{total.n}", _percent(total.score)
        )
    Console(markup=False, highlight=False).print(table)
    overall = total_of(scores)
    print(f"SCORE: {_percent(overall.score)} weighted, {overall.strict}/{overall.n} strict.")


def _advice(grade: Grade) -> list[str]:
    lines = [
        f"advisory: {growth.name} grows like {growth.fitted}" for growth in grade.growth if growth.fitted
    ]
    if measured := grade.readability:
        lines.append(
            f"advisory: {measured.source_lines} lines, longest function {measured.longest_function}, "
            f"nesting {measured.deepest_nesting}, complexity {measured.highest_complexity}"
        )
    return lines


def _headroom(gold: Grade | EngineError | None) -> str:
    """How many times each gate's limits hold what the gold used, such as " headroom 12x 8x/31x"."""
    gates = [
        f"{gate.cpu_limit / gate.cpu_seconds:.0f}x"
        + (f"/{gate.memory_limit / max(gate.memory_mb, 1):.0f}x" if gate.memory_limit else "")
        for gate in (gold.gates if isinstance(gold, Grade) else ())
    ]
    return " ".join([" headroom", *gates]) if gates else ""


def _count(result: Grade | EngineError) -> str:
    return "error" if isinstance(result, EngineError) else f"{result.passed}/{result.runnable}"


def _percent(fraction: float | None) -> str:
    return "unknown" if fraction is None else f"{fraction:.1%}"


def _indented(text: str) -> str:
    return "\n".join(f"       {line}" for line in text.splitlines()[:_MESSAGE_LINES])
