"""Inputs, and a brute force that tries every plan."""

import hashlib
import json
import random
from itertools import islice, product

SMALL = ["anything", "ring", "ears", "mostly_fixed", "doubled"]
LARGE = ["districts", "promenade", "comb", "ring_road", "hubs"]


def reaches_all(count, arcs):
    found = {0}
    while more := {b for a, b in arcs if a in found} - found:
        found |= more
    return len(found) == count


def plans_of(count, streets):
    for plan in product(*(">" if fixed else "><" for _, _, fixed in streets)):
        arcs = [(a, b) if mark == ">" else (b, a) for (a, b, _), mark in zip(streets, plan, strict=True)]
        if reaches_all(count, arcs) and reaches_all(count, [(b, a) for a, b in arcs]):
            yield plan


def without(junction, streets):
    kept = [street for street in streets if junction not in street[:2]]
    return [(a - (a > junction), b - (b > junction), fixed) for a, b, fixed in kept]


def brute(count, streets):
    plans = list(plans_of(count, streets))
    if not plans:
        return None
    marks = "".join(marks[0] if len(set(marks)) == 1 else "?" for marks in zip(*plans, strict=True))
    return marks, [j for j in range(count) if list(islice(plans_of(count - 1, without(j, streets)), 1))]


def suited_when_free(count, streets):
    """With no street fixed, a plan exists if the town stays connected without any one street (Robbins)."""

    def has_plan(rest):
        spared = (rest[:i] + rest[i + 1 :] for i in range(len(rest)))
        return all(reaches_all(count - 1, [arc for a, b, _ in s for arc in [(a, b), (b, a)]]) for s in spared)

    return [j for j in range(count) if has_plan(without(j, streets))]


def webbed(rng, n, span, fixed):
    """A ring with short chords, so that a junction's fate turns on streets far from it."""
    arcs = [(a, (a + 1) % n) for a in range(n)]
    arcs += [(a, (a + rng.randint(-span, span)) % n) for a in rng.sample(range(n), n * 2 // 3)]
    return [(a, b, rng.random() < fixed) for a, b in arcs]


def free_towns(cases=60):
    rng = random.Random("free")
    for _ in range(cases):
        n = rng.randint(6, 13)
        yield disguised(rng, n, webbed(rng, n, rng.randint(2, 6), 0))


def ears(rng, n, span):
    """A strongly connected graph, grown by short detours between recent junctions."""
    arcs, made = [], 1
    while made < n:
        ends = [rng.randrange(max(0, made - span), made) for _ in range(2)]
        new = range(made, min(n, made + rng.randint(0, 3)))
        arcs += zip([ends[0], *new], [*new, ends[1]], strict=True)
        made += len(new)
    return arcs


def disguised(rng, n, streets):
    names = [0, *rng.sample(range(1, n), n - 1)]
    turned = [(a, b, fixed) if fixed or rng.random() < 0.5 else (b, a, fixed) for a, b, fixed in streets]
    return n, [(names[a], names[b], fixed) for a, b, fixed in rng.sample(turned, len(turned))]


def small(family, cases=30):
    rng = random.Random(family)
    for _ in range(cases):
        n = rng.randint(10, 22) if family == "mostly_fixed" else rng.randint(2, 8)
        chords = [(rng.randrange(n), rng.randrange(n)) for _ in range(2 * n)]
        if family == "anything":
            arcs = chords
        elif family == "ring":
            arcs = [(a, (a + 1) % n) for a in range(n)] + chords[:2]
        else:
            arcs = ears(rng, n, 8)
        if family == "doubled":
            arcs += arcs[::3]
        free = rng.sample(range(len(arcs)), min(len(arcs), rng.randint(3, 6)))
        yield disguised(rng, n, [(a, b, i not in free) for i, (a, b) in enumerate(arcs)])


def large(family, n=20_000):
    rng = random.Random(family)
    if family == "districts":
        streets = [(a, b, rng.random() < 0.6) for a, b in ears(rng, n, 12)]
    elif family == "ring_road":
        streets = webbed(rng, n, 9, 0.1)
    elif family == "hubs":
        streets = webbed(rng, n, 4, 0.05) + [
            (a, rng.randrange(100) * (n // 100), False) for a in range(0, n, 4)
        ]
    elif family == "promenade":
        end = n - 100
        streets = [(a, a + 1, False) for a in range(1, end)]
        streets += [(0, 1, True), (0, end, True), (end // 2, 0, True)]
        streets += [street for a in range(end + 1, n) for street in [(0, a, False), (a, 0, a % 2 == 0)]]
    else:
        half = n // 2
        streets = [(a, a + 1, a % 3 > 0) for a in range(half)]
        for a in range(half + 1, n):
            streets += [(half, a, True), (rng.randrange(3), a, True), (a, 0, a % 2 == 0)]
    return disguised(rng, n, streets)


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
