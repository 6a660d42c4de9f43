"""Dominators by Lengauer and Tarjan's method. That of networkx takes quadratic time on a ring main."""

import networkx as nx


class Forest:
    """The part of the search tree that has been dealt with. Nodes are numbered in the order found."""

    def __init__(self, semi: list[int]) -> None:
        self.above: dict[int, int] = {}
        self._semi = semi
        self._best = list(range(len(semi)))

    def lowest(self, node: int) -> int:
        """The node with the least semidominator on the way up to the root, which is left out."""
        above, best, path = self.above, self._best, [node]
        while above.get(path[-1]) in above:
            path.append(above[path[-1]])
        for step in reversed(path[:-1]):
            if self._semi[best[above[step]]] < self._semi[best[step]]:
                best[step] = best[above[step]]
            above[step] = above[above[step]]
        return best[node]


def immediate_dominators(graph: nx.DiGraph, root: int) -> dict[int, int]:
    """For each other node that the root reaches. A node comes after its dominator."""
    parents = {head: tail for tail, head in nx.dfs_edges(graph, root)}
    nodes = [root, *parents]
    number = {node: place for place, node in enumerate(nodes)}
    semi, dominator = list(range(len(nodes))), [0] * len(nodes)
    forest = Forest(semi)
    waiting: list[list[int]] = [[] for _ in nodes]
    for place in range(len(nodes) - 1, 0, -1):
        tails = [number[tail] for tail in graph.predecessors(nodes[place]) if tail in number]
        semi[place] = min(semi[forest.lowest(tail)] for tail in tails)
        waiting[semi[place]].append(place)
        parent = forest.above[place] = number[parents[nodes[place]]]
        while waiting[parent]:
            lowest = forest.lowest(other := waiting[parent].pop())
            dominator[other] = lowest if semi[lowest] < semi[other] else parent
    for place in range(1, len(nodes)):
        if dominator[place] != semi[place]:
            dominator[place] = dominator[dominator[place]]
    return {nodes[place]: nodes[dominator[place]] for place in range(1, len(nodes))}
