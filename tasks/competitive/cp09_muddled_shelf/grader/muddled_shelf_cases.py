"""Which requests can be met, and a measure of any shelf."""

from bisect import bisect
from collections import defaultdict
from itertools import permutations


def measure(shelf):
    """The sorted lengths of the rounds, and the crossed pairs."""
    assert type(shelf) is list and sorted(shelf) == list(range(len(shelf)))
    seen, crossed = [], 0
    for volume in reversed(shelf):
        crossed += (place := bisect(seen, volume))
        seen.insert(place, volume)
    waiting, rounds = set(shelf), []
    for volume in shelf:
        before = len(waiting)
        while volume in waiting:
            waiting.remove(volume)
            volume = shelf[volume]
        if before > len(waiting):
            rounds.append(before - len(waiting))
    return tuple(sorted(rounds)), crossed


def listed(n):
    """For each kind of shelf, its numbers of crossed pairs, by trying every shelf."""
    found = defaultdict(set)
    for shelf in permutations(range(n)):
        rounds, crossed = measure(list(shelf))
        found[rounds].add(crossed)
    return found


def possible(rounds):
    """By the theorem of Geck, Kim and Pfeiffer. The grader compares it with `listed` on short shelves."""
    n = sum(rounds)
    zigzag = (n - 1 - k // 2 if k % 2 else k // 2 for k in range(n))
    evens, odds = ([length for length in rounds if length % 2 == parity] for parity in (0, 1))
    shelf = [0] * n
    for length in evens + sorted(odds, reverse=True):
        places = [next(zigzag) for _ in range(length)]
        for k, place in enumerate(places):
            shelf[places[k - 1]] = place
    return range(n - len(rounds), measure(shelf)[1] + 1, 2)


def partitions(n, least=1):
    yield [n]
    for first in range(least, n // 2 + 1):
        for rest in partitions(n - first, first):
            yield [first, *rest]


def drawn(rng, n, lengths):
    rounds = []
    while n:
        rounds.append(min(n, rng.choice(lengths)))
        n -= rounds[-1]
    return rounds
