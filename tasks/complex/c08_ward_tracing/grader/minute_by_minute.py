"""The rules applied to every minute. Stays are (patient, room, start, end, entered), in minutes from 0."""

from collections import Counter
from itertools import combinations, groupby


class Minutes:
    def __init__(self, stays, cleanings, now):
        self.cleanings, self.now = cleanings, now
        self.rooms = {patient: [None] * now for patient in sorted({stay[0] for stay in stays})}
        for patient, room, start, end, _ in sorted(stays, key=lambda stay: stay[4]):
            for minute in range(now)[start:end]:
                self.rooms[patient][minute] = room

    def timeline(self):
        spans = []
        for patient, rooms in self.rooms.items():
            for room, run in groupby(range(self.now), rooms.__getitem__):
                minutes = list(run)
                spans += [[patient, room, minutes[0], minutes[-1] + 1]] if room else []
        return spans

    def census(self):
        counts, days = (
            Counter(pair for rooms in self.rooms.values() for pair in enumerate(rooms) if pair[1]),
            {},
        )
        for (minute, room), count in counts.items():
            days.setdefault((room, minute // 1440 * 1440), []).append(count)
        return sorted([*day, max(present), sum(present)] for day, present in days.items())

    def contacts(self):
        found = []
        for a, b in combinations(self.rooms, 2):
            marks = "".join(
                "x" if r and r == s else " " for r, s in zip(self.rooms[a], self.rooms[b], strict=True)
            )
            found += [[a, b, marks.count("x"), max(map(len, marks.split()))]] if "x" in marks else []
        return found

    def trace(self, cases, latent, infectious, linger, window, dose, immune=None):
        found, sick, units, last = [], {}, {patient: [] for patient in self.rooms}, {}
        for now in range(self.now + 1):
            for patient, had in units.items():
                recent = sorted(source for minute in had[-window:] for source in minute)
                if cases.get(patient) == now and patient not in sick:
                    found.append([patient, now, patient, 0])
                elif len(recent) >= dose:
                    source = max(recent, key=recent.count)
                    found.append([patient, now, source, sick[source][3] + 1])
            for infection in found:
                if infection[1] == now:
                    sick[infection[0]], units[infection[0]] = infection, []
            here = {patient: [*rooms, None][now] for patient, rooms in self.rooms.items()}
            for patient, room in here.items():
                shedders = [
                    p
                    for p in sick
                    if room and here[p] == room and 0 <= now - sick[p][1] - latent < infectious
                ]
                if shedders:
                    last[room] = now + 1, min(shedders)
                end, left_by = last.get(room, (-linger, None))
                dirty = now < end + linger and not any(
                    r == room and end <= at <= now for r, at in self.cleanings
                )
                if patient not in sick or (
                    immune is not None and now >= sick[patient][1] + latent + infectious + immune
                ):
                    units[patient].append(shedders * 3 or [left_by] * dirty)
        return found
