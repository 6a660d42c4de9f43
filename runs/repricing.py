"""Pricing stored turns again, after prices.yaml or the price list has changed."""

from django.db import transaction

from evaluation.agents.prices import cost_of, own_prices
from runs.jobs import broker
from runs.jobs.changes import changing
from runs.models import Run, Stage, Trial, Turn
from runs.models.consumption import price_columns


@transaction.atomic
def request_repricing() -> int:
    """Returns the number of runs, each of which a worker then prices."""
    own_prices()  # a mistake in the file should reach whoever asked
    runs = list(Run.objects.filter(trials__turns__isnull=False).values_list("pk", flat=True).distinct())
    for run_id in runs:
        broker.publish("reprice", run_id, broker.GRADING)
    return len(runs)


def reprice_run(run_id: int) -> None:
    turns = list(Turn.objects.filter(trial__run=run_id))
    for turn in turns:
        record = turn.record.model_copy(update={"cost": cost_of(turn.record.usage)})
        turn.content = record.model_dump(mode="json", exclude={"raw"})
        turn.cost_usd, turn.saved_usd = price_columns(record).values()
    with changing(run_id) as run:
        Turn.objects.bulk_update(turns, ["content", "cost_usd", "saved_usd"], batch_size=100)
        trials = list(run.trials.filter(turns__isnull=False).distinct().prefetch_related("turns"))
        for trial in trials:
            trial.add_up(list(trial.turns.all()), finished=trial.stage == Stage.SCORING)
        Trial.objects.bulk_update(trials, ["cost_usd", "saved_usd", "spent_usd"], batch_size=100)
