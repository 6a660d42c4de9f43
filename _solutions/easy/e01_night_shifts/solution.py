"""Weekly pay from a rota of shifts."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta

Span = tuple[datetime, datetime]

LINE = re.compile(r"(\d{4}-\d\d-\d\d) +(\d\d:\d\d)-(\d\d:\d\d)", re.ASCII)
MINUTE = timedelta(minutes=1)
LONGEST_SHIFT = timedelta(hours=16)
LONGEST_WITHOUT_BREAK = 6 * 60
BREAK = range(4 * 60, 4 * 60 + 30)
PLAIN_MINUTES = 38 * 60
SUNDAY = 6


class RotaError(ValueError):
    """A line that is no shift, or two shifts that overlap."""


def parse_shift(line: str) -> Span:
    match = LINE.fullmatch(line.strip())
    if not match:
        raise RotaError(f"not a shift: {line!r}")
    day, first, last = match.groups()
    try:
        start = datetime.fromisoformat(f"{day}T{first}")
        end = datetime.fromisoformat(f"{day}T{'00:00' if last == '24:00' else last}")
    except ValueError as error:
        raise RotaError(f"{line!r}: {error}") from error
    if end <= start:
        end += timedelta(days=1)
    if first == "24:00" or end - start > LONGEST_SHIFT:
        raise RotaError(f"not a possible shift: {line!r}")
    return start, end


def weekly_pay(lines: Iterable[str], hourly_cents: int) -> dict[date, int]:
    worked: Counter[date] = Counter()
    percent_minutes: Counter[date] = Counter()
    for stretch in _stretches(parse_shift(line) for line in lines if line.strip()):
        for minute in _paid_minutes(*stretch):
            monday = minute.date() - timedelta(days=minute.weekday())
            worked[monday] += 1
            percent_minutes[monday] += 100 + _premium(minute, worked[monday])
    return {monday: (total * hourly_cents + 3000) // 6000 for monday, total in percent_minutes.items()}


def _stretches(shifts: Iterable[Span]) -> list[Span]:
    stretches: list[Span] = []
    for start, end in sorted(shifts):
        if stretches and start < stretches[-1][1]:
            raise RotaError(f"two shifts overlap at {start}")
        if stretches and start == stretches[-1][1]:
            start, _ = stretches.pop()
        stretches.append((start, end))
    return stretches


def _paid_minutes(start: datetime, end: datetime) -> Iterator[datetime]:
    length = (end - start) // MINUTE
    for offset in range(length):
        if length <= LONGEST_WITHOUT_BREAK or offset not in BREAK:
            yield start + offset * MINUTE


def _premium(minute: datetime, place_in_week: int) -> int:
    if place_in_week > PLAIN_MINUTES:
        return 50
    if minute.weekday() == SUNDAY:
        return 40
    return 0 if 6 <= minute.hour < 22 else 25
