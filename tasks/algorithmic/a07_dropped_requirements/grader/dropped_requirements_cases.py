"""Inputs, and a brute force that searches with and without each requirement."""

import hashlib
import json
import random

SMALL = ["acyclic", "sparse", "dense", "repeated", "joined_cycles", "detours"]
LARGE = ["deep", "umbrella", "tangled", "detours"]


def installed(start, requirements):
    found = {start}
    while more := {b for a, b in requirements if a in found} - found:
        found |= more
    return found


def brute(count, requirements):
    return [
        len(installed(a, requirements) - installed(a, requirements[:i] + requirements[i + 1 :]))
        for i, (a, b) in enumerate(requirements)
    ]


def shuffled(rng, count, pairs):
    names = rng.sample(range(count), count)
    return count, [(names[a], names[b]) for a, b in rng.sample(pairs, len(pairs))]


def detours(rng, n, ring):
    """One cycle of `ring` packages grown by detours, which requires the other packages here and there."""
    pairs, made = [], 1
    while made < ring:
        ends = [rng.randrange(max(0, made - 8), made) for _ in range(2)]
        new = range(made, min(ring, made + rng.randint(0, 4)))
        pairs += zip([ends[0], *new], [*new, ends[1]], strict=True)
        made += len(new)
    return pairs + [(a, b) for b in range(ring, n) for a in (rng.randrange(ring), rng.randrange(b))]


def small(family, cases=25):
    rng = random.Random(family)
    for _ in range(cases):
        n = rng.randint(3, 14)
        pairs = [(rng.randrange(n), rng.randrange(n)) for _ in range(n if family == "sparse" else 2 * n)]
        if family in ("acyclic", "repeated", "joined_cycles"):
            pairs = [(max(pair), min(pair)) for pair in pairs if pair[0] != pair[1]]
        if family == "repeated":
            pairs += pairs[::4]
        if family == "joined_cycles":
            pairs = pairs[::2] + [(a, a ^ 1) for a in range(n - n % 2)]
        if family == "detours":
            n, pairs = 2 * n, detours(rng, 2 * n, n + n // 2)
        yield shuffled(rng, n, pairs)


def large(family, n=50_000):
    rng = random.Random(family)
    if family == "umbrella":
        pairs = [(a, a - 1) for a in range(1, n - 1)] + [(n - 1, a) for a in range(n - 1)]
    elif family == "detours":
        n //= 2
        pairs = detours(rng, n, n * 3 // 4)
    elif family == "deep":
        pairs = [(a, max(0, a - rng.randint(1, span))) for a in range(1, n) for span in (4, 300)]
    else:
        n = n * 3 // 5
        ring = n // 2
        pairs = [(a, (a + 1) % ring) for a in range(ring)]
        for a in range(ring, n):
            pairs += [(a, a - rng.randint(1, 9)), (a, rng.randrange(a) if a % 5 else min(n - 1, a + 2))]
    return shuffled(rng, n, pairs)


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
