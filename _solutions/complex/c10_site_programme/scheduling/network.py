"""Constraints as a graph, and its least and greatest solutions.

Every constraint says that one time is at least a rising function of another. So the earlier of two
schedules, task by task, is a schedule too, as is the later; and pushing tasks along until nothing moves
finds the extreme one.
"""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Hashable, Iterable, Sequence, Set
from typing import NamedTuple

import networkx as nx

from scheduling.calendars import Calendar, Places
from scheduling.errors import Infeasible
from scheduling.model import Link, Work

# For each node, an index into its places.
Placing = dict[Hashable, int]


class Arc(NamedTuple):
    tail: Hashable
    tail_times: Sequence[int]
    head: Hashable
    head_times: Sequence[int]
    lag: int
    calendar: Calendar

    def first_head(self, tail: int) -> int:
        return bisect_left(self.head_times, self.calendar.first_time(self.tail_times[tail], self.lag))

    def last_tail(self, head: int) -> int:
        return bisect_right(self.tail_times, self.calendar.last_time(self.head_times[head], self.lag)) - 1


class Network:
    def __init__(self, work: Work, links: Iterable[Link], always: Calendar) -> None:
        self.tasks = work.tasks
        self._always = always
        self._places: dict[Hashable, Places] = {name: task.places for name, task in work.tasks.items()}
        self._arcs: list[Arc] = []
        for link in links:
            for tail, tail_end, lag, head, head_end in link.demands():
                self._demand(work.tasks_in(tail), tail_end, lag, link.calendar, work.tasks_in(head), head_end)
        self.leaving: dict[Hashable, list[Arc]] = {node: [] for node in self._places}
        self._entering: dict[Hashable, list[Arc]] = {node: [] for node in self._places}
        graph = nx.DiGraph()
        graph.add_nodes_from(self._places)
        for arc in self._arcs:
            self.leaving[arc.tail].append(arc)
            self._entering[arc.head].append(arc)
            graph.add_edge(arc.tail, arc.head)
        circles = nx.condensation(graph)
        self.circles = [circles.nodes[circle]["members"] for circle in nx.topological_sort(circles)]

    def _demand(
        self, tails: list[str], tail_end: str, lag: int, calendar: Calendar, heads: list[str], head_end: str
    ) -> None:
        if len(tails) > 1 and len(heads) > 1:
            # A milestone in between saves an arc for every pair.
            hub = object()
            self._places[hub] = self._always.places(0, False)
            self._demand(tails, tail_end, 0, self._always, [hub], "S")
            tails = [hub]
        self._arcs += [
            Arc(tail, self._times(tail, tail_end), head, self._times(head, head_end), lag, calendar)
            for tail in tails
            for head in heads
        ]

    def _times(self, node: Hashable, end: str) -> Sequence[int]:
        return self._places[node].starts if end == "S" else self._places[node].finishes

    def spans(self, placing: Placing) -> dict[str, tuple[int, int]]:
        return {
            name: (task.places.starts[placing[name]], task.places.finishes[placing[name]])
            for name, task in self.tasks.items()
        }

    def end(self, placing: Placing) -> int:
        return max((finish for _, finish in self.spans(placing).values()), default=0)

    def bounds(self, start: int, end: int) -> tuple[Placing, Placing]:
        """Each node's first and last place, by its window alone."""
        low = dict.fromkeys(self._places, 0)
        high = {node: len(places.starts) - 1 for node, places in self._places.items()}
        for name, task in self.tasks.items():
            low[name] = bisect_left(task.places.starts, max(start, task.start_from))
            limit = end if task.finish_by is None else min(end, task.finish_by)
            high[name] = bisect_right(task.places.finishes, limit) - 1
        return low, high

    def least(self, low: Placing, high: Placing) -> Placing:
        return self._settle(low, high, forward=True)

    def greatest(self, low: Placing, high: Placing) -> Placing:
        return self._settle(high, low, forward=False)

    def _settle(self, first: Placing, limits: Placing, *, forward: bool) -> Placing:
        """A circle comes to rest before anything behind it is looked at."""
        placing, sign = dict(first), 1 if forward else -1
        for circle in self.circles[::sign]:
            self.push(placing, limits, circle, circle, forward=forward)
        return placing

    def push(
        self,
        placing: Placing,
        limits: Placing,
        circle: Set[Hashable],
        moved: Iterable[Hashable],
        *,
        forward: bool = True,
    ) -> None:
        """Bring a circle to rest in place. Of the nodes beyond it, those in the placing are pushed once."""
        sign = 1 if forward else -1
        waiting = deque(moved)
        queued = set(waiting)
        while waiting:
            queued.remove(node := waiting.popleft())
            if sign * (placing[node] - limits[node]) > 0:
                raise Infeasible("the work does not fit")
            for arc in (self.leaving if forward else self._entering)[node]:
                other = arc.head if forward else arc.tail
                if other not in placing:
                    continue
                place = (arc.first_head if forward else arc.last_tail)(placing[node])
                if sign * (place - placing[other]) > 0:
                    placing[other] = place
                    if other in circle and other not in queued:
                        waiting.append(other)
                        queued.add(other)
                if other == node and node in queued:
                    break
