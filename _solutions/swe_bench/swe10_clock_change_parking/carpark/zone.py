"""How a clock is set."""

from bisect import bisect_right
from datetime import UTC, datetime, timedelta, tzinfo


class Zone(tzinfo):
    """A `tzinfo` with folds as in PEP 495, from an offset in minutes and a list of (when, new offset)."""

    def __init__(self, offset, changes=()):
        self._changes = [
            datetime.fromisoformat(when).astimezone(UTC).replace(tzinfo=None) for when, _ in changes
        ]
        self._offsets = [timedelta(minutes=minutes) for minutes in (offset, *(new for _, new in changes))]
        self._walls = [
            [when + pick(self._offsets[place : place + 2]) for place, when in enumerate(self._changes)]
            for pick in (max, min)
        ]

    def utcoffset(self, moment):
        return self._offsets[bisect_right(self._walls[moment.fold], moment.replace(tzinfo=None))]

    def fromutc(self, moment):
        offset = self._offsets[bisect_right(self._changes, moment.replace(tzinfo=None))]
        local = moment + offset
        return local.replace(fold=int(self.utcoffset(local) != offset))

    def next_change(self, moment):
        """The first after a moment in UTC, or None."""
        place = bisect_right(self._changes, moment.replace(tzinfo=None))
        return self._changes[place].replace(tzinfo=UTC) if place < len(self._changes) else None

    def dst(self, moment):
        return None

    def tzname(self, moment):
        return None
