"""Earliest and latest starts under least and most waits, daily shifts and closed days."""

import itertools
from collections.abc import Iterable

import networkx as nx
import pandas as pd
from matplotlib.axes import Axes

DAY = 24


class PlanError(Exception):
    pass


class BadPlan(PlanError):
    pass


class Contradiction(PlanError):
    pass


class NoShiftFits(PlanError):
    pass


def schedule(
    jobs: pd.DataFrame, links: pd.DataFrame, shift: tuple[int, int], closed: Iterable[int] = ()
) -> pd.DataFrame:
    if (
        jobs.index.has_duplicates
        or (jobs["hours"] < 0).any()
        or {*links["before"], *links["after"]} - {*jobs.index}
    ):
        raise BadPlan("a repeated or unknown name, or negative hours")
    hours = jobs["hours"].to_dict()
    gaps = _gaps(hours, links)
    windows = {name: (shift[0], shift[1] - hours[name]) for name in jobs.index[jobs["attended"].astype(bool)]}
    if any(last < first for first, last in windows.values()):
        raise NoShiftFits("a job is longer than the shift")
    # Closed days only delay a plan: a schedule that ignores them can be moved past the last of them.
    unhindered = _least_starts(gaps, dict.fromkeys(hours, 0), windows, set())
    shut = {-1, *closed}
    earliest = _least_starts(gaps, unhindered, windows, shut)
    finish = max((earliest[name] + hours[name] for name in hours), default=0)
    # The latest starts are the earliest ones of the same plan with time running backwards.
    backwards = {name: (-last, -first) for name, (first, last) in windows.items()}
    latest = _least_starts(
        gaps.reverse(), {name: hours[name] - finish for name in hours}, backwards, {-day for day in shut}
    )
    starts = [(earliest[name], -latest[name]) for name in hours]
    frame = pd.DataFrame(starts, index=jobs.index, columns=["earliest", "latest"], dtype="int64")
    return frame.assign(critical=frame["earliest"] == frame["latest"])


def draw(
    jobs: pd.DataFrame, links: pd.DataFrame, shift: tuple[int, int], axes: Axes, closed: Iterable[int] = ()
) -> None:
    plan = schedule(jobs, links, shift, closed).assign(hours=jobs["hours"])
    plan = plan.sort_index().sort_values("earliest", kind="stable")
    colours = ["tab:red" if critical else "tab:blue" for critical in plan["critical"]]
    axes.barh(range(len(plan)), plan["hours"], left=plan["earliest"], color=colours)
    axes.set_yticks(range(len(plan)), plan.index, parse_math=False)
    axes.yaxis.set_inverted(True)
    axes.set_xlim(0, max([1, *(plan["earliest"] + plan["hours"])]))


def _gaps(hours: dict[str, int], links: pd.DataFrame) -> nx.DiGraph:
    """An edge from a to b says: start of b >= start of a + gap."""
    bounds = []
    for before, after, least, most in links[["before", "after", "least", "most"]].itertuples(index=False):
        if pd.notna(least):
            bounds.append((hours[before] + int(least), before, after))
        if pd.notna(most):
            bounds.append((-hours[before] - int(most), after, before))
    graph = nx.DiGraph()
    graph.add_nodes_from(hours)
    graph.add_edges_from(
        (a, b, {"gap": gap, "weight": -gap}) for gap, a, b in sorted(bounds)
    )  # the largest wins
    if nx.negative_edge_cycle(graph):
        raise Contradiction("the links contradict each other")
    return graph


def _least_starts(
    gaps: nx.DiGraph, floor: dict[str, int], windows: dict[str, tuple[int, int]], closed: set[int]
) -> dict[str, int]:
    reopening = {}
    for day in sorted(closed, reverse=True):
        reopening[day] = reopening.get(day + 1, day + 1)

    def first_allowed(name: str, time: int) -> int:
        if name not in windows:
            return time
        first, last = windows[name]
        day = -((last - time) // DAY)
        return max(time, DAY * reopening.get(day, day) + first)

    starts = {name: first_allowed(name, time) for name, time in floor.items()}
    edges = list(gaps.edges(data="gap"))
    # With every day alike, a longer chain of pushes meets some job twice at one hour, and so never ends.
    for _ in itertools.count() if closed else range(DAY * len(starts) + 1):
        before = dict(starts)
        for source, target, gap in edges:
            if starts[source] + gap > starts[target]:
                starts[target] = first_allowed(target, starts[source] + gap)
        if starts == before:
            return starts
    raise NoShiftFits("the links push each other out of every shift")
