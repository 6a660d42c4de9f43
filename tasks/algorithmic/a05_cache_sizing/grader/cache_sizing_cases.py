"""Inputs, and a brute force that runs each cache block by block."""

import hashlib
import random

# The share of trims, the longest entry and the last first block.
SMALL = {
    "single_blocks_with_trims": (0.3, 1, 9),
    "runs_without_trims": (0, 9, 20),
    "few_trims": (0.15, 9, 20),
    "many_trims": (0.5, 7, 20),
    "long_overlapping_runs": (0.3, 20, 12),
    "scattered": (0.3, 6, 50),
}
READS = ["read", "rewind"]
LARGE = ["mixed_lengths", "fragments_then_scans", "hot_and_cold"]


def simulate(trace, size):
    cache, hits, thrown = [], 0, 0
    for kind, first, count in trace:
        for block in sorted(range(first, first + count), reverse=kind == "rewind"):
            if block in cache:
                cache.remove(block)
                hits += kind != "trim"
            if kind != "trim":
                cache.append(block)
                if len(cache) > size:
                    del cache[0]
                    thrown += 1
    return hits, thrown


def brute(trace, sizes):
    return [simulate(trace, size) for size in sizes]


def small(family, cases=20):
    rng = random.Random(family)
    trims, longest, last = SMALL[family]
    for _ in range(cases):
        trace = [
            (
                "trim" if rng.random() < trims else rng.choice(READS),
                rng.randint(0, last),
                rng.randint(1, longest),
            )
            for _ in range(rng.randint(5, 40))
        ]
        yield trace, rng.sample(range(last + longest + 1), last + longest + 1)


def large(family, entries=12_000):
    rng = random.Random(family)
    trace = []
    for n in range(entries):
        kind = "trim" if rng.random() < 0.25 else rng.choice(READS)
        first, count = rng.randrange(10**15), rng.randint(1, 10 ** rng.randint(8, 12))
        if family == "fragments_then_scans":
            scan = n > entries * 0.8 and kind != "trim"
            count = rng.randint(1, 10**14 if scan or n == 0 else 10**10)
        elif family == "hot_and_cold" and n % 2:
            first //= 1000
        trace.append((kind, first, count))
    return trace, [rng.randint(0, 10 ** rng.randint(11, 15)) for _ in range(entries)]


def digest(answers):
    return hashlib.sha256(repr(answers).encode()).hexdigest()


def checked_answers(gold):
    for family in SMALL:
        for case in small(family, 60):
            assert gold.cache_hits(*case) == brute(*case), case
    return {family: digest(gold.cache_hits(*large(family))) for family in LARGE}
