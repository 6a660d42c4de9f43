"""Digging is answered from how basins merge as the water rises, and damming from how ways out multiply."""

from bisect import bisect_left, bisect_right
from heapq import heappop, heappush
from math import inf

Grid = list[list[int]]


def water_after_works(heights: Grid, targets: Grid) -> Grid:
    rows, columns = len(heights), len(heights[0])
    outside = rows * columns
    rock = [height for row in heights for height in row] + [0]
    neighbours = [
        {
            y * columns + x if 0 <= y < rows and 0 <= x < columns else outside
            for y, x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
        }
        for r in range(rows)
        for c in range(columns)
    ]
    neighbours.append({square for square in range(outside) if outside in neighbours[square]})
    goal = [target for row in targets for target in row]
    level, parent, order = _flood(rock, neighbours)
    untouched = sum(level) - sum(rock)
    drained = _drained(rock, goal, neighbours)
    dammed = _dammed(goal, level, parent, order, neighbours)
    totals = []
    for square, target in enumerate(goal):
        if target < rock[square]:
            spill = min(rock[square], *(level[other] for other in neighbours[square]))
            change = max(0, spill - target) - drained[square]
        else:
            change = dammed[square] - (min(target, level[square]) - rock[square])
        totals.append(untouched + change)
    return [totals[start : start + columns] for start in range(0, outside, columns)]


def _flood(rock: list[int], neighbours: list[set[int]]) -> tuple[list[int], list[int], list[int]]:
    """The levels, a tree of lowest ways out, and the squares by level, each after its parent."""
    outside = len(rock) - 1
    level, parent, order, shore = [0] * len(rock), [-1] * outside + [outside], [], [(0, outside)]
    while shore:
        here, square = heappop(shore)
        order.append(square)
        for other in neighbours[square]:
            if parent[other] < 0:
                level[other], parent[other] = max(here, rock[other]), square
                heappush(shore, (level[other], other))
    return level, parent, order


def _drained(rock: list[int], goal: list[int], neighbours: list[set[int]]) -> list[int]:
    """What each shaft lets out of the basins that it touches, between its spill level and its old height."""
    outside = len(goal)
    basins = _Basins(rock)
    for square in sorted(range(outside), key=rock.__getitem__):
        for other in neighbours[square]:
            if rock[other] <= rock[square]:
                basins.merge(square, other, rock[square])
    drained = [0] * outside
    for square, target in enumerate(goal):
        if target >= rock[square]:
            continue
        touched_from: dict[int, int] = {}
        for root in neighbours[square]:
            level = rock[root]
            while level < touched_from.get(root, rock[square]):
                touched_from[root] = level
                root, level = basins.parent[root], basins.merged_at[root]
        spill = max(target, touched_from.pop(outside, rock[square]))
        drained[square] = sum(
            basins.volume(root, max(level, spill), min(basins.merged_at[root], rock[square]))
            for root, level in touched_from.items()
        )
    return drained


def _bypasses(level: list[int], parent: list[int], order: list[int], neighbours: list[set[int]]) -> list:
    """The level at which each square finds a way out that avoids its parent.

    The tree's edges, each named for its lower square, merge into biconnected blocks as the water rises.
    """
    count = len(order)
    rank = [0] * count
    for place, square in enumerate(order):
        rank[square] = place
    block, head, bypass = list(range(count)), parent[:], [inf] * count
    hanging = [[square] for square in range(count)]  # a block's edges that meet its head

    def find(edge: int) -> int:
        while block[edge] != edge:
            block[edge] = block[block[edge]]
            edge = block[edge]
        return edge

    for square in order:
        for other in neighbours[square]:
            if rank[other] > rank[square] or other == parent[square]:
                continue
            a, b, cycle = square, other, set()
            while a != b:
                if not rank[a] or (rank[b] and rank[head[find(a)]] < rank[head[find(b)]]):
                    a, b = b, a
                cycle.add(find(a))
                a = head[find(a)]
            kept = max((part for part in cycle if head[part] == a), key=lambda part: len(hanging[part]))
            for part in cycle - {kept}:
                block[part] = kept
                if head[part] == a:
                    hanging[kept] += hanging[part]
                else:
                    bypass[part] = level[square]
    return bypass


def _dammed(
    goal: list[int], level: list[int], parent: list[int], order: list[int], neighbours: list[set[int]]
) -> list[int]:
    """What each dam adds behind it: a child's subtree fills up to the dam's top or the child's bypass."""
    count, outside = len(order), len(goal)
    bypass = _bypasses(level, parent, order, neighbours)
    size, start, used = [1] * count, [1] * count, [1] * count
    for square in order[:0:-1]:
        size[parent[square]] += size[square]
    brims = []
    for square in order[1:]:
        above = parent[square]
        start[square] = start[above] + used[above]
        used[above] += size[square]
        if above != outside and (brim := min(goal[above], bypass[square])) > level[square]:
            brims.append((brim, square))
    areas, floors = [0] * (count + 1), [0] * (count + 1)  # Fenwick trees over the subtrees' ranges
    dammed, entered = [0] * outside, 0
    for brim, child in sorted(brims):
        below = bisect_left(order, brim, key=level.__getitem__)
        for square in order[entered:below]:
            at = start[square]
            while at <= count:
                areas[at] += 1
                floors[at] += level[square]
                at += at & -at
        entered = below
        for at, sign in (start[child] + size[child] - 1, 1), (start[child] - 1, -1):
            while at:
                dammed[parent[child]] += sign * (brim * areas[at] - floors[at])
                at &= at - 1
    return dammed


class _Basins:
    """A union-find by size that keeps its past. The last square is the outside, and is always a root."""

    def __init__(self, rock: list[int]) -> None:
        self.parent = list(range(len(rock)))
        self.merged_at = [inf] * len(rock)
        self.size = [1] * (len(rock) - 1) + [len(rock)]
        self.history = [[(height, 1, 0)] for height in rock]  # (level, area from there up, volume below)

    def merge(self, a: int, b: int, level: int) -> None:
        while self.parent[a] != a:
            a = self.parent[a]
        while self.parent[b] != b:
            b = self.parent[b]
        if a != b:
            if self.size[a] > self.size[b]:
                a, b = b, a
            self.parent[a], self.merged_at[a] = b, level
            self.size[b] += self.size[a]
            self.history[b].append((level, self.size[b], self._below(b, level)))

    def volume(self, root: int, low: int, high: int) -> int:
        """The water in a basin between two levels, at both of which it has this root."""
        return self._below(root, high) - self._below(root, low) if low < high else 0

    def _below(self, root: int, level: int) -> int:
        history = self.history[root]
        since, area, below = history[bisect_right(history, (level, inf)) - 1]
        return below + area * (level - since)
