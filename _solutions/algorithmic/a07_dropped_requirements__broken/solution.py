"""Reachability as bit sets over the strong components, a window of packages at a time to save memory.

Inside a component, take any package as its root. If `a` cannot reach the root without `(a, b)`, it keeps just
its loop in the reversed graph. Otherwise it keeps all but what the requirement dominates.
"""

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate

WINDOW = 1 << 16

Arc = tuple[int, int]


def savings(count: int, requirements: list[Arc]) -> list[int]:
    component, sizes = _components(count, requirements)
    target = [component[b] for _, b in requirements]
    starts = [0, *accumulate(sizes)]
    place, filled = [], starts[:]
    for owner in component:
        place.append(filled[owner] - starts[owner])
        filled[owner] += 1
    leaving: list[list[int]] = [[] for _ in sizes]
    inside = defaultdict(list)
    for index, (a, b) in enumerate(requirements):
        if component[a] != target[index]:
            leaving[component[a]].append(index)
        elif a != b:
            inside[component[a]].append(index)
    cycles = {}
    while inside:
        owner, indices = inside.popitem()
        arcs = [(place[requirements[index][0]], place[requirements[index][1]]) for index in indices]
        cycles[owner] = _Cycle(sizes[owner], arcs, indices)

    saved = [0] * len(requirements)
    for low in range(0, count, WINDOW):
        high, reach = low + WINDOW, [0] * len(sizes)
        for current in range(bisect_right(starts, low) - 1, len(sizes)):
            seen = shared = 0
            for index in leaving[current]:
                if bits := reach[target[index]]:
                    shared |= seen & bits
                    seen |= bits
            if sole := seen ^ shared:
                for index in leaving[current]:
                    saved[index] += (reach[target[index]] & sole).bit_count()
            start = starts[current]
            members = range(max(start, low), min(starts[current + 1], high)) if start < high else ()
            if members:
                seen |= ((1 << len(members)) - 1) << (members[0] - low)
            reach[current] = seen
            if seen and current in cycles:
                brings = [0] * sizes[current]
                for member in members:
                    brings[member - start] = 1 << (member - low)
                for index in leaving[current]:
                    brings[place[requirements[index][0]]] |= reach[target[index]]
                cycles[current].add_savings(brings, seen.bit_count(), saved)
    return saved


class _Cycle:
    """A strong component, and what is left of it for the tail of each arc that it cannot do without."""

    __slots__ = ("keeps_loop", "layout", "loses_range", "nesting")

    def __init__(self, count: int, arcs: list[Arc], indices: list[int]) -> None:
        reverse = [(b, a) for a, b in arcs]
        order, parent, sources = _search(count, reverse)
        self.nesting = [(order[inner], order[outer]) for inner, outer in _loops(parent, sources)]
        inward, _ = _unavoidable(reverse, order, parent, sources)
        self.keeps_loop = [(indices[arc], arcs[arc][0]) for arc in inward]
        outward, self.layout = _unavoidable(arcs, *_search(count, arcs))
        self.loses_range = [(indices[arc], *span) for arc, span in outward.items() if arc not in inward]

    def add_savings(self, brings: list[int], total: int, saved: list[int]) -> None:
        if self.loses_range:
            row = [brings[member] for member in self.layout]
            before, after = _unions(row), _unions(row[::-1])
            for index, start, end in self.loses_range:
                saved[index] += total - (before[start] | after[len(row) - end]).bit_count()
        for inner, outer in self.nesting:
            if brings[inner]:
                brings[outer] |= brings[inner]
        for index, member in self.keeps_loop:
            saved[index] += total - brings[member].bit_count()


def _unions(row: list[int]) -> list[int]:
    """The union of every prefix. Equal neighbours share one number."""
    unions, last = [0], 0
    for bits in row:
        if bits and (wider := last | bits) != last:
            last = wider
        unions.append(last)
    return unions


def _search(count: int, arcs: list[Arc]) -> tuple[list[int], list[int], list[list[int]]]:
    """The vertices in depth-first order from 0 and, numbered in that order, their parents and sources."""
    leaving: list[list[int]] = [[] for _ in range(count)]
    for a, b in arcs:
        leaving[a].append(b)
    number, order, parent, stack = [-1] * count, [], [], [(0, 0)]
    while stack:
        vertex, above = stack.pop()
        if number[vertex] < 0:
            number[vertex] = here = len(order)
            order.append(vertex)
            parent.append(above)
            stack += [(other, here) for other in leaving[vertex]]
    sources: list[list[int]] = [[] for _ in range(count)]
    for a, b in arcs:
        sources[number[b]].append(number[a])
    return order, parent, sources


