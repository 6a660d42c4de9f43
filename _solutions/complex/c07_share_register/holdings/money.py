"""Sums over chains of stakes."""

import heapq
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

import networkx as nx

from holdings.walks import chances_of_meeting


class Stakes:
    def __init__(self, holdings: nx.DiGraph) -> None:
        self._totals = dict(holdings.in_degree(weight="shares"))
        self._holdings = holdings

    def interests(self, company: str) -> dict[str, Fraction]:
        """Walk up from the company, choosing holders by stake: an interest is the chance of being met.

        A circle that wholly owns itself is never left, so all its members are met, and one stands for all.
        """
        parties = nx.ancestors(self._holdings, company) | {company}
        upward = nx.DiGraph()
        upward.add_node(company)
        upward.add_edges_from((held, holder) for holder, held in self._holdings.in_edges(parties))
        closed: dict[str, str] = {}
        for circle in nx.attracting_components(upward):
            closed |= dict.fromkeys(circle, min(circle))
        steps: dict[str, Counter[str]] = {closed.get(party, party): Counter() for party in upward}
        for holder, held, shares in self._holdings.in_edges(parties - closed.keys(), data="shares"):
            steps[held][closed.get(holder, holder)] += Fraction(shares, self._totals[held])
        chances = chances_of_meeting(steps, closed.get(company, company))
        return {party: chances[closed.get(party, party)] for party in sorted(parties - {company})}

    def main_chain(self, holder: str, company: str) -> list[str]:
        """Dijkstra's search. No stake exceeds 1, so a chain never gains by growing."""
        waiting = [(Fraction(-1), 0, [holder])]
        settled = set()
        while waiting:
            loss, length, chain = heapq.heappop(waiting)
            party = chain[-1]
            if party in settled:
                continue
            if party == company and length:
                return chain
            settled.add(party)
            for _, held, shares in self._holdings.out_edges(party, data="shares"):
                stake = Fraction(shares, self._totals[held])
                heapq.heappush(waiting, (loss * stake, length + 1, [*chain, held]))
        return []

    def blocked(self, listed: Iterable[str]) -> set[str]:
        members = set(listed)
        waiting = list(members)
        held: Counter[str] = Counter()
        while waiting:
            for _, company, shares in self._holdings.out_edges(waiting.pop(), data="shares"):
                held[company] += shares
                if company not in members and 2 * held[company] >= self._totals[company]:
                    members.add(company)
                    waiting.append(company)
        return members
