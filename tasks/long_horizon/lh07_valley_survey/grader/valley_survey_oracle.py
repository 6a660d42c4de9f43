"""Synthetic valleys, surveyed by relaxation, flooding, linear programming and trying every choice."""

import math
import random
from collections import Counter
from itertools import combinations_with_replacement, groupby, pairwise, product

import numpy as np
from scipy.optimize import linprog


def sample(seed, small=False):
    rng, (rows, columns) = random.Random(seed), (5, 6) if small else (13, 15)
    phase, cells = rng.random() * 6, list(product(range(rows), range(columns)))
    grid = {
        (r, c): round(9 + 3 * math.sin(r / 2 + phase) + 3 * math.cos(c / 2 - phase))
        + rng.choice([0, 0, 1, -1, 3])
        for r, c in cells
    }
    if not small:
        top, left = rng.randrange(1, 6), rng.randrange(1, 7)
        for r, line in enumerate(["########", "#......#", "#.#..#.#", "#..#...#", "#.....##", "########"]):
            for c, mark in enumerate(line):
                grid[top + r, left + c] = rng.choice([12, 12, 13, 14]) if mark == "#" else rng.randint(8, 11)
    gaps = {(r, c + d) for r, c in rng.sample(cells, rows // 2) for d in range(2)}
    gaps |= set() if small else set(product(range(9, 12), range(11, 14)))
    texts = []
    for r in range(rows):
        items, last = [], None
        for c in range(columns):
            if (r, c) in gaps:
                items.append("?")
            else:
                items.append(
                    str(grid[r, c]) if last is None or rng.random() < 0.2 else f"{grid[r, c] - last:+}"
                )
                last = grid[r, c]
        runs = [(item, len(list(run))) for item, run in groupby(items)]
        texts.append(" ".join(item if times == 1 else f"{item}*{times}" for item, times in runs))
    return {
        "rows": texts,
        "tower": rng.choice(cells),
        "hikes": [rng.sample(cells, 2) for _ in range(2 if small else 14)],
        "stream": 2,
        "gauges": 2 if small else rng.randint(5, 12),
    }


def terraced(ground, strip):
    """A linear programme in the earth put on and taken off. Its corners are whole."""
    height = np.array(ground)
    cells, weight = list(np.ndindex(height.shape)), 10_000
    unit = dict(zip(cells, np.eye(len(cells)), strict=True))
    flat = set(product(range(strip[0], strip[2] + 1), range(strip[1], strip[3] + 1)))
    pairs = [(a, b) for a, b in product(cells, cells) if math.dist(a, b) == 1]
    slopes = np.array([unit[a] - unit[b] for a, b in pairs])
    limits = np.array([0 if a in flat and b in flat else 1 for a, b in pairs]) - slopes @ height.ravel()
    prices = np.repeat([3 * weight + 1, 2 * weight - 1], len(cells))  # the odd 1 prefers lower grids
    on, off = (
        linprog(prices, np.hstack([slopes, -slopes]), limits).x.round().astype(int).reshape(2, *height.shape)
    )
    return [int(3 * on.sum() + 2 * off.sum()), (height + on - off).tolist()]


def expected(given):
    soundings = []
    for text in given["rows"]:
        soundings.append(row := [])
        for item in (x.split("*")[0] for x in text.split() for _ in range(int(f"{x}*1".split("*")[1]))):
            base = [h for h in row if h is not None][-1] if item[0] in "+-" else 0
            row.append(None if item == "?" else base + int(item))
    rows, columns = range(len(soundings)), range(len(soundings[0]))
    cells = list(product(rows, columns))
    near = {
        (r, c): [o for o in ((r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)) if o in cells] for r, c in cells
    }
    rim = [cell for cell in cells if len(near[cell]) < 4]
    inner = [cell for cell in cells if cell not in rim]

    def grid(value):
        return [[value((r, c)) for c in columns] for r in rows]

    def spread(starts, allowed, links=near):
        moves = dict.fromkeys(starts, 0)
        for cell in (queue := list(starts)):
            for other in links[cell]:
                if other not in moves and allowed(other):
                    moves[other] = moves[cell] + 1
                    queue.append(other)
        return moves

    ground = {(r, c): soundings[r][c] for r, c in cells if soundings[r][c] is not None}
    while len(ground) < len(cells):
        known = {cell: sorted(ground[o] for o in near[cell] if o in ground) for cell in cells}
        ground = {cell: seen[(len(seen) - 1) // 2] for cell, seen in known.items() if seen} | ground

    def rained(height):
        level, pending = height | dict.fromkeys(inner, 99), sorted(rim, key=height.get)
        for cell in pending:
            for other in near[cell]:
                if level[other] > level[cell] and level[other] > height[other]:
                    level[other] = max(height[other], level[cell])
                    pending.append(other)
        return level

    level = rained(ground)
    dry = {cell for cell in cells if level[cell] == ground[cell]}
    lakes = []
    for lake in {frozenset(spread([cell], lambda o: o not in dry)) for cell in cells if cell not in dry}:
        # Euler's formula: cells, less adjacent pairs, plus blocks of four, is 1 less the holes.
        pairs = sum(other in lake for cell in lake for other in near[cell]) // 2
        blocks = sum({(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= lake for r, c in lake)
        lakes.append(
            [min(lake), len(lake), sum(level[c] - ground[c] for c in lake), 1 - len(lake) + pairs - blocks]
        )

    def plateau(cell):
        return spread([cell], lambda other: level[other] == level[cell])

    def to_exit(cell):
        return min(n for o, n in plateau(cell).items() if o in rim or min(map(level.get, near[o])) < level[o])

    down = {cell: min(near[cell], key=level.get) for cell in inner}
    for cell in inner:
        if level[down[cell]] >= level[cell]:
            down[cell] = min((o for o in near[cell] if level[o] == level[cell]), key=to_exit)
    up = {cell: [o for o in near[cell] if down.get(o) == cell] for cell in cells}
    area = {cell: len(spread([cell], bool, up)) for cell in cells}

    def order(cell):
        above = Counter(order(o) for o in up[cell] if area[o] >= given["stream"])
        return max(above) + (above[max(above)] > 1) if above else int(area[cell] >= given["stream"])

    def drop(cell):
        for fall in range(30):
            if (
                max(map(level.get, spread([cell], lambda o, floor=level[cell] - fall: level[o] >= floor)))
                > level[cell]
            ):
                return fall
        return None

    def seen(target):
        (r, c), eye = given["tower"], level[tuple(given["tower"])] + 4
        down, across = target[0] - r, target[1] - c
        whole = 4 * (abs(down) or 1) * (abs(across) or 1)  # the line crosses the grid at even ticks only
        crossings = {(2 * k + 1) * whole // (2 * abs(d)) for d in (down, across) for k in range(abs(d))}
        for a, b in pairwise(sorted({0, whole} | crossings)):
            cell = r + round(down * (a + b) / 2 / whole), c + round(across * (a + b) / 2 / whole)
            if min(eye * whole + (level[target] - eye) * t for t in (a, b)) < level[cell] * whole:
                return "."
        return "#"

    def trail(start, goal):
        for steepest in range(20) if {start, goal} <= dry else ():
            best, pending = {start: (0, 0)}, [start]
            for cell in pending:
                for other in dry.intersection(near[cell]):
                    rise = ground[other] - ground[cell]
                    cost = best[cell][0] + max(0, rise), best[cell][1] + 1
                    if abs(rise) <= steepest and cost < best.get(other, (math.inf,)):
                        best[other] = cost
                        pending.append(other)
            if goal in best:
                return [steepest, *best[goal]]
        return None

    strips = []
    for (t, b), (w, e) in product(
        combinations_with_replacement(rows, 2), combinations_with_replacement(columns, 2)
    ):
        if dry.issuperset(product(range(t, b + 1), range(w, e + 1))):
            heights = [ground[cell] for cell in product(range(t, b + 1), range(w, e + 1))]
            strips += [(-len(heights), [t, w, b, e], heights)] * (max(heights) <= min(heights) + 3)
    _, strip, heights = min(strips)
    prices = []
    for flat in range(30):
        surplus = sum(heights) - flat * len(heights)
        moved = sum(3 * (h - flat) if h > flat else flat - h for h in heights)
        prices.append(moved + max(2 * surplus, -6 * surplus))

    def volume(cell):
        height = ground | {cell: ground[cell] + 5}
        return sum(rained(height).values()) - sum(height.values())

    def layouts(cell):
        """For each (gauges used, cells not yet gauged), the least load of the busiest gauge upstream."""
        best = {(0, 1): 0}
        for other in up[cell]:
            before, best = best, {}
            for ((used, load), most), ((more, extra), worst) in product(
                before.items(), layouts(other).items()
            ):
                for key, busiest in (
                    ((used + more, load + extra), worst),
                    ((used + more + 1, load), max(worst, extra)),
                ):
                    if key[0] <= given["gauges"]:
                        best[key] = min(max(most, busiest), best.get(key, 999))
        return best

    outlets = [[(used, max(load, most)) for (used, load), most in layouts(cell).items()] for cell in rim]
    dam = max(cells, key=volume)
    return {
        "soundings": soundings,
        "ground": grid(ground.get),
        "surface": grid(level.get),
        "lakes": sorted(lakes),
        "flow": [
            "".join(row)
            for row in grid(lambda cell: "NESW"[near[cell].index(down[cell])] if cell in down else ".")
        ],
        "catchment": grid(area.get),
        "orders": grid(order),
        "summits": [[cell, drop(cell)] for cell in cells if cell == min(plateau(cell)) and drop(cell) != 0],
        "view": ["".join(row) for row in grid(seen)],
        "trails": [trail(tuple(a), tuple(b)) for a, b in given["hikes"]],
        "airstrip": strip,
        "levelling": [prices.index(min(prices)), min(prices)],
        "dam": [dam, volume(dam)],
        "terraces": terraced(grid(ground.get), strip),
        "gauge_reach": next(
            limit
            for limit in range(1, 999)
            if sum(min((used for used, most in ways if most <= limit), default=999) for ways in outlets)
            <= given["gauges"]
        ),
    }
