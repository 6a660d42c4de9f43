"""The sum of all pursuit times on a tree, by long-path decomposition.

A chase lasts as long as the ferret needs to reach the farthest chamber beyond the tunnel where they would
meet. So start from the ferret's eccentricity, and subtract what is lost at each turn of its way to that
tunnel. With the tree hung from its central tunnel, only downward steps lose anything. A step is on that way
unless the rabbit can pass the turn and still be ahead after the round in which the ferret gets there.
"""

from collections.abc import Iterable


def total_chase_length(
    tunnels: list[tuple[int, int]], ferrets: list[int], rabbits: list[int], ferret_pace: int, rabbit_pace: int
) -> int:
    if not tunnels:
        return 0
    n = len(ferrets)
    near: list[list[int]] = [[] for _ in range(n)]
    for a, b in tunnels:
        near[a].append(b)
        near[b].append(a)
    left, right = _central_tunnel(near)
    order, parent = _hang(near, left, right)
    children: list[list[int]] = [[] for _ in range(n)]
    height, warren = [0] * n, list(rabbits)
    for chamber in order[:1:-1]:
        children[parent[chamber]].append(chamber)
        height[parent[chamber]] = max(height[parent[chamber]], height[chamber] + 1)
        warren[parent[chamber]] += warren[chamber]
    farthest = [0] * n
    farthest[left], farthest[right] = height[right] + 1, height[left] + 1
    for chamber in order[2:]:
        farthest[chamber] = farthest[parent[chamber]] + 1
    everyone = sum(rabbits)
    total = sum(
        count * -(-far // ferret_pace) * (everyone - home)
        for count, far, home in zip(ferrets, farthest, rabbits, strict=True)
    )

    # Animals in each subtree by depth, deepest first. A chamber takes over the lists of its tallest child.
    # Rabbits are summed: those at each depth or deeper.
    hunters: dict[int, list[int]] = {}
    prey: dict[int, list[int]] = {}
    beside, within = {}, {}  # ferrets by depth, nearest first: outside the tallest child, and in the subtree

    def lost(child: int, outside: Iterable[int], before: int, after: int) -> int:
        """Rounds lost by stepping into `child`, given ferrets by distance from its parent.

        The step cuts the way that is left from that parent from `before` tunnels to `after`.
        """
        rounds, deeper = 0, prey[child]
        for distance, count in enumerate(outside):
            too_far = max(1, -(-distance * rabbit_pace // ferret_pace))
            if too_far > height[child] + 1:
                break
            loss = (-distance - after) // ferret_pace - (-distance - before) // ferret_pace
            rounds += count * deeper[-too_far] * loss
        return rounds

    for chamber in reversed(order):
        if not children[chamber]:
            hunters[chamber], prey[chamber] = [ferrets[chamber]], [rabbits[chamber]]
            continue
        children[chamber].sort(key=height.__getitem__, reverse=True)
        tallest, *others = children[chamber]
        side = beside[chamber] = [ferrets[chamber]] + [0] * (height[others[0]] + 1 if others else 0)
        own, theirs = hunters[tallest], prey[tallest]
        for child in others:
            for depth, count in enumerate(reversed(hunters[child]), 1):
                side[depth] += count
                own[-depth] += count
        total -= lost(tallest, side, farthest[chamber], height[chamber])
        for child in others:
            for depth, count in enumerate(reversed(prey[child]), 1):
                theirs[-depth] += count
        own.append(ferrets[chamber])
        theirs.append(warren[chamber])
        hunters[chamber], prey[chamber], within[chamber] = own, theirs, own[: -len(side) - 1 : -1]

    # For the top of each long path: the ferrets outside its subtree, by distance from its parent.
    tops = [(left, hunters[right][::-1]), (right, hunters[left][::-1])]
    for chamber, outside in tops:
        # above[height[chamber] + d] counts those at distance d, which needs no shifting on the way down.
        above = [0] * (height[chamber] + 1) + outside + [0] * height[chamber]
        while children[chamber]:
            tallest, *others = children[chamber]
            offset = height[chamber]
            for child in others:
                own = [0, *reversed(hunters[child])]
                inner = [count - part for count, part in zip(within[chamber], own, strict=False)]
                outer = above[offset : offset + len(own)]
                total -= lost(child, inner, farthest[chamber], height[child] + 1)
                total -= lost(child, outer, height[chamber], height[child] + 1)
                tops.append((child, [a + b for a, b in zip(inner, outer, strict=True)]))
            for distance, count in enumerate(beside[chamber]):
                above[offset + distance] += count
            chamber = tallest
    return total


def _hang(near: list[list[int]], left: int, right: int) -> tuple[list[int], list[int]]:
    """Chambers by their distance from a tunnel, whose ends are each other's parents."""
    order, parent = [left, right], [0] * len(near)
    parent[left], parent[right] = right, left
    for chamber in order:
        for other in near[chamber]:
            if other != parent[chamber]:
                parent[other] = chamber
                order.append(other)
    return order, parent


def _central_tunnel(near: list[list[int]]) -> tuple[int, int]:
    """The last two chambers to go when leaves are peeled in layers."""
    degree = [len(others) for others in near]
    peeled = [chamber for chamber, count in enumerate(degree) if count == 1]
    for chamber in peeled:
        for other in near[chamber]:
            degree[other] -= 1
            if degree[other] == 1:
                peeled.append(other)
    centre, around = peeled[-1], set(near[peeled[-1]])
    return centre, next(chamber for chamber in reversed(peeled) if chamber in around)
