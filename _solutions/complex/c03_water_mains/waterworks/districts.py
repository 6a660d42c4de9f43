"""The network as seen by someone with a valve key.

A district is a set of parts that no turnable valve divides, so it is wet or dry as a whole.
All the parts tied to a reservoir make one district, SUPPLY.
"""

from collections.abc import Iterable, Set
from typing import NamedTuple

import networkx as nx

from waterworks.errors import CannotIsolate
from waterworks.layout import Layout, Valve

SUPPLY = 0


class Passage(NamedTuple):
    tail: int
    head: int
    valve: Valve


class Districts:
    def __init__(self, layout: Layout, shut: Set[str], stuck: Set[str]) -> None:
        joined = nx.Graph()
        joined.add_node(SUPPLY)
        joined.add_edges_from((SUPPLY, ("junction", name)) for name in layout.reservoirs)
        for (pipe, junction), valve in layout.ends.items():
            parts = ("pipe", pipe), ("junction", junction)
            joined.add_nodes_from(parts)
            if valve is None or (valve.name in stuck and valve.name not in shut):
                joined.add_edge(*parts)
        number = {
            part: SUPPLY if SUPPLY in component else place
            for place, component in enumerate(nx.connected_components(joined), start=1)
            for part in component
        }
        self.of_pipe = {pipe: number["pipe", pipe] for pipe in layout.customers}
        self.passages = [
            Passage(number[tail], number[head], valve)
            for valve in layout.valves.values()
            if valve.name not in stuck
            for tail, head in valve.directions()
            if number[tail] != number[head]
        ]

    def open_passages(self, shut: Set[str]) -> list[Passage]:
        return [passage for passage in self.passages if passage.valve.name not in shut]

    def holding(self, pipes: Iterable[str]) -> set[int]:
        """The districts that must be dry for these pipes to be."""
        districts = {self.of_pipe[pipe] for pipe in pipes}
        if SUPPLY in districts:
            raise CannotIsolate("no working valve stands between the work and a reservoir")
        return districts


def flow_graph(passages: Iterable[Passage]) -> nx.DiGraph:
    graph = nx.DiGraph()
    graph.add_node(SUPPLY)
    graph.add_edges_from((passage.tail, passage.head) for passage in passages)
    return graph


def wet_districts(passages: Iterable[Passage]) -> set[int]:
    return nx.descendants(flow_graph(passages), SUPPLY) | {SUPPLY}
