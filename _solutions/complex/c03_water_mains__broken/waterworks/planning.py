"""The best setting of the valves for a set of jobs."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass, field

from networkx.utils import UnionFind
from waterworks.districts import SUPPLY, Districts, Passage, wet_districts

Arc = tuple[int, int, int]


def turned_valves(districts: Districts, shut: Set[str], pipes: Iterable[str]) -> set[str]:
    """The turnable valves that leave their normal position.

    One largest wet set contains all others. It fixes what is shut, and leaves a choice only of what to open.
    """
    work = districts.holding(pipes)
    wet = wet_districts(passage for passage in districts.passages if passage.head not in work)
    leaving = [passage for passage in districts.passages if passage.tail in wet]
    to_shut = {valve.name for _, head, valve in leaving if head in work and valve.normal == "open"}
    return to_shut | _to_open([passage for passage in leaving if passage.head not in work], shut)


def _to_open(passages: list[Passage], shut: Set[str]) -> set[str]:
    """The normally shut valves that feed every district: the fewest, the quickest, the first by name.

    Each valve costs a price less a bit of its own, so the cheapest total spells out the set.
    """
    valves = {valve.name: valve for _, _, valve in passages if valve.normal == "shut"}
    bits = {name: 1 << place for place, name in enumerate(sorted(valves, reverse=True))}
    base = 1 + 2 * sum(valve.minutes for valve in valves.values())
    # To keep open what is open now saves the minutes of shutting it.
    costs = {
        name: ((base + (valve.minutes if name in shut else 0)) << len(bits)) - bits[name]
        for name, valve in valves.items()
    }
    chosen = -_arborescence_cost([(tail, head, costs.get(valve.name, 0)) for tail, head, valve in passages])
    chosen %= 1 << len(bits)
    return {name for name, bit in bits.items() if chosen & bit}


@dataclass
class Inlets:
    """A heap of the arcs into a node. Each really costs `paid` less than its key."""

    heap: list[tuple[int, int]] = field(default_factory=list)
    paid: int = 0

    def joined(self, other: "Inlets") -> "Inlets":
        small, large = sorted((self, other), key=lambda inlets: len(inlets.heap))
        for key, tail in small.heap:
            heapq.heappush(large.heap, (key - small.paid + large.paid, tail))
        return large


def _arborescence_cost(arcs: list[Arc]) -> int:
    """Follows cheapest inlets back towards SUPPLY, which reaches every node, and contracts each circle."""
    inlets: defaultdict[int, Inlets] = defaultdict(Inlets)
    for tail, head, cost in arcs:
        heapq.heappush(inlets[head].heap, (cost, tail))
    total, fed, merged = 0, {SUPPLY}, UnionFind()
    for start in list(inlets):
        path: dict[int, None] = {}
        node = merged[start]
        while node not in fed:
            own = inlets[node]
            key, tail = heapq.heappop(own.heap)
            if (tail := merged[tail]) == node:
                continue
            total, own.paid = total + key - own.paid, key
            if tail in path:
                circle = [node]
                while circle[-1] != tail:
                    circle.append(path.popitem()[0])
                    own = own.joined(inlets.pop(circle[-1]))
                merged.union(*circle)
                node = merged[node]
                inlets[node] = own
            else:
                path[node] = None
                node = tail
        fed.update(path)
    return total
