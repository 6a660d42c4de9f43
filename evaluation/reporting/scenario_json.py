"""`mihaco eval report --json`. Null means unknown."""

from typing import Any

from evaluation.agents.records import Tokens
from evaluation.scenarios.figures import Figures
from evaluation.scenarios.summary import Cell, ScoredTrial, Standing, Summary
from evaluation.scenarios.winners import winner_by_quality_per_dollar, winner_by_score
from evaluation.suite.scenario import Scenario

Json = dict[str, Any]


def report_document(summary: Summary, *, cache_only: bool = False) -> Json:
    judge, describe = summary.results.judge, _cache if cache_only else _cell
    scenarios = [
        {
            "scenario_name": scenario.name,
            "category": scenario.category,
            "agents": {agent: describe(scenario, cell) for agent, cell in cells.items()},
        }
        for scenario, cells in summary.rows
    ]
    if cache_only:
        agents = {one.agent: _usage(one.figures.tokens) for one in summary.by_score}
        return {"scenarios": scenarios, "aggregate": {"agents": agents}}
    return {
        "judge": {"name": judge.name, "model": judge.model} if judge else None,
        "repetitions": summary.results.repetitions,
        "scenarios": scenarios,
        "aggregate": _aggregate(summary),
        "warnings": summary.warnings,
    }


def _aggregate(summary: Summary) -> Json:
    winner, by_value = winner_by_score(summary), summary.by_quality_per_dollar
    return {
        "agents": {one.agent: _standing(one) for one in summary.by_score},
        "by_score": [one.agent for one in summary.by_score if one.figures.score is not None],
        "by_quality_per_dollar": [one.agent for one in by_value if one.quality_per_dollar is not None],
        "winner": winner.agent,
        "winner_note": winner.reason,
        "quality_per_dollar_winner": winner_by_quality_per_dollar(summary).agent,
    }


def _standing(standing: Standing) -> Json:
    return {
        **_figures(standing.figures),
        "quality_per_dollar": standing.quality_per_dollar,
        "scenarios_scored": sum(score is not None for score in standing.scores),
    }


def _cell(scenario: Scenario, cell: Cell) -> Json:
    return _figures(cell.figures) | _cache(scenario, cell) | {"trials": list(map(_trial, cell.trials))}


def _cache(scenario: Scenario, cell: Cell) -> Json:
    numbers = range(1, len(scenario.turns) + 1)
    return {
        **_usage(cell.figures.tokens),
        "turns": [{"turn": number, **_usage(cell.turn_tokens(number))} for number in numbers],
        "cache_checks": [
            {"repetition": scored.trial.repetition, **check.model_dump()}
            for scored in cell.trials
            for check in scored.checks.cache
        ],
    }


def _trial(scored: ScoredTrial) -> Json:
    verdicts = scored.judgement.verdicts if scored.judgement else ()
    turns = scored.trial.conversation.turns
    return {
        "repetition": scored.trial.repetition,
        **_figures(scored.figures),
        "cost_sources": sorted({turn.cost.source for turn in turns if turn.cost}),
        "error": scored.error or None,
        "timed_out": any(turn.timed_out for turn in turns),
        "checks": [check.model_dump() for check in scored.checks.expected],
        "marks": [{"turn": v.turn, **mark.model_dump()} for v in verdicts for mark in v.marks or ()],
    }


def _figures(figures: Figures) -> Json:
    return {
        "weighted_score": figures.score,
        "rubric_score": figures.rubric_score,
        "checks_passed": figures.checks_passed,
        **_usage(figures.tokens),
        "cost_usd": figures.cost_usd,
        "judge_cost_usd": figures.judge_cost_usd,
        "duration_seconds": figures.seconds,
        "tool_calls": figures.tool_calls,
    }


def _usage(tokens: Tokens | None) -> Json:
    fields = {
        "input_tokens": "input",
        "output_tokens": "output",
        "cache_create": "cache_write",
        "cache_read": "cache_read",
    }
    return {
        "tokens": {key: getattr(tokens, field) if tokens else None for key, field in fields.items()},
        "cache_hit_rate": tokens.hit_rate if tokens else None,
    }
