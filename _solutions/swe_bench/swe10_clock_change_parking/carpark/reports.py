"""How full the car park was."""

from datetime import UTC, datetime, timedelta

from .clock import MINUTE, run_from, show

DAY = timedelta(days=1)


def _periods(zone, date):
    midnight = datetime.fromisoformat(date).replace(tzinfo=UTC)
    start = midnight - DAY  # an offset is less than a day
    while start < midnight + 2 * DAY:
        wall = start.astimezone(zone)
        end = start + run_from(start, 60 - wall.minute, zone) * MINUTE
        if wall.date() == midnight.date():
            yield start, end
        start = end


def occupancy(stays, zone, date):
    return [
        (show(start, zone), sum(entry < end and start < departure for entry, departure in stays))
        for start, end in _periods(zone, date)
    ]
