"""A strongly connected mixed graph has a plan unless a free street is a bridge (Boesch and Tindell).

So a direction is forced exactly when, with free streets open both ways, the graph cannot do without that
arc. Such an arc lies on all paths from junction 0 to its head, or from its tail to junction 0. Likewise a
junction suits the market unless it lies on all such paths, or closing it leaves a bridge.
"""

Arc = tuple[int, int]
Street = tuple[int, int, bool]


def survey(junctions: int, streets: list[Street]) -> tuple[str, list[int]] | None:
    whole = _options(junctions, streets)
    if whole is None:
        return None
    marks, vital = whole
    vital |= _leave_a_bridge(junctions, streets)
    # Junction 0 is the root of every search, so it is tried by itself.
    without_root = [(a - 1, b - 1, fixed) for a, b, fixed in streets if a and b]
    suited = [0] if _options(junctions - 1, without_root) else []
    return marks, suited + [junction for junction in range(1, junctions) if junction not in vital]


def _options(junctions: int, streets: list[Street]) -> tuple[str, set[int]] | None:
    """The streets' marks, and the junctions that stand between another and junction 0."""
    arcs = [(a, b) for a, b, _ in streets]
    free = [index for index, (_, _, fixed) in enumerate(streets) if not fixed]
    arcs += [arcs[index][::-1] for index in free]
    outward = _unavoidable(junctions, arcs)
    inward = _unavoidable(junctions, [(b, a) for a, b in arcs])
    if outward is None or inward is None:
        return None
    needed = outward[0] | inward[0]
    marks = [">"] * len(streets)
    for reverse, index in enumerate(free, len(streets)):
        if index not in needed:
            marks[index] = "<" if reverse in needed else "?"
        elif reverse in needed:
            return None
    return "".join(marks), outward[1] | inward[1]


def _leave_a_bridge(count: int, streets: list[Street]) -> set[int]:
    """The junctions whose closing leaves a bridge, directions aside. Junction 0 may be wrongly in or out.

    In a depth-first tree, the bridge is a back edge, or a tree edge below or above the closed vertex. Sets of
    ancestors, and of the tree edges that lead down to them, are bit sets of depths.
    """
    arcs = [(a, b) for a, b, _ in streets if a != b]
    arcs += [(b, a) for a, b in arcs]
    number, parent = _search(count, arcs)
    depth, children = [0] * count, [[] for _ in range(count)]
    for vertex in range(1, count):
        depth[vertex] = depth[parent[vertex]] + 1
        children[parent[vertex]].append(vertex)
    back: list[list[int]] = [[] for _ in range(count)]
    for a, b in arcs:
        if number[b] < number[a]:
            back[number[a]].append(depth[number[b]])

    bad = set()
    low, beside = [[] for _ in range(count)], [0] * count  # beside: the parent's low without this child
    over, only = [0] * count, {}  # the deepest end above the parent; the one end of a subtree's back edges
    ends, stranding = {}, {}  # stranding: ancestors whose closing leaves a subtree's top hanging by one edge
    for vertex in range(count - 1, 0, -1):
        here = depth[vertex]
        back[vertex].remove(here - 1)
        low[vertex] = sorted([here, here, *back[vertex], *(d for c in children[vertex] for d in low[c])])[:2]
        best, second = sorted([here, here, *back[vertex], *(low[c][0] for c in children[vertex])])[:2]
        reached, strands = sum(1 << d for d in set(back[vertex])), 0
        for child in children[vertex]:
            beside[child] = second if low[child][0] == best else best
            reached |= ends.pop(child)
            strands |= stranding.pop(child) & _between(0, beside[child] + 1)
        ends[vertex] = reached = reached & _between(0, here)
        high = reached.bit_length() - 1
        over[vertex] = (reached & _between(0, here - 1)).bit_length() - 1
        stranding[vertex] = strands | _between(high, here)
        if low[vertex][1] >= here - 1:
            bad.add(parent[vertex])
        if low[vertex][0] == high < here - 1:
            only[vertex] = high

    path, spanned = (
        [0],
        {},
    )  # spanned: tree edges above a vertex that back edges from outside its subtree span
    for vertex in range(1, count):
        here = depth[vertex]
        path[here:] = [vertex]
        if vertex in only:
            bad.add(path[only[vertex]])
        outside = covered = spanned.pop(vertex, 0)
        for child in children[vertex]:
            spanned[child] = outside | _between(beside[child] + 1, here + 1)
            covered |= _between(low[child][0] + 1, over[child] + 1)
        if _between(1, here) & ~covered:
            bad.add(vertex)
    return {junction for junction in range(count) if number[junction] in bad}


def _between(start: int, stop: int) -> int:
    return (1 << stop) - (1 << start) if start < stop else 0


def _search(count: int, arcs: list[Arc]) -> tuple[list[int], list[int]]:
    """Depth-first numbers from vertex 0, and the number of each reached number's parent."""
    leaving: list[list[int]] = [[] for _ in range(count)]
    for a, b in arcs:
        leaving[a].append(b)
    number, parent, stack = [-1] * count, [], [(0, 0)]
    while stack:
        vertex, above = stack.pop()
        if number[vertex] < 0:
            number[vertex] = here = len(parent)
            parent.append(above)
            stack += [(other, here) for other in leaving[vertex] if number[other] < 0]
    return number, parent


def _unavoidable(count: int, arcs: list[Arc]) -> tuple[set[int], set[int]] | None:
    """The arcs and vertices without which vertex 0 would not reach all others; None if it does not anyway."""
    number, parent = _search(count, arcs)
    if len(parent) < count:
        return None
    sources: list[list[int]] = [[] for _ in range(count)]
    for a, b in arcs:
        sources[number[b]].append(number[a])
    dominator = _dominators(parent, sources)

    # Lay the dominator tree out so that each subtree is a range.
    size, start, used = [1] * count, [0] * count, [1] * count
    for vertex in range(count - 1, 0, -1):
        size[dominator[vertex]] += size[vertex]
    for vertex in range(1, count):
        above = dominator[vertex]
        start[vertex] = start[above] + used[above]
        used[above] += size[vertex]
    entrance: dict[int, int | None] = {}
    for index, (a, b) in enumerate(arcs):
        head = number[b]
        if not 0 <= start[number[a]] - start[head] < size[head]:
            entrance[head] = None if head in entrance else index
    vertices = {vertex for vertex in range(count) if size[number[vertex]] > 1}
    return {index for index in entrance.values() if index is not None}, vertices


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
