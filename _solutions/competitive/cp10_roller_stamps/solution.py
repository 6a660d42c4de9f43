"""Clean covers of a ring. A stamp's clean positions number twice the sum of min(gap, its length) over the
gaps between its prints, less the same sum over the spans of two neighbouring gaps.

The trie of the rotations is walked down heavy paths, on which prints only disappear and stamps only grow.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple


class Node(NamedTuple):
    """The sorted rotations from `low` up to `high`, which share `depth` letters."""

    depth: int
    low: int
    high: int
    children: list["Node"]


def worthwhile_stamps(rim: str, wanted: int) -> tuple[int, str]:
    period = (rim + rim).index(rim, 1)
    wanted = -(-wanted * period // len(rim))
    order, root = _rotation_trie(rim[:period], len(rim))
    count, shortest = 0, (len(rim), 0)
    for first, last, node in _worthwhile_lengths(order, root, wanted):
        if first <= last:
            count += last - first + 1
            shortest = min(shortest, (first, node.low))
    length, start = shortest[0], order[shortest[1]]
    return count, (rim + rim)[start : start + length]


def _worthwhile_lengths(order: list[int], root: Node, wanted: int) -> Iterator[tuple[int, int, Node]]:
    """Ranges of lengths, perhaps empty, on the edges of the trie."""
    period = len(order)
    before, after = [0] * period, [0] * period
    tops = [(root, 0)]
    for node, above in tops:
        if node.children:
            clean = _Clean(above)
            prints = sorted(order[node.low : node.high])
            for left, right in zip(prints, prints[1:] + prints[:1], strict=True):
                after[left], before[right] = right, left
            for start in prints:
                gap = (after[start] - start) % period
                clean.add(gap, 2)
                clean.add(gap + (start - before[start]) % period, -1)
        while node.children:
            for first, last in clean.advance(node.depth, wanted):
                yield first, last, node
            heavy = max(node.children, key=lambda child: child.high - child.low)
            tops += [(child, node.depth) for child in node.children if child is not heavy]
            if heavy.children:
                for gone in order[node.low : heavy.low] + order[heavy.high : node.high]:
                    left, right = before[gone], after[gone]
                    a, b = (left - before[left]) % period, (gone - left) % period
                    c, d = (right - gone) % period, (after[right] - right) % period
                    after[left], before[right] = right, left
                    clean.add(b, -2)
                    clean.add(c, -2)
                    clean.add(b + c, 3)
                    clean.add(a + b, 1)
                    clean.add(c + d, 1)
                    clean.add(a + b + c, -1)
                    clean.add(b + c + d, -1)
            node, above = heavy, node.depth
        yield max(above + 1, wanted), min(node.depth, 2 * period - wanted), node


class _Clean:
    """A sum of terms weight * min(bend, length), which is base + slope * length just above `level`."""

    def __init__(self, level: int) -> None:
        self.level, self.base, self.slope = level, 0, 0
        self.weights: dict[int, int] = {}
        self.bends: list[int] = []

    def add(self, bend: int, weight: int) -> None:
        if bend <= self.level:
            self.base += bend * weight
            return
        if bend not in self.weights:
            self.weights[bend] = 0
            heappush(self.bends, bend)
        self.weights[bend] += weight
        self.slope += weight

    def advance(self, longest: int, wanted: int) -> Iterator[tuple[int, int]]:
        """Raises the level to `longest`, and yields the ranges on the way where the sum reaches `wanted`."""
        while self.level < longest:
            first, last = self.level + 1, min(longest, self.bends[0]) if self.bends else longest
            if self.slope > 0:
                yield max(first, -((self.base - wanted) // self.slope)), last
            elif self.slope < 0:
                yield first, min(last, (wanted - self.base) // self.slope)
            elif self.base >= wanted:
                yield first, last
            self.level = last
            if self.bends and self.bends[0] == last:
                weight = self.weights.pop(heappop(self.bends))
                self.slope -= weight
                self.base += weight * last


def _rotation_trie(ring: str, leaf_depth: int) -> tuple[list[int], Node]:
    """The rotations of `ring`, which must all differ, in sorted order and as a compacted trie."""
    n, width, keys = len(ring), 1, list(map(ord, ring))
    while True:
        numbers = {key: rank for rank, key in enumerate(sorted(set(keys)))}
        ranks = [numbers[key] for key in keys]
        if len(numbers) == n:
            break
        keys = [a * n + b for a, b in zip(ranks, ranks[width:] + ranks[:width], strict=True)]
        width *= 2
    order = sorted(range(n), key=ranks.__getitem__)
    shared, same, twice = [-1] * n, 0, ring + ring  # with the next rotation in order
    for start, rank in enumerate(ranks):
        if rank == n - 1:
            same = 0
            continue
        while twice[start + same] == twice[order[rank + 1] + same]:
            same += 1
        shared[rank], same = same, max(0, same - 1)
    stack: list[tuple[int, list[Node]]] = [(-1, [])]
    for rank, depth in enumerate(shared):
        node = Node(leaf_depth, rank, rank + 1, [])
        while stack[-1][0] > depth:
            deeper, children = stack.pop()
            node = Node(deeper, children[0].low, rank + 1, [*children, node])
        if stack[-1][0] < depth:
            stack.append((depth, []))
        stack[-1][1].append(node)
    return order, node
