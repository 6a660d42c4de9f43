"""A store that keeps every write, and judges what another one kept."""

from collections import defaultdict


def live(entry, time):
    return entry if entry and (entry[2] is None or entry[2] > time) else None


def apply_write(state, version, time, kind, key, value, expires):
    if kind == "put":
        state[key] = (value, version, expires)
    elif kind == "touch" and key in state:
        state[key] = (*state[key][:2], expires)
    elif kind == "copy" and (entry := live(state.get(value), time)):
        state[key] = (entry[0], version, entry[2])
    else:
        state.pop(key, None)


def scans_after(writes, views, without=None):
    """What each view shows, by applying the writes from the oldest on. Both are in order."""
    state, scans, place = {}, [], 0
    for version, time in views:
        while place < len(writes) and writes[place][0] <= version:
            if writes[place][0] != without:
                apply_write(state, *writes[place])
            place += 1
        scans.append({key: entry for key, entry in state.items() if live(entry, time)})
    return scans


def families(writes):
    """The writes, in groups that no copy connects."""
    family = {write[3]: {write[3]} for write in writes}
    for _, _, kind, key, source, _ in writes:
        if kind == "copy":
            joined = family[key] | family.get(source, set())
            family.update(dict.fromkeys(joined, joined))
    groups = defaultdict(list)
    for write in writes:
        groups[id(family[write[3]])].append(write)
    return groups.values()


class Replay:
    def __init__(self, keys):
        self.keys, self.writes, self.state = sorted(keys), [], {}
        self.version = self.time = self.flushed = self.taken = 0
        self.snapshots, self.segments = {}, []

    def apply(self, name, *arguments):
        if name == "tick":
            self.time += arguments[0]
        elif name == "snapshot":
            self.taken += 1
            self.snapshots[self.taken] = (self.version, self.time)
        elif name == "release":
            del self.snapshots[arguments[0]]
        elif name == "flush":
            self.segments.append(list(range(self.flushed + 1, self.version + 1)))
            self.flushed = self.version
        else:
            self._write(name, *arguments)

    def _write(self, kind, key, *rest):
        if kind in ("touch", "copy") and not live(self.state.get(key), self.time):
            return
        self.version += 1
        value, ttl = (None, None, *rest)[-2:]
        if kind == "copy":
            key, value, ttl = rest[0], key, None
        for name in [name for name in self.keys if name.startswith(key)] if kind == "wipe" else [key]:
            self.writes.append(
                (self.version, self.time, kind, name, value, None if ttl is None else self.time + ttl)
            )
            apply_write(self.state, *self.writes[-1])

    def judge_merge(self, first, last, segments, scans):
        kept = segments[first]
        assert segments == [*self.segments[:first], kept, *self.segments[last + 1 :]]
        assert set(kept) <= {version for segment in self.segments[first : last + 1] for version in segment}
        self.segments = segments

        views = [*self.snapshots.values(), (self.version, self.time)]
        promised = scans_after(self.writes, views)
        assert scans == dict(zip([*self.snapshots, None], promised, strict=True))
        stored = {version for segment in segments for version in segment}
        left = [write for write in self.writes if write[0] in stored or write[0] > self.flushed]
        assert scans_after(left, views) == promised

        waste = set(kept)
        for writes in families(left):
            whole = scans_after(writes, views)
            suspects = waste.intersection(write[0] for write in writes)
            waste -= {version for version in suspects if scans_after(writes, views, version) != whole}
        assert not waste
