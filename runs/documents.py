"""A run as JSON: the keys of results.json, and where the run stands. It holds nothing of a hidden test."""

from typing import Any

from evaluation.reporting.results_file import results_document
from runs.access import Sight
from runs.models import Run, Trial
from runs.models.consumption import CONSUMPTION_FIELDS
from runs.standing import Standing


def run_document(run: Run, sight: Sight) -> dict[str, Any]:
    standing, configuration = Standing(run), run.configuration
    results = results_document(
        configuration.name,
        [item.score for item in standing.items],
        track=run.revision.track,
        fingerprint=run.revision.fingerprint,
        details=[{"trials": [_trial(trial) for trial in item.trials]} for item in standing.items],
    )
    return {
        "id": run.pk,
        "status": run.status,
        "halt": run.halt or None,
        "withdrawn": run.withdrawn,
        "origin": run.origin,
        "configuration": configuration.name,
        "version": configuration.version,
        "model": configuration.model,
        "harness": configuration.harness,
        "repetitions": run.repetitions,
        "judge": run.judge or None,
        "created_at": run.created_at,
        "finished_at": run.finished_at,
        "progress": {**standing.counts, "total": len(standing.trials)},
        "waiting": standing.obstacle,
        "cost_usd": standing.cost_usd,
        "tokens": standing.tokens and standing.tokens.model_dump(),
        "reference_matches": standing.copies,
        **results,
        **({"intake": run.intake} if sight.work and run.intake else {}),
    }


def run_table(run: Run) -> list[list[object]]:
    """A row for each trial, under a row of headings."""
    rows: list[list[object]] = [
        ["id", "category", "weight", "repetition", "state", "score", "strict", "error", *CONSUMPTION_FIELDS]
    ]
    for trial in Standing(run).trials:
        item, strict = (
            trial.item,
            int(trial.result.strict) if trial.result and trial.score is not None else None,
        )
        outcome = [trial.repetition, trial.state, trial.score, strict, trial.error_kind]
        rows.append(
            [item.key, item.category, item.weight, *outcome, *(getattr(trial, n) for n in CONSUMPTION_FIELDS)]
        )
    return rows


def _trial(trial: Trial) -> dict[str, Any]:
    return {
        "id": trial.pk,
        "repetition": trial.repetition,
        "stage": trial.stage,
        "state": trial.state,
        "score": trial.score,
        "error": trial.error_kind or None,
        "timed_out": trial.timed_out,
        "cost_usd": trial.cost_usd,
        "tokens": trial.tokens and trial.tokens.model_dump(),
        "seconds": trial.seconds,
        "measures": trial.result.measures if trial.result and trial.score is not None else {},
    }
