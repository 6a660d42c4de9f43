"""Times as text."""

from datetime import datetime, timedelta

MINUTE = timedelta(minutes=1)


def read(text, zone):
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None:
        raise ValueError(f"{text} has no offset")
    return moment.astimezone(zone)


def show(moment, zone):
    return moment.astimezone(zone).isoformat(timespec="minutes")
