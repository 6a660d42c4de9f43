"""From rows that overlap to where each patient really was."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from wards.errors import RecordError


class Stay(NamedTuple):
    patient: str
    room: str | None
    start: int
    end: int | None
    entered: int


class Span(NamedTuple):
    patient: str
    room: str
    start: int
    end: int


def resolve(stays: Iterable[Stay], now: int) -> list[Span]:
    by_patient = defaultdict(list)
    for stay in sorted(stays, key=lambda stay: stay.entered):
        if stay.end is not None and stay.end < stay.start:
            raise RecordError(f"a stay of {stay.patient} ends before it starts")
        end = now if stay.end is None else min(stay.end, now)
        if stay.start < end:
            by_patient[stay.patient].append(stay._replace(end=end))
    spans: list[Span] = []
    for patient in sorted(by_patient):
        for span in _uppermost(by_patient[patient]):
            last = spans[-1] if spans else None
            if last and (last.patient, last.room, last.end) == (patient, span.room, span.start):
                spans[-1] = last._replace(end=span.end)
            else:
                spans.append(span)
    return spans


def _uppermost(stays: list[Stay]) -> Iterator[Span]:
    """Sweeps one patient's stays, in which later ones hide earlier ones."""
    waiting = sorted(enumerate(stays), key=lambda pair: pair[1].start, reverse=True)
    covering: list[tuple[int, Stay]] = []
    for start, end in pairwise(sorted({time for stay in stays for time in (stay.start, stay.end)})):
        while waiting and waiting[-1][1].start == start:
            rank, stay = waiting.pop()
            heapq.heappush(covering, (-rank, stay))
        while covering and covering[0][1].end <= start:
            heapq.heappop(covering)
        if covering and (top := covering[0][1]).room is not None:
            yield Span(top.patient, top.room, start, end)
