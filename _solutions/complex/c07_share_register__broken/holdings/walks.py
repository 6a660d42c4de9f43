"""Random walks on sparse graphs, solved exactly by taking out one node at a time."""

import heapq
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

Steps = dict[str, Counter[str]]


class Removal(NamedTuple):
    """A node as it was when taken out. Its steps in and out allow for its steps to itself."""

    node: str
    stays: Fraction
    inward: dict[str, Fraction]
    outward: dict[str, Fraction]


def chances_of_meeting(steps: Steps, start: str) -> dict[str, Fraction]:
    """For each node, the visits expected from the start, over those expected from the node itself.

    Every walk must end. Visits are worked out only between nodes that were neighbours at some removal.
    """
    removals = list(_dismantle(steps, start))
    last = 1 / Fraction(1 - steps[start][start])
    visits, from_start = {(start, start): last}, {start: last}
    for node, stays, inward, outward in reversed(removals):
        from_start[node] = sum(from_start[tail] * step for tail, step in inward.items())
        for tail in inward:
            visits[node, tail] = sum(step * visits[head, tail] for head, step in outward.items())
        for head in outward:
            visits[head, node] = sum(visits[head, tail] * step for tail, step in inward.items())
        visits[node, node] = stays
    return {node: expected / visits[node, node] for node, expected in from_start.items()}


def _dismantle(steps: Steps, start: str) -> Iterator[Removal]:
    """Takes all but the start out of the steps, always the node that needs the fewest bypasses."""
    tails: dict[str, set[str]] = {node: set() for node in steps}
    for tail, heads in steps.items():
        for head in heads.keys() - {tail}:
            tails[head].add(tail)

    def bypasses(node: str) -> int:
        return len(tails[node]) * (len(steps[node]) - (node in steps[node]))

    waiting = sorted((bypasses(node), node) for node in steps)
    while waiting:
        count, node = heapq.heappop(waiting)
        if node == start or node not in steps or count != bypasses(node):
            continue
        heads = steps.pop(node)
        stays = 1 / Fraction(1 - heads.pop(node, 0))
        inward = {tail: steps[tail].pop(node) * stays for tail in tails.pop(node)}
        for head, onward in heads.items():
            tails[head].remove(node)
            tails[head].update(inward.keys() - {head})
            for tail, step in inward.items():
                steps[tail][head] += step * onward
        for neighbour in inward.keys() | heads.keys():
            heapq.heappush(waiting, (bypasses(neighbour), neighbour))
        yield Removal(node, stays, inward, {head: step * stays for head, step in heads.items()})
