"""A survey of a flooded valley."""

import argparse
import hashlib
import heapq
import json
import math
import statistics
from collections import defaultdict
from fractions import Fraction
from itertools import count, pairwise, product
from pathlib import Path

COMPASS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
SIDES = list(COMPASS.values())
AROUND = [*SIDES, (-1, -1), (-1, 1), (1, -1), (1, 1)]
EYE, ROUGHNESS, EARTHWORK = 4, 3, 5
DIGGING, FILLING = 2, 3


def _cells(grid):
    return {(row, column): value for row, line in enumerate(grid) for column, value in enumerate(line)}


def _grid(cells):
    bottom, right = max(cells)
    return [[cells[row, column] for column in range(right + 1)] for row in range(bottom + 1)]


def _beside(cell, cells, moves=SIDES):
    return [other for down, across in moves if (other := (cell[0] + down, cell[1] + across)) in cells]


def _rim(cells):
    return {cell for cell in cells if len(_beside(cell, cells)) < len(SIDES)}


def _regions(cells, moves):
    left = set(cells)
    while left:
        region = [min(left)]
        left.remove(region[0])
        for cell in region:
            found = _beside(cell, left, moves)
            left.difference_update(found)
            region += found
        yield region


def _dry(data):
    surface = _cells(data["surface"])
    return {cell: height for cell, height in _cells(data["ground"]).items() if surface[cell] == height}


def _least_costs(starts, onward):
    """Dijkstra's search, from (cost, cell) pairs."""
    heap, costs = sorted(starts), {}
    while heap:
        cost, cell = heapq.heappop(heap)
        if cell not in costs:
            costs[cell] = cost
            for entry in onward(cost, cell):
                if entry[1] not in costs:
                    heapq.heappush(heap, entry)
    return costs


def _flooded(height, rim):
    return _least_costs(
        [(height[cell], cell) for cell in rim],
        lambda level, cell: [(max(level, height[other]), other) for other in _beside(cell, height)],
    )


def soundings(data):
    grid = []
    for text in data["rows"]:
        row, last = [], None
        for item in text.split():
            item, _, times = item.partition("*")
            for _ in range(int(times or 1)):
                if item != "?":
                    last = last + int(item) if item[0] in "+-" else int(item)
                row.append(None if item == "?" else last)
        grid.append(row)
    return grid


def ground(data):
    height = _cells(data["soundings"])
    while None in height.values():
        height |= {
            cell: statistics.median_low(known)
            for cell in height
            if height[cell] is None
            and (known := [height[o] for o in _beside(cell, height) if height[o] is not None])
        }
    return _grid(height)


def surface(data):
    height = _cells(data["ground"])
    return _grid(_flooded(height, _rim(height)))


def lakes(data):
    height, level, found = _cells(data["ground"]), _cells(data["surface"]), []
    for lake in _regions(height.keys() - _dry(data), SIDES):
        rest = height.keys() - lake
        islands = len(list(_regions(rest, SIDES))) - 1  # the rim is dry, and all of one piece
        found.append([lake[0], len(lake), sum(level[cell] - height[cell] for cell in lake), islands])
    return found


def flow(data):
    level = _cells(data["surface"])
    rim = _rim(level)
    exits = rim | {
        cell for cell in level if any(level[other] < level[cell] for other in _beside(cell, level))
    }
    distance = _least_costs(
        [(0, cell) for cell in exits],
        lambda moves, cell: [
            (moves + 1, other) for other in _beside(cell, level) if level[other] == level[cell]
        ],
    )

    def direction(cell):
        ranks = [(level[other], 0 if cell in exits else distance[other]) for other in _beside(cell, level)]
        return "." if cell in rim else "NESW"[ranks.index(min(ranks))]

    return ["".join(row) for row in _grid({cell: direction(cell) for cell in level})]


def _tributaries(data):
    """Each cell with the cells that drain straight into it, which come before it."""
    arrows, inflow = _cells(data["flow"]), defaultdict(list)
    for cell, arrow in arrows.items():
        if arrow != ".":
            inflow[_beside(cell, arrows, [COMPASS[arrow]])[0]].append(cell)
    order = list(_rim(arrows))
    for cell in order:
        order += inflow[cell]
    return [(cell, inflow[cell]) for cell in reversed(order)]


def catchment(data):
    area = {}
    for cell, above in _tributaries(data):
        area[cell] = 1 + sum(area[other] for other in above)
    return _grid(area)


def orders(data):
    area, order = _cells(data["catchment"]), {}
    for cell, above in _tributaries(data):
        second, first = sorted([0, 0, *(order[other] for other in above)])[-2:]
        order[cell] = max(first, second + 1) if area[cell] >= data["stream"] else 0
    return _grid(order)


def summits(data):
    level, found = _cells(data["surface"]), []
    for top in set(level.values()):
        for region in _regions([cell for cell in level if level[cell] == top], SIDES):
            if all(level[other] <= top for cell in region for other in _beside(cell, level)):
                descent = _flooded({cell: top - height for cell, height in level.items()}, region)
                found.append(
                    [region[0], min((descent[cell] for cell in level if level[cell] > top), default=None)]
                )
    return sorted(found)


