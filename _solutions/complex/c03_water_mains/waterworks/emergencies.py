"""What can be done by shutting valves alone."""

from collections import Counter
from collections.abc import Mapping

import networkx as nx

from waterworks.districts import SUPPLY, Passage, flow_graph
from waterworks.dominators import immediate_dominators

DRAIN = -1


def quickest_cut(passages: list[Passage], work: set[int]) -> list[str]:
    """The minimum cut that lies nearest to the work."""
    graph = flow_graph(passages)
    nx.set_edge_attributes(graph, 0, "capacity")
    for tail, head, valve in passages:
        graph[tail][head]["capacity"] += valve.minutes
    graph.add_node(DRAIN)
    graph.add_edges_from((district, DRAIN) for district in work)
    residual = nx.flow.shortest_augmenting_path(graph, SUPPLY, DRAIN)
    spare = nx.subgraph_view(
        residual,
        filter_edge=lambda tail, head: residual[tail][head]["flow"] < residual[tail][head]["capacity"],
    )
    beyond = nx.ancestors(spare, DRAIN)
    return sorted({valve.name for tail, head, valve in passages if head in beyond and tail not in beyond})


def customers_behind(passages: list[Passage], customers: Mapping[int, int]) -> Counter[int]:
    """For each wet district, the customers whose water has no way round it."""
    behind: Counter[int] = Counter()
    for district, dominator in reversed(immediate_dominators(flow_graph(passages), SUPPLY).items()):
        behind[district] += customers.get(district, 0)
        behind[dominator] += behind[district]
    return behind
