"""Inputs, and a brute force that plays the game backwards from its end."""

import random


def brute(tunnels, ferrets, rabbits, ferret_pace, rabbit_pace):
    chambers = range(len(ferrets))
    steps = [{v} for v in chambers]
    for a, b in tunnels:
        steps[a].add(b)
        steps[b].add(a)

    def run(start, pace, blocked=None):
        reached = {start}
        for _ in range(min(pace, len(chambers))):
            reached = set().union(*(steps[v] for v in reached)) - {blocked}
        return reached

    pounces = [run(f, ferret_pace) for f in chambers]
    flights = [[run(r, rabbit_pace, f) for r in chambers] for f in chambers]
    caught = [{v} for v in chambers]  # for each ferret: the rabbits that it catches within the rounds so far
    total = 0
    while any(len(found) < len(chambers) for found in caught):
        total += sum(ferrets[f] * rabbits[r] for f in chambers for r in chambers if r not in caught[f])
        fatal = [set().union(*(caught[step] for step in pounces[f])) for f in chambers]
        caught = [{f} | {r for r in chambers if flights[f][r] <= fatal[f]} for f in chambers]
    return total


def burrow(rng, family, n):
    parents = []
    for child in range(1, n):
        choices = {
            "bushy": rng.randrange(child),
            "stringy": max(0, child - rng.randint(1, 3)),
            "line": child - 1,
            "spider": 0 if rng.random() < 0.25 else child - 1,
            "binary": (child - 1) // 2,
            "long_branches": rng.randrange(child) if rng.random() < n**-0.5 else child - 1,
            "comb": child - 1 if child < n // 2 else child - n // 2,
            "broom_with_legs": child - 1 if child < n // 3 else n // 9 if child % 3 == 0 else child - 1,
        }
        parents.append(choices[family])
    names = rng.sample(range(n), n)
    tunnels = [(names[child], names[parent]) for child, parent in enumerate(parents, 1)]
    rng.shuffle(tunnels)
    return tunnels, rng.choices([0, 1, 7, 450, 1000], k=n), rng.choices([0, 1, 31, 999, 1000], k=n)


def small(family, count=20):
    rng = random.Random(family)
    return [(*burrow(rng, family, rng.randint(2, 24)), *PACES[k % len(PACES)]) for k in range(count)]


def large(family):
    paces = {"long_branches": (37, 61), "comb": (2, 3), "broom_with_legs": (3, 4000)}[family]
    return *burrow(random.Random(family), family, 50_000), *paces


PACES = [(1, 1), (1, 2), (2, 2), (2, 3), (3, 4), (2, 5), (3, 5), (4, 5), (4, 7), (2, 9)]
SMALL = ["bushy", "stringy", "line", "spider", "binary", "long_branches", "comb", "broom_with_legs"]
LARGE = ["long_branches", "comb", "broom_with_legs"]


def cross_check(gold):
    for family in SMALL:
        for case in small(family, 80):
            assert gold["total_chase_length"](*case) == brute(*case), case


def large_answers(gold):
    return {family: gold["total_chase_length"](*large(family)) for family in LARGE}
