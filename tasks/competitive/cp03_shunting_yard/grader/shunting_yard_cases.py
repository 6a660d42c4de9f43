"""Inputs, and a brute force that makes every move."""

import random


def reachable(tracks, start):
    seen, queue = {tuple(start)}, [tuple(start)]
    for layout in queue:
        for a, b in tracks:
            if bool(layout[a]) != bool(layout[b]):
                moved = list(layout)
                moved[a], moved[b] = moved[b], moved[a]
                if (moved := tuple(moved)) not in seen:
                    seen.add(moved)
                    queue.append(moved)
    return queue


def renumbered(rng, parents, loops=()):
    names = rng.sample(range(len(parents) + 1), len(parents) + 1)
    pairs = sorted(
        {(min(pair), max(pair)) for pair in [*enumerate(parents, 1), *loops] if pair[0] != pair[1]}
    )
    tracks = [(names[a], names[b])[:: rng.choice([1, -1])] for a, b in pairs]
    return rng.sample(tracks, len(tracks))


def looped(rng, family):
    """The parents in a tree, further tracks, and a layout."""
    n = rng.randint(5, 8)
    parents = [max(0, child - rng.choice([1, 1, 1, 2])) for child in range(1, n)]
    loops, empty, cargoes = [rng.sample(range(n), 2) for _ in range(rng.randint(1, 3))], 1, [2, 3, 4, 5, 6]
    if family == "a_single_ring":
        parents, loops, empty = list(range(n - 1)), [(0, n - 1)], rng.randint(1, 3)
        return parents, loops, rng.choices([1, 2, 2, 9], k=n - empty) + [0] * empty
    if family == "even_loops":
        n = rng.randint(5, 7)
        parents, loops = list(range(n - 1)), [(0, 3), rng.choice([(1, 4), (n - 4, n - 1)])]
        cargoes = rng.choice([cargoes, cargoes[:-2]])
    elif family == "three_ways_round":
        n = rng.randint(7, 8)
        parents = [0, 1, 2, 3, 4, 0, rng.randrange(7)][: n - 1]
        loops, cargoes = (
            [(0, 5), (6, rng.choice([3, 3, 3, 2, 1]))],
            rng.choices(range(2, 9), k=rng.randint(3, 6)),
        )
    elif family == "loops_and_corridors":
        n, empty, cargoes = rng.randint(7, 10), rng.randint(2, 4), [2, 3]
        parents = [*range(n - 2), n - rng.choice([2, 3])]
        loops = [(0, rng.choice([2, 3])), (n - 1, n - rng.choice([1, 1, 2, 3, 4]))]
    elif family == "any_loops_two_gaps":
        empty, cargoes = 2, cargoes[: 11 - n - (n > 6)]
    else:
        cargoes = cargoes[: 3 if n == 8 else 5]
    return parents, loops, (cargoes + [1] * n)[: n - empty] + [0] * empty


def swapped(rng, layout):
    layout = list(layout)
    a, b = rng.choices([berth for berth, cargo in enumerate(layout) if cargo] or [0], k=2)
    layout[a], layout[b] = layout[b], layout[a]
    return layout


def small(family, count=14):
    """Yields a question and its answer."""
    rng = random.Random(family)
    for _ in range(count):
        n = rng.randint(6, 10)
        parents = [max(0, child - rng.choice([1, 1, 2, 3])) for child in range(1, n)]
        empty = {"one_gap": 1, "two_gaps": 2, "three_gaps": 3}.get(family, rng.randint(1, 5))
        if family == "two_junctions":
            parents = [0, 0, 0, *range(3, n - 2), n - 3]
            empty = n - rng.choice([3, 4, 4, 5])
        elif family == "one_junction":
            parents = [0, 0, 0, *range(3, n - 1)]
        elif family == "a_single_line":
            parents = list(range(n - 1))
        start = ([5, 10**9] + [1] * n)[: n - empty] + [0] * empty
        if empty == 1 or family == "a_single_line":
            start = [cargo and rng.randint(1, 9) for cargo in start]
        loops = []
        if family in LOOPED:
            parents, loops, start = looped(rng, family)
        rng.shuffle(start)
        tracks = renumbered(rng, parents, loops)
        layouts = reachable(tracks, start)
        targets = [swapped(rng, rng.choice(layouts)) for _ in range(30)] + [
            rng.sample(start, len(start)) for _ in range(5)
        ]
        known = set(layouts)
        yield (tracks, start, targets), ([tuple(target) in known for target in targets], len(layouts))


def large(family):
    rng, n = random.Random(family), 40_000
    parents, loops, empty = [], [], {"long_corridors": 2500, "many_junctions": 7}.get(family, 1)
    if family == "chain_of_blocks":
        parents, top = list(range(n - 1)), 0
        while top < 15_000:
            size, extra = rng.choice(
                [(6, [(0, 5), (1, 6)]), (6, [(0, 4), (2, 6)]), (5, [(0, 5), (1, 4)]), (3, [(0, 3)])]
            )
            loops += [(top + a, top + b) for a, b in extra]
            top += size
        loops += [(top, n - 1)]
    elif family == "one_grid":
        parents, loops = list(range(n - 1)), [(k, k + 201) for k in range(0, n - 201, 3)]
    else:
        for child in range(1, n):
            branches = rng.random() < (0.0004 if family == "long_corridors" else 0.15)
            parents.append(max(0, child - 1 - branches))
            if branches and rng.random() < 0.5:
                loops.append((child, max(0, child - rng.randint(3, 5))))
    tracks = renumbered(rng, parents, loops)
    start = [rng.randint(1, 5000) for _ in range(n - empty)] + [0] * empty
    if family == "one_grid":
        start = list(range(n))
    rng.shuffle(start)
    moved = list(start)
    for a, b in tracks * 2:
        if not (moved[a] and moved[b]):
            moved[a], moved[b] = moved[b], moved[a]
    return tracks, start, [swapped(rng, moved), moved, swapped(rng, moved)]


SMALL = ["one_gap", "two_gaps", "three_gaps", "any_gaps", "two_junctions", "one_junction", "a_single_line"]
LOOPED = ["a_single_ring", "even_loops", "three_ways_round", "loops_and_corridors"]
LOOPED += ["any_loops_one_gap", "any_loops_two_gaps"]
SMALL += LOOPED
LARGE = ["long_corridors", "many_junctions", "chain_of_blocks", "one_grid"]


def answer(gold, tracks, start, targets):
    return gold["can_shunt"](tracks, start, targets), gold["count_layouts"](tracks, start)


def cross_check(gold):
    for family in SMALL:
        for case, expected in small(family, 60):
            assert answer(gold, *case) == expected, case


def large_answers(gold):
    return {family: answer(gold, *large(family)) for family in LARGE}
