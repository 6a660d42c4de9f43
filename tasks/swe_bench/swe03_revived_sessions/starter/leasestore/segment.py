"""A run of records, oldest first."""

from .records import WIPE


class Segment:
    def __init__(self, records=()):
        self.records, self.by_key, self._wipes = [], {}, []
        for record in records:
            self.append(record)

    def append(self, record):
        self.records.append(record)
        if record.kind == WIPE:
            self._wipes.append(record)
        else:
            self.by_key.setdefault(record.key, []).append(record)

    def history(self, key):
        """The records here that bear on a key, newest first."""
        wipes = [wipe for wipe in self._wipes if key.startswith(wipe.key)]
        own = self.by_key.get(key, [])
        return sorted(own + wipes, reverse=True) if wipes else reversed(own)
