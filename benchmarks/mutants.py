"""How many small synthetic faults in the gold solutions do the graders catch? Target: 85%."""

import argparse
import ast
import os
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from evaluation.grading.grader import run_grader
from evaluation.locations import suite_root
from evaluation.suite.snapshots import snapshot_of
from evaluation.suite.tasks import Task, load_suite

TARGET = 0.85
SWAPS = [(ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.In, ast.NotIn), (ast.Is, ast.IsNot)]
SWAPS += [(ast.Add, ast.Sub), (ast.Mult, ast.FloorDiv), (ast.And, ast.Or)]
OPPOSITE = {**dict(SWAPS), **{right: left for left, right in SWAPS}, ast.Div: ast.Mult}


@dataclass(frozen=True)
class Mutant:
    task: Task
    snapshot: dict[str, bytes]
    change: str


def edits_of(node: ast.AST) -> Iterator[Callable[[], None]]:
    if isinstance(node, ast.Compare) and type(node.ops[0]) in OPPOSITE:
        yield lambda: setattr(node, "ops", [OPPOSITE[type(node.ops[0])](), *node.ops[1:]])
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp) and type(node.op) in OPPOSITE:
        yield lambda: setattr(node, "op", OPPOSITE[type(node.op)]())
    if isinstance(node, ast.If | ast.IfExp):
        yield lambda: setattr(node, "test", ast.UnaryOp(ast.Not(), node.test))
    if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        yield lambda: setattr(
            node, "value", (not node.value) if isinstance(node.value, bool) else node.value + 1
        )
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        yield lambda: setattr(node, "value", ast.Constant(None))


def sites_in(tree: ast.Module) -> list[tuple[ast.AST, Callable[[], None]]]:
    """The same list for the same source. Only the bodies of functions are mutated."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    nodes = dict.fromkeys(node for function in functions for line in function.body for node in ast.walk(line))
    return [(node, edit) for node in nodes for edit in edits_of(node)]


def mutants_of(task: Task, count: int, seed: int) -> Iterator[Mutant]:
    gold = snapshot_of(task, task.gold or {})
    names = [name for name in sorted(gold) if name.endswith(".py") and "test" not in name]
    places = [(name, index) for name in names for index in range(len(sites_in(ast.parse(gold[name]))))]
    for name, index in random.Random(f"{seed} {task.id}").sample(places, min(count, len(places))):
        tree = ast.parse(gold[name])
        node, edit = sites_in(tree)[index]
        before = ast.unparse(node).partition("\n")[0]
        edit()
        after = ast.unparse(node).partition("\n")[0]
        yield Mutant(
            task, {**gold, name: ast.unparse(tree).encode()}, f"{name}:{node.lineno} {before} -> {after}"
        )


def is_caught(mutant: Mutant) -> bool:
    return not run_grader(mutant.task, mutant.snapshot, stop_at_failure=True).strict


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--category", action="append", default=[])
    parser.add_argument("--task", action="append", default=[])
    parser.add_argument("--count", type=int, default=10, help="mutants of each gold")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    tasks = load_suite(suite_root()).select(
        track="correctness", categories=options.category, names=options.task
    )
    mutants = [mutant for task in tasks for mutant in mutants_of(task, options.count, options.seed)]
    results = defaultdict(list)
    with ThreadPoolExecutor(options.jobs) as pool:
        for mutant, caught in zip(mutants, pool.map(is_caught, mutants), strict=True):
            results[mutant.task.category].append(caught)
            if not caught:
                print(f"survived {mutant.task.id} {mutant.change}", flush=True)
    for category, found in results.items():
        print(f"{category}: {sum(found)}/{len(found)}")
    caught = sum(map(sum, results.values()))
    print(f"Caught {caught}/{len(mutants)} = {caught / len(mutants):.1%} (target {TARGET:.0%}).")
    return int(caught < TARGET * len(mutants))


if __name__ == "__main__":
    raise SystemExit(main())
