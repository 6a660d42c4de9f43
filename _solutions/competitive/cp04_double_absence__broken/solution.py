"""Losses of a maximum flow when two of its outer arcs shrink, from the residual graph.

Two spare people of one side can both be relieved unless one arc with a single unit of room lies on all paths
to both, which dominators decide. A needed pilot and a needed medic cost only one flight if a path joins them.
"""

from collections import Counter
from itertools import pairwise

Graph = list[list[int]]
Room = list[dict[int, int]]


def absence_report(
    pilots: list[int], medics: list[int], cleared: list[tuple[int, int, int]]
) -> list[tuple[int, int, int]]:
    unused, split = pilots + medics, len(pilots)
    people = len(unused)
    room: Room = [{} for _ in unused]
    for pilot, medic, limit in cleared:
        room[pilot][split + medic], room[split + medic][pilot] = limit, 0
    _fill(room, unused, split)
    reverse = [{other: room[other][person] for other in room[person]} for person in range(people)]
    sides = [(room, range(split)), (reverse, range(split, people))]
    groups = [_bottlenecks(arcs, unused, side) for arcs, side in sides]
    spare = [person in groups[person >= split] for person in range(people)]
    spares = sum(spare)
    report = []
    for (arcs, side), group in zip(sides, groups, strict=True):
        sharing = Counter(group[person] for person in side if spare[person])
        bits = [0 if spare[person] or person in side else 1 << person for person in range(people)]
        backwards = [[other for other in arcs[person] if arcs[other][person]] for person in range(people)]
        relieved = _reachable_bits(backwards, bits)
        for person in side:
            if spare[person]:
                none, two = spares - (sharing[group[person]] if group[person] else 1), 0
            else:
                none, two = 0, people - spares - 1 - relieved[person].bit_count()
            report.append((none, people - 1 - none - two, two))
    return report


def _fill(room: Room, unused: list[int], split: int) -> None:
    """Dinic's phases, each of which serves medics at any distance."""
    while True:
        free = [pilot for pilot in range(split) if unused[pilot]]
        level, queue = [-1] * len(room), list(free)
        for pilot in free:
            level[pilot] = 0
        feeders: Graph = [[] for _ in room]
        for person in queue:
            onward = level[person] + 1
            for other, left in room[person].items():
                if left:
                    if level[other] < 0:
                        level[other] = onward
                        queue.append(other)
                    if level[other] == onward:
                        feeders[other].append(person)
        ends = [person for person in queue if person >= split and unused[person]]
        if not ends:
            return
        for end in ends:
            path = [end]
            while path and unused[end]:
                person = path[-1]
                if not level[person] and unused[person]:
                    arcs = list(pairwise(path))
                    amount = min(unused[end], unused[person], *(room[b][a] for a, b in arcs))
                    unused[end] -= amount
                    unused[person] -= amount
                    for a, b in arcs:
                        room[b][a] -= amount
                        room[a][b] += amount
                    path = [end]
                elif not feeders[person]:
                    path.pop()
                    if path:
                        feeders[path[-1]].pop()
                elif room[feeders[person][-1]][person]:
                    path.append(feeders[person][-1])
                else:
                    feeders[person].pop()


def _bottlenecks(room: Room, unused: list[int], side: range) -> dict[int, int]:
    """Makes a node of each arc with one unit of room, and finds the first such on all paths to each node."""
    graph: Graph = [[] for _ in room]

    def entrance(node: int, left: int) -> int:
        if left > 1 and node not in side:
            return node
        graph.append([node])
        return len(graph) - 1

    for person, arcs in enumerate(room):
        graph[person] = [entrance(other, left) for other, left in arcs.items() if left]
    sources = [entrance(person, unused[person]) for person in side if unused[person]]
    return _top_dominators(graph, sources, len(room))


def _top_dominators(graph: Graph, sources: list[int], narrow: int) -> dict[int, int]:
    """Labels each reachable node by its first dominator among the nodes from `narrow` up, or else by 0."""
    number: dict[int, int] = {}
    parent, before = [0], [[]]
    stack = [(source, 0) for source in sources]
    while stack:
        node, origin = stack.pop()
        if node not in number:
            number[node] = len(parent)
            parent.append(origin)
            before.append([])
            stack += [(after, number[node]) for after in graph[node]]
        before[number[node]].append(origin)
    semi = list(range(len(parent)))
    least, link = list(semi), list(parent)
    for node in range(len(parent) - 1, 0, -1):
        for origin in before[node]:
            trail = [origin]
            while trail[-1] > node and link[trail[-1]] > node:
                trail.append(link[trail[-1]])
            upper = trail.pop()
            for lower in reversed(trail):
                least[lower], link[lower] = min(least[lower], least[upper]), link[upper]
                upper = lower
            semi[node] = min(semi[node], least[origin])
        least[node] = semi[node]
    top = [0] + [place if node >= narrow else 0 for node, place in number.items()]
    for node in range(1, len(parent)):
        if 0 < top[parent[node]] <= semi[node]:
            top[node] = top[parent[node]]
    return {node: top[place] for node, place in number.items()}


def _reachable_bits(graph: Graph, bits: list[int]) -> list[int]:
    """The union of `bits` over all that each node reaches, by Kosaraju's components."""
    into: Graph = [[] for _ in graph]
    for node, afters in enumerate(graph):
        for after in afters:
            into[after].append(node)
    seen, finished, stack = set(), [], list(range(len(graph)))
    while stack:
        node = stack.pop()
        if node < 0:
            finished.append(~node)
        elif node not in seen:
            seen.add(node)
            stack += [~node, *into[node]]
    reach = [0] * len(graph)
    for first in reversed(finished):
        if first not in seen:
            continue
        seen.remove(first)
        component, union = [first], 0
        for node in component:
            union |= bits[node]
            for after in graph[node]:
                if after in seen:
                    seen.remove(after)
                    component.append(after)
                else:
                    union |= reach[after]
        for node in component:
            reach[node] = union
    return reach
