"""Where a run stands: what its page and the API say of it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from statistics import fmean

from django.conf import settings

from evaluation.agents.records import Tokens
from evaluation.grading.scores import TaskScore, Total, total_of
from evaluation.suite.aspects import Aspect
from runs.forecasts import time_for
from runs.jobs.broker import AGENTS
from runs.models import Halt, Item, Origin, Run, Stage, State, SuiteRevision, Trial
from runs.tracks.calibrating import failed_aspects
from runs.waiting import why_waiting


@dataclass(frozen=True)
class ItemStanding:
    item: Item
    trials: list[Trial]  # one for each repetition

    @cached_property
    def score(self) -> TaskScore:
        """Over several repetitions: the mean, with the tests added up, and strict only if each was."""
        item = self.item
        scores = [trial.score for trial in self.trials if trial.score is not None]
        results = [trial.result for trial in self.trials if trial.result]
        if len(scores) < len(self.trials):
            states = {trial.state for trial in self.trials}
            outcome = (
                "error" if State.ERROR in states else "unscored" if states == {State.DONE} else "pending"
            )
            return TaskScore.unknown(item.key, item.category, item.weight, outcome)
        outcomes = {result.outcome for result in results}
        counted = all(result.total is not None for result in results)
        return TaskScore(
            id=item.key,
            category=item.category,
            weight=item.weight,
            passed=sum(result.passed or 0 for result in results) if counted else None,
            total=sum(result.total or 0 for result in results) if counted else None,
            skipped=sum(result.skipped for result in results),
            partial=fmean(scores),
            strict=int(all(result.strict for result in results)),
            outcome=outcomes.pop() if len(outcomes) == 1 else "graded",
        )

    @property
    def lines(self) -> float | None:
        sizes = [trial.result.measures.get("lines") if trial.result else None for trial in self.trials]
        return None if None in sizes else fmean(size or 0 for size in sizes)

    @property
    def runnable(self) -> int:
        return (self.score.total or 0) - self.score.skipped

    @property
    def cost_usd(self) -> float | None:
        costs = [trial.cost_usd for trial in self.trials if trial.cost_usd is not None]
        return sum(costs) if len(costs) == len(self.trials) else None


@dataclass(frozen=True)
class CategoryStanding:
    name: str
    items: list[ItemStanding]

    @cached_property
    def total(self) -> Total:
        return total_of([item.score for item in self.items])


class Standing:
    def __init__(self, run: Run) -> None:
        self.run = run
        trials = run.trials.select_related("item", "result")
        trials = trials.defer("item__statement", "item__definition", "result__details")
        self.trials = list(trials.order_by("item__category", "item__key", "repetition"))
        self.items = [
            ItemStanding(item, list(group)) for item, group in groupby(self.trials, lambda trial: trial.item)
        ]
        self.categories = [
            CategoryStanding(name, list(group))
            for name, group in groupby(self.items, lambda entry: entry.item.category)
        ]
        self.total = total_of([item.score for item in self.items])
        self.counts = {state.value: 0 for state in State} | Counter(trial.state for trial in self.trials)

    @property
    def finished(self) -> int:
        return self.counts[State.DONE] + self.counts[State.ERROR]

    @property
    def errors(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.state == State.ERROR]

    @property
    def copies(self) -> int:
        return sum(bool(trial.reference) for trial in self.trials)

    @property
    def isolations(self) -> set[str]:
        """Each way in which some of it ran with less than a sandbox of its own."""
        found = {trial.result.isolation for trial in self.trials if trial.result}
        found |= {"unsandboxed" for trial in self.trials if not trial.sandboxed}
        return found - {"", "sandboxed"}

    @property
    def failed_aspects(self) -> list[Aspect]:
        return failed_aspects(self.run.revision, self.run.judge)

    @property
    def outdated(self) -> bool:
        return self.run.revision != SuiteRevision.current(self.run.revision.track)

    @cached_property
    def obstacle(self) -> str | None:
        return why_waiting(self.run)

    @property
    def can_be_scored_again(self) -> bool:
        possible = self.run.origin != Origin.BASELINE if self.outdated else self.run.halt != Halt.CANCELLED
        return possible and bool(self.played)

    @property
    def ranked_overall(self) -> bool:
        return len(self.items) == self.run.revision.items.count()

    @cached_property
    def played(self) -> list[Trial]:
        """Those whose agent has finished."""
        return [trial for trial in self.trials if trial.stage == Stage.SCORING]

    @property
    def unpriced(self) -> int:
        return sum(trial.cost_usd is None for trial in self.played)

    @property
    def spent_usd(self) -> float | None:
        """A lower bound where some trials are unpriced, and None where none has a price."""
        spent = sum(trial.cost_usd or trial.spent_usd for trial in self.trials)
        return spent if spent or any(trial.cost_usd is not None for trial in self.trials) else None

    @property
    def cost_usd(self) -> float | None:
        return None if self.unpriced else self.spent_usd

    @property
    def tokens(self) -> Tokens | None:
        known = [tokens for trial in self.trials if (tokens := trial.tokens)]
        return sum(known, Tokens()) if known and all(trial.tokens for trial in self.played) else None

    @property
    def seconds_left(self) -> float | None:
        durations = [trial.seconds for trial in self.played if trial.seconds is not None]
        left = sum(trial.stage == Stage.AGENT and trial.state != State.ERROR for trial in self.trials)
        if self.run.origin != Origin.LAUNCHED or not self.run.active or not durations or not left:
            return None
        return time_for(left, fmean(durations), min(self.run.concurrency, settings.QUEUE_THREADS[AGENTS]))
