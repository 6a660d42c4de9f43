"""How full the rooms were, and who shared them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from wards.timeline import Span

DAY = 24 * 60


def census(spans: Iterable[Span]) -> list[tuple[str, int, int, int]]:
    changes: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for span in spans:
        changes[span.room][span.start] += 1
        changes[span.room][span.end] -= 1
    days: dict[tuple[str, int], tuple[int, int]] = {}
    for room, steps in sorted(changes.items()):
        present = 0
        for start, end in pairwise(sorted(steps)):
            present += steps[start]
            if not present:
                continue
            for day in range(start - start % DAY, end, DAY):
                peak, minutes = days.get((room, day), (0, 0))
                length = min(end, day + DAY) - max(start, day)
                days[room, day] = max(peak, present), minutes + present * length
    return [(*place, *figures) for place, figures in days.items()]


def contacts(spans: Iterable[Span]) -> list[tuple[str, str, int, int]]:
    rooms: defaultdict[str, list[Span]] = defaultdict(list)
    runs: defaultdict[tuple[str, ...], list[range]] = defaultdict(list)
    for span in sorted(spans, key=lambda span: span.start):
        present = rooms[span.room] = [other for other in rooms[span.room] if other.end > span.start]
        for other in present:
            together = runs[tuple(sorted((span.patient, other.patient)))]
            continues = together and together[-1].stop == span.start
            together.append(
                range(together.pop().start if continues else span.start, min(span.end, other.end))
            )
        present.append(span)
    return [
        (*pair, sum(map(len, together)), max(map(len, together))) for pair, together in sorted(runs.items())
    ]
