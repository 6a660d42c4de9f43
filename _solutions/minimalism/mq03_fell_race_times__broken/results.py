"""The results page."""

from finishes import Finish, finishers
from stopwatch import to_seconds


def _elapsed(finish: Finish) -> int:
    if finish.time.count(":") == 2:
        hours, rest = finish.time.split(":", 1)
        return int(hours) * 3600 + to_seconds(rest)
    return to_seconds(finish.time)


def placings(sheet: list[Finish]) -> list[int]:
    """The finishers' bibs, winner first."""
    return [finish.bib for finish in sorted(finishers(sheet), key=_elapsed)]
