"""Questions that take many schedules to answer."""

from collections.abc import Hashable, Iterator, Set

from scheduling.errors import Infeasible
from scheduling.network import Network, Placing


def tightest(network: Network, horizon: int) -> Placing:
    """A tightest schedule is the earliest one of those that begin when it does."""
    best = placing = network.least(*network.bounds(0, horizon))
    shortest = horizon + 1
    while network.tasks:
        start = min(start for start, _ in network.spans(placing).values())
        if (length := network.end(placing) - start) < shortest:
            best, shortest = placing, length
        try:
            placing = network.least(*network.bounds(start + 1, horizon))
        except Infeasible:
            break
    return best


class Floats:
    """Whatever a circle does, all before it can stay earliest and all behind it latest.

    So a task on no circle has every start between its extremes. On a circle there can be gaps, and each
    start is tried, within that circle alone.
    """

    def __init__(self, network: Network, horizon: int) -> None:
        self._network = network
        self._early = network.least(*network.bounds(0, horizon))
        self._late = network.greatest(*network.bounds(0, network.end(self._early)))
        self._circle = {node: circle for circle in network.circles for node in circle}
        # How far each node can go without moving a task behind its circle.
        self._room: Placing = {}
        for circle in reversed(network.circles):
            self._room |= {node: self._room_of(node, circle) for node in circle}

    def of(self, task: str) -> tuple[int, int]:
        circle, early = self._circle[task], self._early
        if not any(arc.head in circle for arc in self._network.leaving[task]):
            return self._late[task] - early[task], self._room[task] - early[task]
        others = (circle & self._network.tasks.keys()) - {task}
        total = free = 0
        for placing in self._delays(task, circle):
            total += 1
            alone = all(placing[other] == early[other] for other in others)
            free += alone and all(placing[node] <= self._room[node] for node in circle)
        return total, free

    def _room_of(self, node: Hashable, circle: Set[Hashable]) -> int:
        """A milestone between groups is no task, so it gives way as far as it can."""
        limits = [
            arc.last_tail((self._early if arc.head in self._network.tasks else self._room)[arc.head])
            for arc in self._network.leaving[node]
            if arc.head not in circle
        ]
        return min([self._late[node], *limits])

    def _delays(self, task: str, circle: Set[Hashable]) -> Iterator[Placing]:
        """For each later start that is possible, the circle's earliest placing that has it."""
        placing = {node: self._early[node] for node in circle}
        while placing[task] < self._late[task]:
            placing[task] += 1
            self._network.push(placing, self._late, circle, [task])
            yield placing
