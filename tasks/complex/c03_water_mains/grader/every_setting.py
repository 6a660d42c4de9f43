"""Answers by trying every position of every valve."""

from itertools import combinations


def subsets(names):
    return [frozenset(some) for size in range(len(names) + 1) for some in combinations(names, size)]


class EverySetting:
    def __init__(self, pipes, valves, reservoirs):
        self.pipes, self.valves, self.stuck = pipes, valves, set()
        self.normal = self.shut = frozenset(n for n, valve in valves.items() if valve.get("normal") == "shut")
        fitted = {(valve["pipe"], valve["at"]): (n, valve.get("passes")) for n, valve in valves.items()}
        onward = {}
        for pipe, (*ends, _) in pipes.items():
            for junction in ends:
                name, passes = fitted.get((pipe, junction), (None, None))
                if passes != "out":
                    onward.setdefault((junction,), []).append((pipe, name))
                if passes != "in":
                    onward.setdefault(pipe, []).append(((junction,), name))
        self.wet = {}
        for shut in subsets(valves):
            reached = [(junction,) for junction in reservoirs]
            for part in reached:
                reached += [to for to, name in onward.get(part, []) if name not in shut and to not in reached]
            self.wet[shut] = set(reached)

    def drying(self, pipes):
        return [
            shut
            for shut, wet in self.wet.items()
            if wet.isdisjoint(pipes) and not (shut ^ self.shut) & self.stuck
        ]

    def plan(self, pipes):
        def rank(shut):
            minutes = sum(self.valves[n].get("minutes", 1) for n in shut ^ self.shut)
            return -len(self.wet[shut]), len(shut ^ self.normal), minutes, sorted(shut ^ self.normal)

        best = min(self.drying(pipes), key=rank, default=None)
        if best is None:
            return None
        before, self.shut = self.shut, best
        return {"shut": sorted(best - before), "open": sorted(before - best)}

    def quickest(self, pipes):
        ways = [
            (
                sum(self.valves[n].get("minutes", 1) for n in shut),
                -len(self.wet[shut]),
                sorted(shut - self.shut),
            )
            for shut in self.drying(pipes)
            if shut >= self.shut
        ]
        return min(ways)[2] if ways else None

    def risks(self):
        def lost(shut):
            return sum(self.pipes[p][2] for p in self.wet[self.shut] - self.wet[shut] if p in self.pipes)

        return {
            p: min((lost(s) for s in self.drying([p]) if s >= self.shut), default=None) for p in self.pipes
        }

    def dry(self):
        return sorted(self.pipes.keys() - self.wet[self.shut])
