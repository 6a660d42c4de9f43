"""How full the car park was."""

from datetime import datetime

from .clock import MINUTE, show

HOUR = 60 * MINUTE


def occupancy(stays, zone, date):
    midnight = datetime.fromisoformat(date).replace(tzinfo=zone)
    starts = (midnight + hour * HOUR for hour in range(24))
    return [
        (show(start, zone), sum(entry < start + HOUR and start < end for entry, end in stays))
        for start in starts
    ]