def view(data):
    level, tower = _cells(data["surface"]), tuple(data["tower"])
    eye = level[tower] + EYE

    def hides(column, target):
        entry, leave = -math.inf, math.inf
        for start, middle, end in zip(tower, column, target, strict=True):
            if start != end:
                near, far = sorted(
                    Fraction(2 * (middle - start) + side, 2 * (end - start)) for side in (-1, 1)
                )
                entry, leave = max(entry, near), min(leave, far)
        if max(entry, 0) < min(leave, 1):
            return any(
                eye + (level[target] - eye) * part < level[column] for part in (max(entry, 0), min(leave, 1))
            )
        return False

    def seen(target):
        box = product(*(range(min(ends), max(ends) + 1) for ends in zip(tower, target, strict=True)))
        return not any(hides(column, target) for column in box if level[column] > min(eye, level[target]))

    return ["".join(row) for row in _grid({cell: "#" if seen(cell) else "." for cell in level})]


def trails(data):
    dry = _dry(data)

    def rises(cell):
        return [(dry[other] - dry[cell], other) for other in _beside(cell, dry)]

    def best(start, goal):
        starts = [(0, start)] if start in dry else []
        steepest = _least_costs(
            starts, lambda most, cell: [(max(most, abs(r)), o) for r, o in rises(cell)]
        ).get(goal)
        if steepest is None:
            return None
        costs = _least_costs(
            [((0, 0), start)],
            lambda cost, cell: [
                ((cost[0] + max(r, 0), cost[1] + 1), o) for r, o in rises(cell) if abs(r) <= steepest
            ],
        )
        return [steepest, *costs[goal]]

    return [best(tuple(start), tuple(goal)) for start, goal in data["hikes"]]


def airstrip(data):
    dry, found = _dry(data), []
    for top, left in dry:
        for bottom in range(top, len(data["ground"])):
            heights = set()
            for right in count(left):
                heights.update(dry.get((row, right)) for row in range(top, bottom + 1))
                if None in heights or max(heights) - min(heights) > ROUGHNESS:
                    break
                found.append(((top - bottom - 1) * (right - left + 1), [top, left, bottom, right]))
    return min(found)[1]


def levelling(data):
    top, left, bottom, right = data["airstrip"]
    heights = [height for row in data["ground"][top : bottom + 1] for height in row[left : right + 1]]

    def cost(level):
        cut, fill = sum(max(0, h - level) for h in heights), sum(max(0, level - h) for h in heights)
        reused = min(cut, fill)
        return 3 * cut + reused + 7 * (fill - reused) + 2 * (cut - reused)

    level = min(range(min(heights), max(heights) + 1), key=cost)
    return [level, cost(level)]


def dam(data):
    height = _cells(data["ground"])
    rim, earth = _rim(height), sum(height.values()) + EARTHWORK
    volumes = {
        cell: sum(_flooded(height | {cell: height[cell] + EARTHWORK}, rim).values()) - earth
        for cell in height
    }
    return max(volumes.items(), key=lambda entry: entry[1])


def _best_closure(gains, needs):
    """The smallest set with the largest sum of gains that holds all that its members need: a minimum cut."""
    gains = dict(gains)
    room = {cell: defaultdict(int, dict.fromkeys(needs[cell], math.inf)) for cell in gains}
    while True:
        queue = [cell for cell in gains if gains[cell] > 0]
        paths = {cell: [cell] for cell in queue}
        for cell in queue:
            if gains[cell] < 0:
                break
            for other, left in room[cell].items():
                if left and other not in paths:
                    paths[other] = [*paths[cell], other]
                    queue.append(other)
        else:
            return queue
        path = paths[cell]
        amount = min(gains[path[0]], -gains[cell], *(room[a][b] for a, b in pairwise(path)))
        gains[path[0]] -= amount
        gains[cell] += amount
        for a, b in pairwise(path):
            room[a][b] -= amount
            room[b][a] += amount


def terraces(data):
    """The cost is convex, so raising the best set of cells by 1, from below, ends at the lowest optimum."""
    height, (top, left, bottom, right) = _cells(data["ground"]), data["airstrip"]
    strip = set(product(range(top, bottom + 1), range(left, right + 1)))
    level = dict.fromkeys(height, min(height.values()))
    while rising := _best_closure(
        {cell: DIGGING if level[cell] < height[cell] else -FILLING for cell in level},
        {
            cell: [o for o in _beside(cell, level) if level[o] < level[cell] or {cell, o} <= strip]
            for cell in level
        },
    ):
        for cell in rising:
            level[cell] += 1
    changes = [level[cell] - height[cell] for cell in level]
    return [sum(max(FILLING * change, -DIGGING * change) for change in changes), _grid(level)]


def gauge_reach(data):
    tree = _tributaries(data)

    def gauges_needed(limit):
        load, needed = {}, 0
        for cell, above in tree:
            loads = sorted(load[other] for other in above)
            while 1 + sum(loads) > limit:
                loads.pop()
                needed += 1
            load[cell] = 1 + sum(loads)
        return needed

    return next(limit for limit in count(1) if gauges_needed(limit) <= data["gauges"])


STEPS = [
    soundings,
    ground,
    surface,
    lakes,
    flow,
    catchment,
    orders,
    summits,
    view,
    trails,
    airstrip,
    levelling,
    dam,
    terraces,
    gauge_reach,
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--step", type=int, required=True)
    parser.add_argument("--in", dest="source", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    given = options.source.read_bytes()
    data = json.loads(given)["data"]
    step = STEPS[options.step - 1]
    data[step.__name__] = step(data)
    provenance = hashlib.sha256(given).hexdigest()
    options.out.write_text(json.dumps({"step": options.step, "data": data, "provenance": provenance}))


if __name__ == "__main__":
    main()
