"""`mihaco compare`: the verdict on two results files, which can serve as a gate in CI."""

import json
from dataclasses import dataclass
from pathlib import Path

from evaluation.commands.parser import Parser
from evaluation.errors import EngineError, InputError
from evaluation.reporting.progress import printable
from evaluation.reporting.results_reader import read_results
from evaluation.scenarios.figures import over_scenarios
from evaluation.scenarios.results import load_results, results_path
from evaluation.scenarios.summary import summarise
from evaluation.statistics.intervals import weighted_mean
from evaluation.statistics.verdicts import Side, verdict_on


@dataclass(frozen=True)
class _Scored:
    path: Path
    scores: dict[str, float | None]
    weights: dict[str, float]
    versions: dict[str, object]  # what must be equal for an item's two scores to be compared
    cost_usd: float | None = None
    seconds: float | None = None

    def side(self, keys: list[str]) -> Side:
        known = [score for key in keys if (score := self.scores[key]) is not None]
        if len(known) < len(keys):
            unknown = next(key for key in keys if self.scores[key] is None)
            raise EngineError(printable(f"{self.path} has no score for {unknown}, so there is no verdict."))
        return Side(str(self.path), known, self.cost_usd, self.seconds)


def main(arguments: list[str]) -> int:
    parser = Parser(prog="mihaco compare", description="Say whether two results differ by more than chance.")
    parser.add_argument("a", type=Path, metavar="A", help="a results file: what you have now")
    parser.add_argument("b", type=Path, metavar="B", help="another, of the same items: the change")
    parser.add_argument("--fail-if-worse", action="store_true", help="exit 1 if B is measurably worse than A")
    options = parser.parse_args(arguments)
    first, second = _read(options.a), _read(options.b)
    _require_same_items(first, second)
    keys = list(first.scores)
    weights, sides = [first.weights[key] for key in keys], (first.side(keys), second.side(keys))
    verdict = verdict_on(weights, *sides)
    for side in sides:
        print(f"{weighted_mean(weights, side.scores):6.1%}  {side.name}")
    print(verdict.sentence, verdict.economy)
    print(f"They differ on {verdict.differing} of {len(keys)}; p = {verdict.p_value:.2g}.")
    if verdict.interval and verdict.detectable:
        low, high = (100 * end for end in verdict.interval)
        print(f"A less B: {low:+.1f} to {high:+.1f} points at 95%.", end=" ")
        print(f"This evidence could detect a gap of {100 * verdict.detectable:.1f}.")
    return int(options.fail_if_worse and verdict.finding == "first")


def _read(path: Path) -> _Scored:
    path = results_path(path)
    try:
        is_scenarios = json.loads(path.read_bytes()).get("track") == "scenarios"
    except (OSError, ValueError, AttributeError, RecursionError):
        is_scenarios = False  # the reader below says what is wrong
    return _scenarios_in(path) if is_scenarios else _tasks_in(path)


def _tasks_in(path: Path) -> _Scored:
    results = read_results(path)
    tasks, judge = results.tasks, results.judge
    return _Scored(
        path,
        {task.id: task.partial for task in tasks},
        {task.id: task.weight for task in tasks},
        {task.id: task.visible_digest and (task.visible_digest, task.grader_digest, judge) for task in tasks},
    )


def _scenarios_in(path: Path) -> _Scored:
    results = load_results(path)
    if len(results.configurations) > 1:
        raise InputError(f"{path} holds several agents. `mihaco eval report` compares those.")
    scenarios = [scenario for scenario in results.scenarios if scenario.has_score]
    figures = [cell.figures for one, row in summarise(results).rows if one.has_score for cell in row.values()]
    if not figures:
        raise InputError(f"No scenario of {path} has a score.")
    whole, judge = over_scenarios(scenarios, figures), results.judge and results.judge.identity
    return _Scored(
        path,
        {scenario.name: one.score for scenario, one in zip(scenarios, figures, strict=True)},
        {scenario.name: 1 for scenario in scenarios},
        {each.name: (each.visible_digest, each.scoring_digest, judge) for each in scenarios},
        whole.cost_usd,
        whole.seconds,
    )


def _require_same_items(first: _Scored, second: _Scored) -> None:
    # Comparing only what they share would let a gate pass by losing the hard ones.
    if lone := first.scores.keys() ^ second.scores.keys():
        raise InputError(
            printable(f"{min(lone)} is in only one of the files. Score the same selection twice.")
        )
    for key, version in first.versions.items():
        changed = version and second.versions[key] and version != second.versions[key]
        if changed or first.weights[key] != second.weights[key]:
            raise InputError(printable(f"{key} was not weighted, graded or judged alike in the two files."))
