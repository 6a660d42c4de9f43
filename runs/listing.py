"""Many runs at a glance, in one query."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, F, Q, Sum

from runs.models import Run, State, Trial


@dataclass(frozen=True)
class Summary:
    run: Run
    trials: int
    finished: int
    errors: int
    score: float | None
    cost_usd: float | None


def summaries(runs: Iterable[Run]) -> list[Summary]:
    runs = list(runs)
    done = Q(state=State.DONE)
    rows = (
        Trial.objects.filter(run__in=runs)
        .values("run")
        .annotate(
            trials=Count("pk"),
            done=Count("pk", filter=done),
            scored=Count("result__score", filter=done),
            errors=Count("pk", filter=Q(state=State.ERROR)),
            earned=Sum(F("result__score") * F("item__weight")),
            weight=Sum("item__weight"),
            priced=Count("cost_usd"),
            cost=Sum("cost_usd"),
        )
    )
    sums = {row["run"]: row for row in rows}
    return [
        Summary(
            run=run,
            trials=row["trials"],
            finished=row["done"] + row["errors"],
            errors=row["errors"],
            score=row["earned"] / row["weight"] if row["scored"] == row["trials"] else None,
            cost_usd=row["cost"] if row["priced"] == row["trials"] else None,
        )
        for run in runs
        if (row := sums.get(run.pk))
    ]
