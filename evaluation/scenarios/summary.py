"""Results arranged by scenario and agent, as every report shows them."""

from dataclasses import dataclass

from evaluation.agents.records import Tokens
from evaluation.judging.judgements import Judgement
from evaluation.scenarios.checks import Checks, check
from evaluation.scenarios.figures import (
    Figures,
    figures_of,
    mean_tokens,
    over_repetitions,
    over_scenarios,
    quality_per_dollar,
)
from evaluation.scenarios.results import Results, Trial
from evaluation.suite.scenario import Scenario


@dataclass(frozen=True)
class ScoredTrial:
    trial: Trial
    checks: Checks
    judgement: Judgement | None
    figures: Figures

    @property
    def error(self) -> str:
        """The agent's or the judge's, and empty where there was none."""
        if error := self.trial.conversation.error:
            return f"{error.kind.replace('_', ' ')}: {error.message}"
        return f"unjudged. {self.judgement.problem}" if self.judgement and self.judgement.problem else ""

    def mark(self, turn: int, criterion: str) -> int | None:
        verdicts = self.judgement.verdicts if self.judgement else ()
        marks = (mark for verdict in verdicts if verdict.turn == turn for mark in verdict.marks or ())
        return next((mark.value for mark in marks if mark.criterion == criterion), None)


@dataclass(frozen=True)
class Cell:
    """One agent on one scenario."""

    trials: tuple[ScoredTrial, ...]
    figures: Figures  # of the mean trial; unknown until every repetition is there

    def turn_tokens(self, turn: int) -> Tokens | None:
        played = [scored.trial.conversation.turns[turn - 1 : turn] for scored in self.trials]
        return mean_tokens([turns[0].usage.tokens if turns else None for turns in played], len(played))


@dataclass(frozen=True)
class Standing:
    """One agent on all scenarios."""

    agent: str
    figures: Figures
    quality_per_dollar: float | None
    scores: tuple[float | None, ...]  # of each scenario that has one


@dataclass(frozen=True)
class Summary:
    results: Results
    rows: tuple[tuple[Scenario, dict[str, Cell]], ...]
    by_score: tuple[Standing, ...]  # the best first, and those without a score last

    @property
    def by_quality_per_dollar(self) -> tuple[Standing, ...]:
        return tuple(sorted(self.by_score, key=lambda standing: _best_first(standing.quality_per_dollar)))

    @property
    def trials(self) -> list[ScoredTrial]:
        return [scored for _, cells in self.rows for cell in cells.values() for scored in cell.trials]

    @property
    def warnings(self) -> list[str]:
        warned = (s for s in self.trials if s.judgement and s.judgement.warning)
        return list(dict.fromkeys(f"{s.trial.agent}: {s.judgement.warning}" for s in warned if s.judgement))


def scored(results: Results, trial: Trial) -> ScoredTrial:
    scenario = results.scenario_of(trial)
    judgement = trial.judgement_by(results.judge, scenario)
    figures = figures_of(scenario, trial.conversation, judgement, trial.failed_attempts)
    return ScoredTrial(trial, check(scenario, trial.conversation), judgement, figures)


def summarise(results: Results) -> Summary:
    agents = [configuration.name for configuration in results.configurations]
    rows = tuple((one, {agent: _cell(results, one, agent) for agent in agents}) for one in results.scenarios)
    standings = [_standing(agent, results, [cells[agent].figures for _, cells in rows]) for agent in agents]
    return Summary(results, rows, tuple(sorted(standings, key=lambda one: _best_first(one.figures.score))))


def _cell(results: Results, scenario: Scenario, agent: str) -> Cell:
    trials = [scored(results, t) for t in results.trials if (t.scenario, t.agent) == (scenario.name, agent)]
    whole = len(trials) == results.repetitions
    return Cell(tuple(trials), over_repetitions([trial.figures for trial in trials]) if whole else Figures())


def _standing(agent: str, results: Results, figures: list[Figures]) -> Standing:
    total = over_scenarios(results.scenarios, figures)
    scores = (
        one.score for scenario, one in zip(results.scenarios, figures, strict=True) if scenario.has_score
    )
    return Standing(
        agent, total, quality_per_dollar(total.score, total.cost_usd, len(figures)), tuple(scores)
    )


def _best_first(value: float | None) -> tuple[bool, float]:
    return value is None, -(value or 0)
