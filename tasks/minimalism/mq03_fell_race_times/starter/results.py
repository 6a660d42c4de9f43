"""The results page."""

from finishes import Finish, finishers
from stopwatch import to_seconds


def placings(sheet: list[Finish]) -> list[int]:
    """The finishers' bibs, winner first."""
    return [finish.bib for finish in sorted(finishers(sheet), key=lambda finish: to_seconds(finish.time))]
