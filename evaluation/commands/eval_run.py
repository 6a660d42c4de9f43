"""`mihaco eval run`. Trials are played one at a time: side by side they would warm each other's cache."""

import argparse
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from evaluation.agents.configuration import AgentConfiguration
from evaluation.agents.cooldown import claim_start
from evaluation.agents.prices import own_prices
from evaluation.agents.records import Conversation, ErrorKind, Turn
from evaluation.commands.eval_agents import configurations_for
from evaluation.commands.eval_judge import conclude, judged, kept_when_interrupted, title_of, warn
from evaluation.judging.judges import find_judge, judges_file
from evaluation.reporting.progress import printable, progress
from evaluation.reporting.scenario_countdown import count_down
from evaluation.reporting.scenario_words import trial_line
from evaluation.scenarios.playing import play
from evaluation.scenarios.results import FILE_NAME, Results, Trial, save_results
from evaluation.scenarios.results_folder import set_aside, sole_writer
from evaluation.scenarios.summary import scored
from evaluation.suite.scenario import Scenario
from evaluation.suite.scenario_files import default_folder, load_scenarios

_ATTEMPTS = 2
_LASTING = (ErrorKind.MISSING_CLI, ErrorKind.AUTHENTICATION)  # every further trial would end the same way


def run(options: argparse.Namespace) -> int:
    source = options.scenarios or default_folder()
    results, path = _planned(options, source), options.results / FILE_NAME
    hidden = (source if source.is_dir() else source.parent, options.results)
    with sole_writer(options.results), kept_when_interrupted(path):
        if path.exists():
            print(f"The earlier results are now in {set_aside(path)}.", file=sys.stderr)
        save_results(path, results)
        warn(_warning_about_the_judge(results))
        results = _play_all(results, path, hidden)
    return conclude(results, path)


def _planned(options: argparse.Namespace, source: Path) -> Results:
    """Whatever can be refused is refused here, before anything is paid for."""
    loaded = load_scenarios(source)
    warn(*loaded.warnings)
    categories = [name.strip() for names in options.category for name in names.split(",") if name.strip()]
    results = Results(
        started_at=datetime.now(UTC),
        repetitions=options.repetitions,
        scenarios=loaded.select(categories=categories, multi_turn=options.multi_turn),
        configurations=configurations_for(options.agents, options.cache_cooldown),
        judge=find_judge(options.judge_agent),
    )
    own_prices()
    if results.judge and results.needs_judge:
        results.judge.api_key()
    return results


def _warning_about_the_judge(results: Results) -> str | None:
    if not results.needs_judge:
        return None
    if results.judge:
        return results.judge.bias_warning(configuration.model for configuration in results.configurations)
    return f"{judges_file()} names no judge, so this run has checks and usage only until it is judged."


def _play_all(results: Results, path: Path, hidden: tuple[Path, ...]) -> Results:
    given_up: set[str] = set()
    with progress(results.planned, "Trials") as advance:
        for scenario, configuration, repetition in _order(results):
            title = title_of(results, scenario.name, configuration.name, repetition)
            if configuration.name in given_up:
                advance(f"{title}: skipped, after the error above")
                continue
            *failed, conversation = _attempts(scenario, configuration, hidden, title)
            trial = Trial(
                scenario=scenario.name,
                agent=configuration.name,
                repetition=repetition,
                finished_at=datetime.now(UTC),
                conversation=conversation,
                failed_attempts=tuple(failed),
            )
            # Saved before the judge is asked, which may take minutes and be interrupted.
            save_results(path, results.with_trial(trial))
            trial = judged(results, trial)
            results = results.with_trial(trial)
            save_results(path, results)
            advance(f"{title}: {trial_line(scored(results, trial))}")
            if conversation.error and conversation.error.kind in _LASTING:
                given_up.add(configuration.name)
    return results


def _order(results: Results) -> Iterator[tuple[Scenario, AgentConfiguration, int]]:
    """Agents take turns, so that an interrupted run still compares them."""
    for scenario in results.scenarios:
        for repetition in range(1, results.repetitions + 1):
            yield from ((scenario, configuration, repetition) for configuration in results.configurations)


def _attempts(
    scenario: Scenario, configuration: AgentConfiguration, hidden: tuple[Path, ...], title: str
) -> Iterator[Conversation]:
    for attempt in range(1, _ATTEMPTS + 1):
        count_down(lambda: claim_start(configuration))
        _say(f"{title}: {'started' if attempt == 1 else 'started again, after an error'}")
        conversation = _play(scenario, configuration, hidden, title)
        yield conversation
        if not (conversation.error and conversation.error.kind.worth_retrying):
            return


def _play(
    scenario: Scenario, configuration: AgentConfiguration, hidden: tuple[Path, ...], title: str
) -> Conversation:
    numbers = iter(range(1, len(scenario.turns) + 1))

    def report(turn: Turn) -> None:
        _say(f"{title}: turn {next(numbers)} of {len(scenario.turns)} took {turn.seconds:.1f} s")

    return play(scenario, configuration, hidden=hidden, on_turn=report if scenario.multi_turn else None)


def _say(line: str) -> None:
    print(printable(line), flush=True)
