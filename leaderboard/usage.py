"""The cache's hit rate, turn by turn."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Count, F, Sum

from leaderboard.entries import Entry
from runs.models import Turn


def hit_rates_by_turn(entries: Sequence[Entry]) -> list[tuple[Entry, list[float | None]]]:
    """For those whose turns are stored. A turn's rate is unknown if any of its counts is."""
    if not entries:
        return []
    turns = Turn.objects.filter(
        trial__run__in=[run.pk for entry in entries for run in entry.runs],
        trial__item__in=[item.pk for item in entries[0].board_items],
        attempt=F("trial__agent_attempt"),
    )
    rows = turns.values("number", configuration=F("trial__run__configuration")).annotate(
        turns=Count("pk"),
        metered=Count("input_tokens"),
        read=Sum("cache_read_tokens"),
        prompt=Sum(F("input_tokens") + F("cache_write_tokens") + F("cache_read_tokens")),
    )
    rates: dict[int, dict[int, float | None]] = defaultdict(dict)
    for row in rows.order_by():
        whole = row["metered"] == row["turns"] and row["prompt"]
        rates[row["configuration"]][row["number"]] = row["read"] / row["prompt"] if whole else None
    numbers = range(1, max((max(by_turn) for by_turn in rates.values()), default=0) + 1)
    found = [(entry, rates.get(entry.configuration.pk)) for entry in entries]
    return [(entry, [by_turn.get(number) for number in numbers]) for entry, by_turn in found if by_turn]
