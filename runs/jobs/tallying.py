"""Keeping a run's tally true to its trials."""

import math
import struct
from collections import defaultdict
from typing import Any

from django.db.models import Count, F, Q, Sum

from runs.models import Run, Status, Tally
from runs.models.consumption import CONSUMPTION_FIELDS
from runs.models.tallies import TALLY_COLUMNS

_ROW = struct.Struct(f"<{len(TALLY_COLUMNS)}d")


def update_tally(run: Run) -> None:
    if run.status == Status.DONE and not run.withdrawn and not run.trials.filter(result__score=None).exists():
        Tally.objects.update_or_create(
            run=run, defaults={"sums": _sums_of(run), "measures": _measures_of(run)}
        )
    else:
        Tally.objects.filter(run=run).update(sums=None)


def _sums_of(run: Run) -> bytes:
    rows: Any = run.trials.values("item").annotate(
        trials=Count("pk"),
        sum_score=Sum("result__score"),
        score_squared=Sum(F("result__score") * F("result__score")),
        strict=Count("pk", filter=Q(result__strict=True)),
        copied=Count("pk", filter=~Q(reference="")),
        unsandboxed=Count("pk", filter=Q(sandboxed=False) | Q(result__isolation="unsandboxed")),
        in_process=Count("pk", filter=Q(result__isolation="in-process")),
        **{f"sum_{name}": Sum(name) for name in CONSUMPTION_FIELDS},
        **{f"known_{name}": Count(name) for name in CONSUMPTION_FIELDS},
    )
    packed = []
    for row in rows:
        used = {
            n: row[f"sum_{n}"] if row[f"known_{n}"] == row["trials"] else math.nan for n in CONSUMPTION_FIELDS
        }
        packed.append(
            _ROW.pack(*({**row, **used, "score": row["sum_score"]}[name] for name in TALLY_COLUMNS))
        )
    return b"".join(packed)


def _measures_of(run: Run) -> dict[int, dict[str, tuple[float, int]]]:
    found: dict[int, dict[str, tuple[float, int]]] = defaultdict(dict)
    for item, measures in run.trials.values_list("item", "result__measures"):
        for name, value in measures.items():
            total, count = found[item].get(name, (0, 0))
            found[item][name] = total + value, count + 1
    return found
