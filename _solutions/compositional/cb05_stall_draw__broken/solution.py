"""A fair allotment of market stalls."""

import networkx as nx
import pandas as pd

WORST_RANK = 40
COLUMNS = ["trader", "row", "rank", "trade"]
NOWHERE, SINK = ("nowhere", ""), ("sink", "")

Choices = dict[str, list[tuple[int, str]]]  # each trader's (rank, row), best first


class MarketError(Exception):
    pass


class BadStalls(MarketError):
    pass


class BadBids(MarketError):
    pass


class UnknownRow(MarketError):
    def __init__(self, rows: list[str]):
        super().__init__(", ".join(rows))
        self.rows = rows


def allot(bids: pd.DataFrame, stalls: dict[str, int]) -> pd.DataFrame:
    choices = _choices(bids, stalls)
    trades = dict(zip(bids["trader"], bids["trade"], strict=True))
    network = _network(choices, trades, stalls)
    flow = nx.min_cost_flow(network, weight="cost_with_seniority")
    settled_by = _settlers(_free_moves(network, flow), list(choices))
    got = [
        next(
            ((row, rank) for rank, row in options if flow["trader", trader]["place", row, trades[trader]]),
            (None, None),
        )
        for trader, options in choices.items()
    ]
    return pd.DataFrame(
        {
            "row": pd.array([row for row, _ in got], "string"),
            "rank": pd.array([rank for _, rank in got], "Int64"),
            "settled_by": pd.array([settled_by.get(trader) for trader in choices], "string"),
        },
        index=pd.Index(list(choices), name="trader"),
    )


def _choices(bids: pd.DataFrame, stalls: dict[str, int]) -> Choices:
    if any(type(places) is not int or places < 0 for places in stalls.values()):
        raise BadStalls("a row holds a whole number of traders")
    if not set(COLUMNS) <= set(bids.columns) or bids[COLUMNS].isna().any(axis=None):
        raise BadBids("a column or a value is missing")
    if not bids["rank"].isin(range(1, WORST_RANK + 1)).all() or bids.duplicated(["trader", "row"]).any():
        raise BadBids("a bad rank or a repeated bid")
    if (bids.groupby("trader")["trade"].nunique() > 1).any():
        raise BadBids("a trader has two trades")
    if unknown := [row for row in dict.fromkeys(bids["row"]) if row not in stalls]:
        raise UnknownRow(unknown)
    choices: Choices = {}
    for trader, row, rank, _ in bids[COLUMNS].itertuples(index=False):
        choices.setdefault(trader, []).append((int(rank), row))
    order = {row: place for place, row in enumerate(stalls)}
    for options in choices.values():
        options.sort(key=lambda option: (option[0], order[option[1]]))
    return choices


def _network(choices: Choices, trades: dict[str, str], stalls: dict[str, int]) -> nx.DiGraph:
    """Each rule is a digit of one large integer cost, which no float could hold."""
    network = nx.DiGraph()
    network.add_node(SINK, demand=len(choices))
    network.add_edge(NOWHERE, SINK, capacity=len(choices) + 1, cost=0)
    for row, places in stalls.items():
        network.add_edge(("row", row), SINK, capacity=places, cost=0)
    base, seniority = len(choices) + 1, 1
    for trader, options in reversed(choices.items()):
        network.add_node(("trader", trader), demand=-1)
        for _, row in options:
            network.add_edge(("place", row, trades[trader]), ("row", row), capacity=1, cost=0)
        targets = [
            *((rank, ("place", row, trades[trader])) for rank, row in options),
            (WORST_RANK + 1, NOWHERE),
        ]
        for place, (rank, target) in enumerate(targets):
            network.add_edge(("trader", trader), target, capacity=1, cost=base**rank, tie=place * seniority)
        seniority *= len(targets)
    for _, _, edge in network.edges(data=True):
        edge["cost_with_seniority"] = edge["cost"] * seniority + edge.get("tie", 0)
    return network


def _free_moves(network: nx.DiGraph, flow: dict) -> nx.DiGraph:
    """The residual arcs whose cycles change the allotment at no cost by rules 1 and 2."""
    residual = nx.DiGraph()
    for tail, head, edge in network.edges(data=True):
        residual.add_edges_from([("start", tail), ("start", head)], weight=0)
        if flow[tail][head] < edge["capacity"]:
            residual.add_edge(tail, head, weight=edge["cost"])
        if flow[tail][head]:
            residual.add_edge(head, tail, weight=-edge["cost"])
    price = nx.single_source_bellman_ford_path_length(residual, "start")
    return nx.DiGraph([(a, b) for a, b, cost in residual.edges(data="weight") if price[a] + cost == price[b]])


def _settlers(free: nx.DiGraph, traders: list[str]) -> dict[str, str]:
    """A trader can still move while on a cycle that avoids all who have had their turn."""
    settled_by = {}
    for turn in traders:
        parts = nx.strongly_connected_components(free)
        movable = {node for part in parts if len(part) > 1 for node in part}
        settled_by = {trader: turn for trader in traders if ("trader", trader) in movable} | settled_by
        free.remove_nodes_from([*(set(free) - movable), ("trader", turn)])
    return settled_by
