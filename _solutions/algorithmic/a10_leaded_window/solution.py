"""Euler's formula: panes = edges - vertices + connected parts.

Edges and vertices are counted a row at a time in bit sets. The parts come from one sweep for each pair of
directions, in coordinates that make the pair horizontal and vertical. The area comes from a walk around
the outside of each part that no other encloses; such outlines have few corners, however many panes there are.
"""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import combinations, permutations

Strip = tuple[int, int, int, int]

# For flat, upright, rising and falling strips: the (a, b) for which a * x + b * y is constant along them.
NORMALS = [(0, 1), (1, 0), (1, -1), (1, 1)]
# Anticlockwise, each with the direction of the strips that it follows.
HEADINGS = [(1, 0, 0), (1, 1, 2), (0, 1, 1), (-1, 1, 3), (-1, 0, 0), (-1, -1, 2), (0, -1, 1), (1, -1, 3)]


def measure_panes(strips: list[Strip]) -> tuple[int, int]:
    groups = _merged(strips)
    merged = [strip for group in groups for strip in group]
    parent = {strip: strip for strip in merged}

    def root(strip: Strip) -> Strip:
        while (above := parent[strip]) is not strip:
            parent[strip] = parent[above]
            strip = parent[strip]
        return strip

    parts = len(merged)
    for first, second in combinations(zip(NORMALS, groups, strict=True), 2):
        for a, b in _contacts(*first, *second):
            a, b = root(a), root(b)
            if a is not b:
                parent[a] = b
                parts -= 1
    lowest: dict[Strip, tuple[int, int]] = {}
    for strip in sorted(merged, key=lambda strip: (strip[1], strip[0])):
        lowest.setdefault(root(strip), (2 * strip[0], 2 * strip[1]))
    return _edges_less_vertices(groups) + parts, _area(_Lead(groups), list(lowest.values()))


def _area(lead: "_Lead", lowest: list[tuple[int, int]]) -> int:
    """The area within the outlines, given the lowest point of each part, from the bottom up."""
    doubled, changes = 0, []
    masks = [0] * len(NORMALS)  # the lines on which an odd number of outline edges span the current height

    for x, y in lowest:
        while changes and changes[0][0] <= y:
            _, direction, bit = heappop(changes)
            masks[direction] ^= 1 << bit
        to_the_right = sum((masks[d] >> (lead.key(d, x, y) + lead.side)).bit_count() for d in (1, 2, 3))
        if to_the_right % 2:
            continue
        for direction, x1, y1, x2, y2 in lead.outline(x, y):
            doubled += x1 * y2 - x2 * y1
            if direction:
                for height in y1, y2:
                    heappush(changes, (height, direction, lead.key(direction, x1, y1) + lead.side))
    return doubled // 2


