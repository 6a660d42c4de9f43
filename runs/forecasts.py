"""What a launch is likely to cost and how long it may take, going by earlier trials."""

import math
from dataclasses import dataclass

from django.conf import settings
from django.db.models import Avg, Count

from runs.jobs.broker import AGENTS
from runs.launches import Plan
from runs.models import Configuration, Stage, Trial


@dataclass(frozen=True)
class Forecast:
    configuration: Configuration
    earlier_trials: int
    cost_usd: float | None
    seconds: float | None


def forecasts(plan: Plan) -> list[Forecast]:
    saved = [configuration for configuration in plan.configurations if configuration.pk]
    earlier = Trial.objects.filter(
        run__configuration__in=saved, run__revision__track=plan.track.name, stage=Stage.SCORING
    )
    means = earlier.values_list("run__configuration").annotate(
        Count("pk"), Count("cost_usd"), Avg("cost_usd"), Avg("seconds")
    )
    known = {row[0]: row[1:] for row in means}
    threads = settings.QUEUE_THREADS[AGENTS] / len(plan.configurations)  # the runs share them
    found = []
    for configuration in plan.configurations:
        count, priced, cost, seconds = known.get(configuration.pk, (0, 0, None, None))
        total = cost * plan.trials_per_run if count and priced == count else None
        wait = time_for(plan.trials_per_run, seconds, min(plan.launch.concurrency, threads))
        found.append(Forecast(configuration, count, total, wait))
    return found


def time_for(trials: int, seconds_each: float | None, at_once: float) -> float | None:
    return None if seconds_each is None else math.ceil(trials / at_once) * seconds_each