def _loops(parent: list[int], sources: list[list[int]]) -> list[Arc]:
    """Each vertex with the head of the loop around it, inner loops first.

    A loop is the descendants of its head that reach the head through descendants alone. An arc starts to
    count at the lowest common ancestor of its ends.
    """
    count = len(parent)
    leaving, due, pending = defaultdict(list), defaultdict(list), defaultdict(list)
    for b, tails in enumerate(sources):
        for a in tails:
            leaving[a].append(b)
    path: list[int] = []
    for a in range(count):
        del path[bisect_right(path, parent[a]) :]
        path.append(a)
        for b in leaving.pop(a):
            due[path[bisect_right(path, b) - 1]].append((a, b))
    top, nesting = list(range(count)), []

    def find(vertex: int) -> int:
        while top[vertex] != vertex:
            top[vertex] = top[top[vertex]]
            vertex = top[vertex]
        return vertex

    for head in range(count - 1, -1, -1):
        for a, b in due.pop(head, ()):
            pending[find(b)].append(a)
        stack = pending.pop(head, [])
        while stack:
            if (inner := find(stack.pop())) != head:
                top[inner] = head
                nesting.append((inner, head))
                stack += pending.pop(inner, ())
    return nesting


def _unavoidable(
    arcs: list[Arc], order: list[int], parent: list[int], sources: list[list[int]]
) -> tuple[dict[int, tuple[int, int]], list[int]]:
    """The arcs that the root needs, each with the range of the layout that it dominates; and that layout."""
    count, dominator = len(order), _dominators(parent, sources)
    size, start, used = [1] * count, [0] * count, [1] * count
    for vertex in range(count - 1, 0, -1):
        size[order[dominator[vertex]]] += size[order[vertex]]
    for vertex in range(1, count):
        here, above = order[vertex], order[dominator[vertex]]
        start[here] = start[above] + used[above]
        used[above] += size[here]
    entrance: dict[int, int | None] = {}
    for arc, (a, b) in enumerate(arcs):
        if not 0 <= start[a] - start[b] < size[b]:
            entrance[b] = None if b in entrance else arc
    spans = {arc: (start[b], start[b] + size[b]) for b, arc in entrance.items() if arc is not None}
    return spans, sorted(range(count), key=start.__getitem__)


def _dominators(parent: list[int], sources: list[list[int]]) -> list[int]:
    """Lengauer and Tarjan's method, on vertices numbered in depth-first order."""
    count = len(parent)
    semi, best, ancestor, dominator = list(range(count)), list(range(count)), parent[:], [0] * count
    waiting: list[list[int]] = [[] for _ in range(count)]

    def lowest(vertex: int, current: int) -> int:
        path, top = [], vertex
        while ancestor[top] > current:
            path.append(top)
            top = ancestor[top]
        for step in reversed(path):
            above = ancestor[step]
            if semi[best[above]] < semi[best[step]]:
                best[step] = best[above]
            ancestor[step] = ancestor[above]
        return best[vertex]

    for current in range(count - 1, -1, -1):
        for vertex in waiting[current]:
            rival = lowest(vertex, current)
            dominator[vertex] = rival if semi[rival] < current else current
        for source in sources[current]:
            candidate = source if source <= current else semi[lowest(source, current)]
            if candidate < semi[current]:
                semi[current] = candidate
        waiting[semi[current]].append(current)
    for vertex in range(1, count):
        if dominator[vertex] != semi[vertex]:
            dominator[vertex] = dominator[dominator[vertex]]
    return dominator


def _components(count: int, arcs: list[tuple[int, int]]) -> tuple[list[int], list[int]]:
    """Each vertex's strong component, and their sizes. No arc leads to a later component."""
    forward: list[list[int]] = [[] for _ in range(count)]
    backward: list[list[int]] = [[] for _ in range(count)]
    for a, b in arcs:
        forward[a].append(b)
        backward[b].append(a)
    visited, finished, stack = [False] * count, [], list(range(count))
    while stack:
        vertex = stack.pop()
        if vertex < 0:
            finished.append(~vertex)
        elif not visited[vertex]:
            visited[vertex] = True
            stack += [~vertex, *backward[vertex]]
    component, sizes = [-1] * count, []
    for start in reversed(finished):
        if component[start] < 0:
            component[start], members = len(sizes), [start]
            for vertex in members:
                for other in forward[vertex]:
                    if component[other] < 0:
                        component[other] = len(sizes)
                        members.append(other)
            sizes.append(len(members))
    return component, sizes