class _Lead:
    """The strips at twice their scale, so that all crossings are whole points, ready to be walked along."""

    def __init__(self, groups: list[list[Strip]]) -> None:
        self.side = 2 * max((max(strip) for group in groups for strip in group), default=0)
        self.strips, self.keys = [], []
        for direction, group in enumerate(groups):
            doubled = [(2 * x1, 2 * y1, 2 * x2, 2 * y2) for x1, y1, x2, y2 in group]
            self.strips.append(sorted((self.key(direction, x, y), y, x, v, u) for x, y, u, v in doubled))
            self.keys.append([strip[0] for strip in self.strips[-1]])
        # For each strip, the strips of another direction that meet its line, as a bit set.
        self.meeting: dict[tuple[int, int], list[int]] = {}
        for direction, other in permutations(range(len(NORMALS)), 2):
            changes = []
            for index, (_, y1, x1, y2, x2) in enumerate(self.strips[other]):
                low, high = sorted((self.key(direction, x1, y1), self.key(direction, x2, y2)))
                changes += [(low, index), (high + 1, index)]
            changes.sort(reverse=True)
            mask, masks = 0, []
            for key in self.keys[direction]:
                while changes and changes[-1][0] <= key:
                    mask ^= 1 << changes.pop()[1]
                masks.append(mask)
            self.meeting[direction, other] = masks

    @staticmethod
    def key(direction: int, x: int, y: int) -> int:
        a, b = NORMALS[direction]
        return a * x + b * y

    def outline(self, x: int, y: int) -> Iterator[tuple[int, ...]]:
        """The edges around a part from its lowest point, taking the sharpest right turn at every junction."""
        heading, first = 7, None
        while True:
            for turn in range(-3, 5):
                if steps := self._run(x, y, (heading + turn) % 8):
                    break
            heading = (heading + turn) % 8
            if (x, y, heading) == first:
                return
            first = first or (x, y, heading)
            dx, dy, direction = HEADINGS[heading]
            yield direction, x, y, x + steps * dx, y + steps * dy
            x, y = x + steps * dx, y + steps * dy

    def _run(self, x: int, y: int, heading: int) -> int:
        """The steps to the next junction or end, or 0 if no lead goes this way."""
        dx, dy, direction = HEADINGS[heading]
        key = self.key(direction, x, y)
        index = bisect_left(self.strips[direction], (key, y, x + 1)) - 1
        if index < 0:
            return 0
        line, y1, x1, y2, x2 = self.strips[direction][index]
        if line != key or (y, x) > (y2, x2):
            return 0
        u, v = (x2, y2) if heading < 4 else (x1, y1)
        steps = max(abs(u - x), abs(v - y))
        for other, keys in enumerate(self.keys):
            if other == direction:
                continue
            here, rate, mask = (
                self.key(other, x, y),
                self.key(other, dx, dy),
                self.meeting[direction, other][index],
            )
            if rate > 0:
                passed = bisect_right(keys, here)
                if ahead := mask >> passed:
                    steps = min(steps, (keys[passed + (ahead & -ahead).bit_length() - 1] - here) // rate)
            elif ahead := mask & ((1 << bisect_left(keys, here)) - 1):
                steps = min(steps, (keys[ahead.bit_length() - 1] - here) // rate)
        return steps


def _merged(strips: list[Strip]) -> list[list[Strip]]:
    """The strips of each direction, lower end first, with those that touch in line made one."""
    lines: list[dict[int, list[Strip]]] = [defaultdict(list) for _ in NORMALS]
    for x1, y1, x2, y2 in strips:
        if (y1, x1) > (y2, x2):
            x1, y1, x2, y2 = x2, y2, x1, y1
        direction = 0 if y1 == y2 else 1 if x1 == x2 else 2 if x1 < x2 else 3
        a, b = NORMALS[direction]
        lines[direction][a * x1 + b * y1].append((y1, x1, y2, x2))
    groups = []
    for direction in lines:
        group = []
        for line in direction.values():
            line.sort()
            start, end = line[0][:2], line[0][2:]
            for piece in line:
                if piece[:2] > end:
                    group.append(start[::-1] + end[::-1])
                    start = piece[:2]
                end = max(end, piece[2:])
            group.append(start[::-1] + end[::-1])
        groups.append(group)
    return groups


def _edges_less_vertices(groups: list[list[Strip]]) -> int:
    flat, starts, ends = defaultdict(list), defaultdict(list), defaultdict(list)
    total = 0
    for x1, y, x2, _ in groups[0]:
        flat[y].append((x1, x2))
        total += x2 - x1
    for direction, group in enumerate(groups[1:]):
        for x1, y1, x2, y2 in group:
            starts[y1].append((direction, x1))
            ends[y2].append((direction, x2))
            total += y2 - y1
    masks = [0, 0, 0]
    for y in range(max([0, *flat, *ends]) + 1):
        for direction, x in starts.get(y, ()):
            masks[direction] |= 1 << x
        points = masks[0] | masks[1] | masks[2]
        for x1, x2 in flat.get(y, ()):
            points |= (2 << x2) - (1 << x1)
        for direction, x in ends.get(y, ()):
            masks[direction] ^= 1 << x
        upright, rising, falling = masks
        falling >>= 1
        # Diagonals that cross in the middle of a square add one vertex and two edges.
        total += (rising & falling).bit_count() - points.bit_count()
        masks = [upright, rising << 1, falling]
    return total


def _contacts(normal: tuple, rails: list[Strip], other: tuple, ties: list[Strip]) -> Iterator[tuple]:
    """Enough pairs of strips to connect whatever the crossings of rails and ties connect."""
    (a, b), (c, d) = normal, other
    opens, crosses, closes = range(3)
    events = []
    for rail in rails:
        x1, y1, x2, y2 = rail
        low, high = sorted((c * x1 + d * y1, c * x2 + d * y2))
        events += [(low, opens, a * x1 + b * y1, rail), (high, closes, a * x1 + b * y1, rail)]
    events += [(c * tie[0] + d * tie[1], crosses, 0, tie) for tie in ties]
    events.sort()
    rail_at: dict[int, Strip] = {}
    active: list[int] = []
    gaps: list[int] = []  # covers every active rail that is not known to be connected with the next
    for _, kind, key, strip in events:
        if kind == opens:
            rail_at[key] = strip
            place = bisect_left(active, key)
            active.insert(place, key)
            for gap in active[max(0, place - 1) : place + 1]:
                insort(gaps, gap)
        elif kind == closes:
            del active[bisect_left(active, key)]
        else:
            x1, y1, x2, y2 = strip
            low, high = sorted((a * x1 + b * y1, a * x2 + b * y2))
            first, last = bisect_left(active, low), bisect_right(active, high) - 1
            if first <= last:
                yield strip, rail_at[active[first]]
                spanned = slice(bisect_left(gaps, active[first]), bisect_left(gaps, active[last]))
                for gap in set(gaps[spanned]):
                    yield strip, rail_at[active[bisect_right(active, gap)]]
                del gaps[spanned]
