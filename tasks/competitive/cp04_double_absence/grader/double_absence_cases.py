"""Inputs, and a brute force that plans afresh, a flight at a time, for each two absences."""

import hashlib
import random
from itertools import combinations


def strength(shifts, split, cleared):
    left, room = list(shifts), [{} for _ in shifts]
    for pilot, medic, limit in cleared:
        room[pilot][split + medic], room[split + medic][pilot] = limit, 0

    def seat(person, tried):
        tried.add(person)
        if person >= split and left[person]:
            left[person] -= 1
            return True
        for other in room[person]:
            if room[person][other] and other not in tried and seat(other, tried):
                room[person][other] -= 1
                room[other][person] += 1
                return True
        return False

    return sum(seat(pilot, set()) for pilot in range(split) for _ in range(shifts[pilot]))


def brute(pilots, medics, cleared):
    shifts = pilots + medics
    full, report = strength(shifts, len(pilots), cleared), [[0, 0, 0] for _ in shifts]
    for absent in combinations(range(len(shifts)), 2):
        fewer = [count - (person in absent) for person, count in enumerate(shifts)]
        loss = full - strength(fewer, len(pilots), cleared)
        for person in absent:
            report[person][loss] += 1
    return list(map(tuple, report))


def shuffled(rng, pilots, medics, pairs, most=2):
    """Shifts that a random plan uses up exactly, but for a few, under limits that it nearly reaches."""
    left, right = rng.sample(range(pilots), pilots), rng.sample(range(medics), medics)
    shifts, cleared = ([0] * pilots, [0] * medics), []
    for a, b in dict.fromkeys(pairs):
        flights = rng.randint(1, most) if a == b or rng.random() < 0.15 else 0
        shifts[0][left[a]] += flights
        shifts[1][right[b]] += flights
        cleared.append((left[a], right[b], max(1, flights + rng.choice([0, 1, 1, 2, 2]))))
    for side in shifts:
        side[:] = [count or rng.randint(1, 2) for count in side]
        if rng.random() < 0.4:
            side[rng.randrange(len(side))] += rng.randint(1, 2)
    rng.shuffle(cleared)
    return *shifts, cleared


def small(family, count=30):
    rng = random.Random(family)
    for _ in range(count):
        n = rng.randint(3, 7)
        spare = {"spare_pilots": (3, 0), "spare_medics": (0, 2), "spares_on_both_sides": (2, 2)}
        pilots, medics = (n + extra for extra in spare.get(family, (0, 0)))
        cleared = [] if family == "sparse" else [(k, k) for k in range(n)]
        cleared += [(rng.randrange(pilots), rng.randrange(medics)) for _ in range(rng.randint(n, 2 * n))]
        if family in ("one_way_dependencies", "spares_on_both_sides"):
            cleared = [(a, b) for a, b in cleared if b <= a < n]
            cleared += [(a, rng.randrange(n // 2)) for a in range(n, pilots)]
            cleared += [(rng.randrange(n // 2, n), b) for b in range(n, medics)]
        yield shuffled(rng, pilots, medics, cleared)


def large(family):
    rng, n = random.Random(family), 3000 if family == "narrow_passes" else 5900
    cleared = [(k, k) for k in range(n)]
    if family == "deep_dependencies":
        cleared += [(k, k - rng.randint(1, 6)) for k in range(6, n) for _ in range(2)]
        cleared += [(k - 3, k) for k in range(50, n, 50)]
        return shuffled(rng, n, n, cleared, 10**8)
    if family == "narrow_passes":
        cleared += [(k, k + 1) for k in range(n - 1)]
        cleared += [(k, rng.randint(max(0, k - 900), k)) for k in range(n)]
        cleared += [(n + k, 500 * (k % 6)) for k in range(100)]
        return shuffled(rng, n + 100, n, cleared)
    return shuffled(rng, n, n, [(rng.randrange(n), rng.randrange(n)) for _ in range(19_000)], 10**6)


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()


SMALL = [
    "sparse",
    "tight",
    "one_way_dependencies",
    "spare_pilots",
    "spare_medics",
    "spares_on_both_sides",
]
LARGE = ["deep_dependencies", "narrow_passes", "random_clearances"]


def cross_check(gold):
    for family in SMALL:
        for case in small(family, 150):
            assert gold["absence_report"](*case) == brute(*case), case


def large_answers(gold):
    return {family: digest(gold["absence_report"](*large(family))) for family in LARGE}
