"""The store."""

from functools import partial

from .reading import history_of, read, scan
from .records import COPY, DELETE, PUT, TOUCH, WIPE, Record
from .retention import worth_keeping
from .segment import Segment
from .views import Snapshots, View


class Store:
    def __init__(self):
        self._segments = [Segment()]  # oldest first; the last is the one in memory
        self._snapshots = Snapshots()
        self._version = self._time = 0
        self._deleted_at = {}

    def put(self, key, value, ttl=None):
        return self._write(PUT, key, value, ttl)

    def touch(self, key, ttl=None):
        """Give a live key a new expiry. For any other key, write nothing and return None."""
        return self._write(TOUCH, key, None, ttl) if self.get(key) else None

    def copy(self, source, key):
        """Give `key` the value and expiry of a live source. For any other, write nothing and return None."""
        return self._write(COPY, key, source) if self.get(source) else None

    def delete(self, key):
        self._deleted_at[key] = self._write(DELETE, key)
        return self._deleted_at[key]

    def wipe(self, prefix):
        return self._write(WIPE, prefix)

    def tick(self, seconds):
        if seconds < 0:
            raise ValueError("the clock only moves forward")
        self._time += seconds

    def get(self, key, snapshot=None):
        return read(key, partial(history_of, self._segments), self._view(snapshot))

    def scan(self, prefix="", snapshot=None):
        view = self._view(snapshot)
        found = scan(prefix, self._segments, view)
        return {
            key: entry
            for key, entry in found.items()
            if not entry[1] < self._deleted_at.get(key, 0) <= view.version
        }

    def snapshot(self):
        return self._snapshots.take(self._view())

    def release(self, snapshot):
        del self._snapshots.open[snapshot]

    def flush(self):
        """Makes a segment, even an empty one."""
        self._segments.append(Segment())

    def segments(self):
        return [[record.version for record in segment.records] for segment in self._segments[:-1]]

    def merge(self, first, last):
        """Places in `segments()`, both included. They may be the same."""
        if not 0 <= first <= last < len(self._segments) - 1:
            raise IndexError("no such segments")
        views = [*self._snapshots.open.values(), self._view()]
        kept = worth_keeping(self._segments[first : last + 1], views)
        self._segments[first : last + 1] = [Segment(kept)]

    def _view(self, snapshot=None):
        return View(self._version, self._time) if snapshot is None else self._snapshots.open[snapshot]

    def _write(self, kind, key, value=None, ttl=None):
        self._version += 1
        self._segments[-1].append(
            Record(self._version, kind, key, value, None if ttl is None else self._time + ttl, self._time)
        )
        return self._version
