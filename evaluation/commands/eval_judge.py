"""`mihaco eval judge`, and the steps that `run` shares with it."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from evaluation.agents.prices import own_prices
from evaluation.errors import InputError
from evaluation.judging.judges import find_judge, judges_file
from evaluation.judging.rubric import judge_conversation
from evaluation.reporting.progress import printable, progress
from evaluation.reporting.scenario_report import print_report
from evaluation.reporting.scenario_words import trial_line
from evaluation.scenarios.checks import is_finished
from evaluation.scenarios.results import Results, Trial, load_results, results_path, save_results
from evaluation.scenarios.results_folder import sole_writer
from evaluation.scenarios.summary import scored, summarise
from evaluation.suite.scenario import Scenario
from evaluation.suite.scenario_files import load_scenarios


def judge(options: argparse.Namespace) -> int:
    path = results_path(options.results)
    load_results(path)  # before the lock, which would create a mistyped folder
    with sole_writer(path.parent), kept_when_interrupted(path):
        results = _prepared(load_results(path), options)
        save_results(path, results)
        failed = False
        with progress(len(results.trials), "Judging") as advance:
            for saved in results.trials:
                trial = judged(results, saved, only_missing=options.missing)
                results = results.with_trial(trial)
                save_results(path, results)
                title = title_of(results, trial.scenario, trial.agent, trial.repetition)
                problem = trial.judgements[-1].problem if trial is not saved else ""
                failed = failed or bool(problem)
                # The summary would hide this failure behind the same judge's earlier verdict.
                advance(
                    f"{title}: {f'unjudged. {problem}' if problem else trial_line(scored(results, trial))}"
                )
    return conclude(results, path) or int(failed)


def judged(results: Results, trial: Trial, *, only_missing: bool = False) -> Trial:
    scenario = results.scenario_of(trial)
    if not (results.judge and scenario.needs_judge and is_finished(trial.conversation)):
        return trial
    earlier = trial.judgement_by(results.judge, scenario) if only_missing else None
    if earlier and earlier.complete:
        return trial
    judgement = judge_conversation(scenario, trial.conversation, results.judge, resume=earlier)
    return trial.with_judgement(judgement, replacing=earlier)


def conclude(results: Results, path: Path) -> int:
    summary = summarise(results)
    print_report(summary, sys.stdout)
    print(f"Results: {path}")
    return int(any(trial.error for trial in summary.trials))


def title_of(results: Results, scenario: str, agent: str, repetition: int) -> str:
    return f"{scenario}, {agent}" + (f", repetition {repetition}" if results.repetitions > 1 else "")


def warn(*warnings: str | None) -> None:
    for warning in filter(None, warnings):
        print(f"Warning: {printable(warning)}", file=sys.stderr)


@contextmanager
def kept_when_interrupted(path: Path) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print(f"What had finished is kept in {path}.", file=sys.stderr)
        raise


def _prepared(results: Results, options: argparse.Namespace) -> Results:
    scenarios = _mended(results, options.scenarios) if options.scenarios else results.scenarios
    # Filling gaps with another judge would mean paying for every turn again.
    last_used = results.judge.name if options.missing and results.judge else None
    chosen = find_judge(options.judge_agent or last_used)
    if any(scenario.needs_judge for scenario in scenarios):
        if chosen is None:
            raise InputError(f"There is no judge. Name one in {judges_file()}; see docs/scenarios.md.")
        chosen.api_key()
    own_prices()
    return results.model_copy(update={"scenarios": scenarios, "judge": chosen})


def _mended(results: Results, source: Path) -> tuple[Scenario, ...]:
    loaded = load_scenarios(source)
    warn(*loaded.warnings)
    newer = {scenario.name: scenario for scenario in loaded.scenarios}
    if not any(saved.name in newer for saved in results.scenarios):
        raise InputError(f"{source} holds none of the scenarios that were played.")
    scenarios = []
    for saved in results.scenarios:
        scenario = newer.get(saved.name, saved)
        if scenario.visible_digest != saved.visible_digest:
            warn(f"{saved.name} has new prompts or files and must be run again. Its saved rubric is used.")
            scenario = saved
        scenarios.append(scenario)
    return tuple(scenarios)
