"""The results.json of `mihaco eval`, as one run to import for each of its agents."""

from pathlib import Path

from evaluation.scenarios.checks import is_finished
from evaluation.scenarios.figures import figures_of
from evaluation.scenarios.results import Results, Trial, load_results
from runs.models import Blob
from runs.models.configurations import NAME_LENGTH
from runs.models.consumption import token_columns
from runs.tracks.judges import identity_of
from runs.tracks.scenario_scores import result_of
from runs.tracks.seam import ReportedRun, ReportedTrial


def reported_runs(path: Path) -> list[ReportedRun]:
    results = load_results(path)
    judge = identity_of(results.judge) if results.judge else ""
    scored = [trial for trial in results.trials if results.scenario_of(trial).has_score]
    return [
        ReportedRun(agent.name[:NAME_LENGTH], None, trials, judge, model=agent.model, harness=agent.adapter)
        for agent in results.configurations
        if (trials := [_trial(results, trial) for trial in scored if trial.agent == agent.name])
    ]


def _trial(results: Results, trial: Trial) -> ReportedTrial:
    scenario, conversation = results.scenario_of(trial), trial.conversation
    judgement = trial.judgement_by(results.judge, scenario)
    figures = figures_of(scenario, conversation, judgement, trial.failed_attempts)
    facts = {
        **token_columns(figures.tokens),
        "cost_usd": figures.cost_usd,
        "seconds": figures.seconds,
        "snapshot": Blob.of_files(conversation.files),
        "sandboxed": conversation.sandboxed,
        "timed_out": any(turn.timed_out for turn in conversation.turns),
    }
    return ReportedTrial(
        scenario.name,
        result_of(scenario, conversation, judgement) if is_finished(conversation) else None,
        trial.repetition,
        facts,
        turns=conversation.turns,
        digests=(scenario.visible_digest, scenario.scoring_digest),
    )
