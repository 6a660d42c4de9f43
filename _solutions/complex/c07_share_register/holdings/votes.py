"""Who can outvote whom."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction

import networkx as nx

from holdings.records import Agreement


class Ballot:
    """Votes as they are counted, and the alliances in force."""

    def __init__(self, holdings: nx.DiGraph, agreements: Iterable[Agreement] = ()) -> None:
        self._holdings = holdings
        self._totals = dict(holdings.in_degree(weight="votes"))
        self._agreements: defaultdict[str, list[Agreement]] = defaultdict(list)
        for agreement in agreements:
            for party in agreement.parties:
                self._agreements[party].append(agreement)

    @classmethod
    def after_suspensions(cls, holdings: nx.DiGraph, agreements: Iterable[Agreement]) -> "Ballot":
        counted = holdings.copy()
        counted.remove_edges_from(cls(holdings).suspended())
        return cls(counted, agreements)

    def suspended(self) -> list[tuple[str, str]]:
        """A commanded holder is in a circle with the company, as is all that helps to command it."""
        edges = []
        for circle in nx.strongly_connected_components(self._holdings):
            for company in circle:
                commanded = self.camp(company, circle.__contains__)
                edges += [(holder, company) for holder in self._holdings.pred[company] if holder in commanded]
        return edges

    def camp(self, party: str, admits: Callable[[str], bool] = lambda _: True) -> set[str]:
        members = {party}
        waiting = [party]
        held: Counter[str] = Counter()
        while waiting:
            member = waiting.pop()
            joining = {ally for agreement in self._agreements[member] for ally in agreement.parties}
            for company, edge in self._holdings[member].items():
                held[company] += edge["votes"]
                if 2 * held[company] > self._totals[company]:
                    joining.add(company)
            newcomers = list(filter(admits, joining - members))
            members.update(newcomers)
            waiting += newcomers
        return members

    def power(self, party: str, company: str) -> Fraction:
        camp = self.camp(party)
        votes = sum(edge["votes"] for holder, edge in self._holdings.pred[company].items() if holder in camp)
        return Fraction(votes, self._totals[company] or 1)

    def linchpins(self, party: str, company: str) -> list[str]:
        camp = self.camp(party)
        if company not in camp:
            return []
        return sorted(
            member for member in camp - {party, company} if company not in self.camp(party, member.__ne__)
        )
