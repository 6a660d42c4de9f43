"""Inputs, and a brute force that works backwards through every position."""

import hashlib
import random
from functools import cache
from itertools import combinations_with_replacement


def brute(rooms, chutes, exits, changes):
    def moves(marbles):
        """None stands for a marble in an exit."""
        return [
            None if target in exits else tuple(sorted([*marbles[:k], target, *marbles[k + 1 :]]))
            for k, room in enumerate(marbles)
            for source, target in chutes
            if source == room
        ]

    @cache
    def outcomes(count):
        inner = [room for room in range(rooms) if room not in exits]
        positions = {marbles: moves(marbles) for marbles in combinations_with_replacement(inner, count)}
        known, size = {None: "loses"}, 0
        while size < len(known):
            size = len(known)
            for marbles, afters in positions.items():
                replies = {known.get(after) for after in afters}
                if "loses" in replies or replies <= {"wins"}:
                    known[marbles] = "wins" if "loses" in replies else "loses"
        return known

    marbles, report = [], []
    for room, by in changes:
        (marbles.append if by > 0 else marbles.remove)(room)
        starts = [[*marbles, guest] for guest in range(rooms) if guest not in exits]
        replies = [outcomes(len(start)).get(after) for start in starts for after in moves(start)]
        report.append((replies.count("loses"), replies.count(None), replies.count("wins")))
    return report


def wander(rng, count, choices, most):
    marbles, changes = [], []
    for _ in range(count):
        if len(marbles) == most or (marbles and rng.random() < 0.4):
            changes.append((marbles.pop(rng.randrange(len(marbles))), -1))
        else:
            marbles.append(rng.choice(choices))
            changes.append((marbles[-1], 1))
    return changes


def small(family, count=20):
    rng = random.Random(family)
    for _ in range(count):
        crowded = family == "five_marbles"
        rooms = rng.randint(3, 5) if crowded else rng.randint(5, 9)
        upward = {"no_cycles": 0, "many_cycles": 0.2}.get(family, 0.07)
        chutes = [
            (a, b)
            for a in range(rooms)
            for b in range(rooms)
            if rng.random() < (0.5 if b < a else 0.3 * (a == b) if family == "loops" else upward)
        ]
        exits = []
        if family in ("exits", "five_marbles"):
            chutes += [(a, b) for b in (rooms, rooms + 1) for a in rng.sample(range(rooms), 1)] + [(rooms, 0)]
            exits = [rooms, rooms + 1]
        yield rooms + len(exits), chutes, exits, wander(rng, 40, range(rooms), 4 if crowded else 2)


def large(family):
    rng, rooms = random.Random(family), 20_000
    heap = 250 if family == "high_values" else 12
    chutes = {(a, b) for a in range(heap) for b in range(a)}
    if family == "long_cycles":
        # Each room of the ladder can be settled only after the one below it, and has a chute back up.
        chutes |= {(a, a - 1) for a in range(heap, rooms - 1)} | {
            (a, a + 1) for a in range(heap + 1, rooms - 2)
        }
        chutes -= {(a, a + 1) for a in range(heap, rooms, 2)}
        chutes |= {(a, 0) for a in range(heap + 1, rooms - 1, 4)}
        changes = wander(rng, 5000, range(rooms - 1), 3)
    else:
        hubs = range(rooms - 4, rooms - 1)
        chutes |= {(a, rng.randrange(heap)) for a in range(heap, 8000) for _ in range(2)}
        chutes |= {(hub, b) for hub in hubs for b in rng.sample(range(8000), 4000)}
        chutes |= {(a, a) for a in range(7000, 7300)} | {(hubs[0], rooms - 1)}
        crowd = [(rng.choice([rng.randrange(7000), rng.randrange(heap)]), 1) for _ in range(1500)]
        changes = crowd + wander(rng, 3500, [*hubs, *hubs, 3, 7, 11, 500, 7000, 7001], 4)
    names = rng.sample(range(rooms), rooms)
    return (
        rooms,
        sorted((names[a], names[b]) for a, b in chutes),
        names[-1:],
        [(names[a], by) for a, by in changes],
    )


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()


SMALL = ["no_cycles", "loops", "few_cycles", "many_cycles", "exits", "five_marbles"]
LARGE = ["high_values", "busy_hubs", "long_cycles"]


def cross_check(gold):
    for family in SMALL:
        for case in small(family, 100):
            assert gold["rate_openings"](*case) == brute(*case), case


def large_answers(gold):
    assert all(len(large(family)[1]) <= 60_000 for family in LARGE)
    return {family: digest(gold["rate_openings"](*large(family))) for family in LARGE}
