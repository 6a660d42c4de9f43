"""Absorption probabilities and times of a parcel that drifts between depots."""

import heapq
from collections import defaultdict

import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import splu

COLUMNS = ["source", "target", "parcels", "hours"]


class DriftError(Exception):
    pass


class BadLog(DriftError):
    pass


class BadDesks(DriftError):
    pass


def drift(transfers: pd.DataFrame, desks: list[str]) -> pd.DataFrame:
    depots = _checked_depots(transfers, desks)
    live = transfers[(transfers["parcels"] > 0) & ~transfers["source"].isin(desks)]
    source, target = (depots.get_indexer(live[end]) for end in ("source", "target"))
    count, hours = (live[name].to_numpy(float) for name in ("parcels", "hours"))
    back = _returns(source, target, count, len(depots))
    ends = depots.get_indexer(desks)
    hopeful = _reaching(ends, source, target, len(depots))
    moving = hopeful & ~depots.isin(desks)
    source, target, count, hours = (values[moving[source]] for values in (source, target, count, hours))
    solve = _solver(source, target, count, moving)

    def over_rows(values: np.ndarray) -> np.ndarray:
        return np.bincount(source, count * values, len(depots))

    chances = {f"to_{desk}": solve((depots == desk).astype(float)) for desk in desks}
    found = sum(chances.values())
    # The moments of the time, counting a parcel that is never found as 0.
    first = solve(over_rows(hours * found[target]))
    second = solve(over_rows(hours * (hours * found[target] + 2 * first[target])))
    found = np.where(hopeful, found, np.nan)
    mean = first / found
    spread = np.sqrt(np.maximum(second / found - mean**2, 0))
    lost = solve((~hopeful).astype(float))
    return pd.DataFrame(
        {**chances, "lost": lost, "hours": mean, "spread": spread, "back": back}, index=depots
    )


def _checked_depots(transfers: pd.DataFrame, desks: list[str]) -> pd.Index:
    if not set(COLUMNS) <= set(transfers.columns) or transfers[COLUMNS].isna().any(axis=None):
        raise BadLog("a column or a value is missing")
    numbers = transfers[["parcels", "hours"]].to_numpy(float)
    if (numbers < 0).any() or np.isinf(numbers).any():
        raise BadLog("a negative or infinite number")
    depots = {*transfers["source"], *transfers["target"]}
    if not desks or len(depots.intersection(desks)) < len(desks):
        raise BadDesks("desks must be different depots")
    return pd.Index(sorted(depots), name="depot")


def _reaching(ends: np.ndarray, source: np.ndarray, target: np.ndarray, size: int) -> np.ndarray:
    backwards = nx.DiGraph()
    backwards.add_edges_from((-1, end) for end in ends.tolist())
    backwards.add_edges_from(zip(target.tolist(), source.tolist(), strict=True))
    return np.isin(np.arange(size), list(nx.descendants(backwards, -1)))


def _solver(source: np.ndarray, target: np.ndarray, count: np.ndarray, moving: np.ndarray):
    """Solves for x = b where a parcel rests, and sum(count * (x - x[target])) = b where it moves on.

    Transfers to the same depot cancel, and are dropped instead of subtracted. Without pivoting, the
    factors keep their signs, so that zeros stay exact and tiny probabilities keep their digits.
    """
    size, onward = len(moving), source != target
    leaving = np.bincount(source[onward], count[onward], size) + ~moving
    flows = sparse.coo_array((count[onward], (source[onward], target[onward])), shape=(size, size))
    matrix = (sparse.diags_array(leaving) - flows).tocsc()
    return splu(matrix, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True}).solve


def _returns(source: np.ndarray, target: np.ndarray, count: np.ndarray, size: int) -> np.ndarray:
    source, target, count = (values[source != target] for values in (source, target, count))
    chance = count / np.bincount(source, count, size)[source]
    part = connected_components(
        sparse.coo_array((chance, (source, target)), (size, size)), connection="strong"
    )[1]
    inner = part[source] == part[target]
    escape = np.bincount(source[~inner], chance[~inner], size)
    closed = np.bincount(part, escape)[part] == 0
    back = np.isin(np.arange(size), source) * 1.0 * closed
    ways: dict[int, dict[int, float]] = defaultdict(dict)
    rows = zip(
        *(values[inner & ~closed[source]].tolist() for values in (source, target, chance)), strict=True
    )
    for a, b, p in rows:
        ways[a][b] = ways[a].get(b, 0) + p
        ways[b].setdefault(a, 0)
    # Putting the depots back in gives the mean visits between those that were neighbours, by sums alone.
    visits: dict[int, dict[int, float]] = {}
    for depot, out, into, loop, leaving in reversed(_eliminate(ways, escape.tolist())):
        visits[depot] = {b: sum(p * visits[a][b] for a, p in out.items()) / leaving for b in out}
        for a in out:
            visits[a][depot] = sum(visits[a][b] * p for b, p in into.items()) / leaving
        again = (loop + sum(p * visits[a][depot] for a, p in out.items())) / leaving
        visits[depot][depot] = 1 + again
        back[depot] = 1 - 1 / visits[depot][depot]
    return back


def _eliminate(ways: dict[int, dict[int, float]], escape: list[float]) -> list[tuple]:
    """Bypasses the depots one by one, those with the fewest neighbours first."""
    queue = sorted((len(out), depot) for depot, out in ways.items())
    steps, loops = [], defaultdict(float)
    while queue:
        degree, depot = heapq.heappop(queue)
        if depot not in ways or len(ways[depot]) != degree:
            continue
        out = ways.pop(depot)
        into = {a: ways[a].pop(depot) for a in out}
        leaving = escape[depot] + sum(out.values())
        for a, p in into.items():
            share, onward = p / leaving, ways[a]
            escape[a] += share * escape[depot]
            for b, q in out.items():
                onward[b] = onward.get(b, 0) + share * q
            loops[a] += onward.pop(a)
            heapq.heappush(queue, (len(onward), a))
        steps.append((depot, out, into, loops[depot], leaving))
    return steps
