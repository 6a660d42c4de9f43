"""Which records a merge keeps."""

from collections import defaultdict

from .reading import history_of, read, trail
from .records import COPY


def worth_keeping(merged, segments, views):
    """The records of `merged` that must stay, given all the store's segments.

    Equal reads at the present view stay equal later, since a read includes its expiry.
    """
    candidates = {record.version: record for segment in merged for record in segment.records}
    keys = {key for segment in segments for key in segment.by_key}
    histories = defaultdict(list, {key: list(history_of(segments, key)) for key in keys})
    consulted = {
        record.version
        for key in keys
        for view in views
        for base, touch, _ in trail(key, histories.__getitem__, view)
        for record in (base, touch)
        if record
    }
    kept = consulted & candidates.keys()
    for history in histories.values():
        history[:] = [each for each in history if each.version in kept or each.version not in candidates]
    remains = _Remains(histories, views)

    # Dropping a record can leave an older or a newer one without a purpose.
    while dropped := {version for version in sorted(kept) if remains.drop_if_unseen(version)}:
        kept -= dropped
    return [candidates[version] for version in sorted(kept)]


class _Remains:
    def __init__(self, histories, views):
        self._histories, self._views = histories, views
        self._bears_on, self._copied_to = defaultdict(list), defaultdict(set)
        for key, history in histories.items():
            for record in history:
                self._bears_on[record.version].append(key)
                if record.kind == COPY:
                    self._copied_to[record.value].add(key)
        self._promised = {key: self._reads(key) for key in list(histories)}

    def drop_if_unseen(self, version):
        before = {key: self._histories[key] for key in self._bears_on[version]}
        for key, history in before.items():
            self._histories[key] = [record for record in history if record.version != version]
        if all(self._reads(key) == self._promised[key] for key in self._downstream(before)):
            return True
        self._histories.update(before)
        return False

    def _reads(self, key):
        return [read(key, self._histories.__getitem__, view) for view in self._views]

    def _downstream(self, keys):
        """These keys, their copies, and so on. A copy hides a change that leaves value and expiry alone."""
        waiting, seen = list(keys), set(keys)
        while waiting:
            key = waiting.pop()
            yield key
            waiting += self._copied_to[key] - seen
            seen |= self._copied_to[key]
