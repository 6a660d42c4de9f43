"""Times as text. Inside, all are in UTC: within one zone, Python compares and subtracts by the wall clock."""

from datetime import UTC, datetime, timedelta

MINUTE = timedelta(minutes=1)


def run_from(moment, minutes, zone):
    """As many of these minutes as pass before the clock is changed."""
    change = zone.next_change(moment)
    return minutes if change is None else min(minutes, (change - moment) // MINUTE)


def read(text):
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None:
        raise ValueError(f"{text} has no offset")
    return moment.astimezone(UTC)


def show(moment, zone):
    return moment.astimezone(zone).isoformat(timespec="minutes")
