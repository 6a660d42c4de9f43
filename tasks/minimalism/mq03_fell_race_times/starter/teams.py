"""The club trophy."""

from finishes import Finish, finishers
from stopwatch import to_seconds, to_text

COUNTERS = 3


def team_time(sheet: list[Finish], club: str) -> str | None:
    """The sum of the club's three best times, if it had three finishers."""
    times = sorted(to_seconds(finish.time) for finish in finishers(sheet) if finish.club == club)
    return to_text(sum(times[:COUNTERS])) if len(times) >= COUNTERS else None
