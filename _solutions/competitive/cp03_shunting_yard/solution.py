"""Wagons fall into pools, and a layout can be reached if each pool's wagons are in an order that it allows.

With two or more empty berths a pool allows any order, unless the yard is one ring. With one, each block (a
largest part that no single berth cuts) is a sliding puzzle of its own, with the group that Wilson's theorem
gives.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

MODULUS = 1_000_000_007
Tracks = list[tuple[int, int]]


def can_shunt(tracks: Tracks, start: list[int], targets: list[list[int]]) -> list[bool]:
    yard = _Yard(len(start), tracks)
    wanted, cargoes = list(yard.survey(start)), sorted(start)
    return [sorted(target) == cargoes and list(yard.survey(target)) == wanted for target in targets]


def count_layouts(tracks: Tracks, start: list[int]) -> int:
    yard, empty = _Yard(len(start), tracks), start.count(0)
    count = yard.orders([empty, len(start) - empty])
    for _, orders in yard.survey(start):
        count = count * orders % MODULUS
    return count


def _ring(wagons: list[int]) -> tuple[list[int], int]:
    """The least rotation, and the number of different ones."""
    size, twice = len(wagons), wagons * 2
    best, rival, same = 0, 1, 0
    while rival < size and same < size:
        if twice[best + same] == twice[rival + same]:
            same += 1
        elif twice[best + same] < twice[rival + same]:
            rival, same = rival + same + 1, 0
        else:
            best = max(rival, best + same + 1)
            rival, same = best + 1, 0
    return twice[best : best + size], rival - best if same == size else size


def _is_odd(wagons: list[int]) -> bool:
    order, swaps = sorted(range(len(wagons)), key=wagons.__getitem__), 0
    for place in range(len(order)):
        while (other := order[place]) != place:
            order[place], order[other], swaps = order[other], other, swaps + 1
    return swaps % 2 == 1


@cache
def _shuffles(tracks: frozenset[tuple[int, int]]) -> list[tuple[int, ...]]:
    """The orders that six wagons can take on berths 0 to 5, with berth 6 empty before and after."""
    queue = [tuple(range(7))]
    seen = set(queue)
    for layout in queue:
        for a, b in tracks:
            if 6 in (layout[a], layout[b]):
                moved = list(layout)
                moved[a], moved[b] = moved[b], moved[a]
                if (moved := tuple(moved)) not in seen:
                    seen.add(moved)
                    queue.append(moved)
    return [layout[:6] for layout in queue if layout[6] == 6]


class _Yard:
    """A depth-first tree, cut into corridors between leaves and junctions. Berths on loops are junctions."""

    def __init__(self, n: int, tracks: Tracks) -> None:
        self.factorial = list(accumulate(range(1, n + 1), lambda a, b: a * b % MODULUS, initial=1))
        near: list[list[int]] = [[] for _ in range(n)]
        for a, b in tracks:
            near[a].append(b)
            near[b].append(a)
        self.is_ring = all(len(others) == 2 for others in near)
        self.junction = [len(others) > 2 for others in near]
        root = min(range(n), key=lambda berth: len(near[berth]) == 2)
        self.order, self.parent, self.depth = [], [root] * n, [-1] * n
        stack = [(root, root)]
        while stack:
            berth, parent = stack.pop()
            if self.depth[berth] < 0:
                self.parent[berth], self.depth[berth] = parent, self.depth[parent] + 1
                self.order.append(berth)
                stack += [(other, berth) for other in near[berth]]
        self._find_blocks(near)
        self.children: list[list[int]] = [[] for _ in range(n)]
        self.top, self.bottom = [root] * n, list(range(n))  # the ends of the corridor down to a berth
        for berth in self.order[1:]:
            parent = self.parent[berth]
            self.children[parent].append(berth)
            self.top[berth] = parent if self.junction[parent] else self.top[parent]
        for berth in reversed(self.order):
            if self.children[berth] and not self.junction[berth]:
                self.bottom[berth] = self.bottom[self.children[berth][0]]

    def _find_blocks(self, near: list[list[int]]) -> None:
        """Lists each block as its berths but the highest, and its tracks. Marks the berths on loops."""
        depth, parent = self.depth, self.parent
        low = [min((depth[other] for other in others), default=0) for others in near]
        for berth in reversed(self.order):
            low[parent[berth]] = min(low[parent[berth]], low[berth])
        self.blocks: list[tuple[list[int], Tracks]] = []
        self.looped, block_of = [False] * len(near), {}
        for berth in self.order[1:]:
            if low[berth] >= depth[parent[berth]]:
                self.blocks.append(([], []))
                block_of[berth] = self.blocks[-1]
            else:
                block_of[berth] = block_of[parent[berth]]
            berths, tracks = block_of[berth]
            berths.append(berth)
            tracks += [(berth, other) for other in near[berth] if depth[other] < depth[berth]]
        for berths, _ in self.blocks:
            if len(berths) > 1:
                for berth in berths:
                    self.looped[berth] = self.junction[berth] = self.junction[parent[berth]] = True

    def orders(self, counts: list[int]) -> int:
        """The multinomial coefficient."""
        below = 1
        for count in counts:
            below = below * self.factorial[count] % MODULUS
        return self.factorial[sum(counts)] * pow(below, -1, MODULUS) % MODULUS

    def survey(self, layout: list[int]) -> Iterator[tuple[object, int]]:
        """For each pool, a description that no move changes, and how many orders its wagons can take."""
        empty = layout.count(0)
        if empty in (0, len(layout)):
            yield layout, 1
        elif empty == 1:
            layout, gap = list(layout), layout.index(0)
            while gap != self.order[0]:
                layout[gap], gap = layout[self.parent[gap]], self.parent[gap]
            for berths, tracks in self.blocks:
                yield self._puzzle([layout[berth] for berth in berths], berths, tracks)
        elif self.is_ring:
            yield _ring([layout[berth] for berth in self.order if layout[berth]])
        else:
            pools = self._pools(layout)
            orders = 1
            for cargoes in pools.values():
                if len(cargoes) > 1:
                    orders = orders * self.orders(list(Counter(cargoes).values())) % MODULUS
            yield pools, orders

    def _puzzle(self, wagons: list[int], berths: list[int], tracks: Tracks) -> tuple[object, int]:
        if len(tracks) <= len(berths) + 1:
            return _ring(wagons)
        cargoes = Counter(wagons)
        orders = self.orders(list(cargoes.values()))
        if all((self.depth[a] - self.depth[b]) % 2 for a, b in tracks):
            if len(cargoes) == len(wagons):
                return (cargoes, _is_odd(wagons)), orders * pow(2, -1, MODULUS)
        elif (len(berths), len(tracks)) == (6, 8):
            degree = Counter(berth for track in tracks for berth in track)
            if all(degree[a] == 2 or degree[b] == 2 for a, b in tracks):  # a hexagon with a berth across it
                number = {berth: place for place, berth in enumerate(berths)}
                shuffles = _shuffles(frozenset((number[a], number.get(b, 6)) for a, b in tracks))
                found = {tuple(map(wagons.__getitem__, shuffle)) for shuffle in shuffles}
                return min(found), len(found)
        return cargoes, orders

    def _pools(self, layout: list[int]) -> dict[object, list[int]]:
        gaps = [int(not cargo) for cargo in layout]  # at or below each berth
        for berth in self.order[:0:-1]:
            gaps[self.parent[berth]] += gaps[berth]
        total = gaps[self.order[0]]
        hub = list(range(len(layout)))
        for berth in self.order:
            top = self.top[berth]
            within_reach = self.depth[berth] - self.depth[top] + 2 <= total
            if self.looped[berth] or (self.junction[berth] and self.junction[top] and within_reach):
                hub[berth] = hub[top]
        pools = defaultdict(list)
        for berth, cargo in enumerate(layout):
            if cargo:
                pools[self._pool(berth, gaps, total, hub)].append(cargo)
        return {pool: sorted(cargoes) for pool, cargoes in pools.items()}

    def _pool(self, berth: int, gaps: list[int], total: int, hub: list[int]) -> int | tuple[int, int]:
        """A hub of junctions, or for a wagon that can pass nothing, its corridor and its place in line."""
        corridor, below = berth, gaps[berth]
        if self.junction[berth] and below:
            corridor = max(self.children[berth], key=gaps.__getitem__)
            if gaps[corridor] < total:
                return hub[berth]
        top, bottom = self.top[corridor], self.bottom[corridor]
        down, up = self.depth[bottom] - self.depth[berth], self.depth[berth] - self.depth[top]
        if self.junction[bottom] and below > down:
            return hub[bottom]
        if self.junction[top] and total - below > up:
            return hub[top]
        return bottom, down - below
