"""The register's public calls."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from holdings.errors import RegisterError
from holdings.money import Stakes
from holdings.notices import Notice, Watch
from holdings.records import Records
from holdings.votes import Ballot


class Register:
    """Only records are kept. Each question builds the graph of holdings for its own day."""

    def __init__(self) -> None:
        self._records = Records()

    def add_person(self, name: str) -> None:
        self._records.add_party(name, None)

    def add_company(self, name: str, classes: Mapping[str, int]) -> None:
        self._records.add_party(name, classes)

    def move(
        self, day: int, company: str, share_class: str, shares: int, giver: str | None, taker: str | None
    ) -> None:
        """Transfer shares; a giver of None creates them, and a taker of None cancels them."""
        self._records.move(day, company, share_class, shares, giver, taker)

    def agree(self, parties: Iterable[str], first: int, last: int | None = None) -> None:
        self._records.agree(parties, first, last)

    def interest(self, holder: str, company: str, day: int) -> Fraction:
        self._require(holder, company)
        return self.upstream(company, day).get(holder, Fraction(0))

    def owners(self, company: str, day: int) -> dict[str, Fraction]:
        """The persons at the top of the company's chains, with their interests."""
        interests = self.upstream(company, day)
        return {party: interest for party, interest in interests.items() if party in self._records.persons}

    def upstream(self, company: str, day: int) -> dict[str, Fraction]:
        self._records.require_company(company)
        return self._stakes(day).interests(company)

    def main_chain(self, holder: str, company: str, day: int) -> list[str]:
        self._require(holder, company)
        return self._stakes(day).main_chain(holder, company)

    def blocked(self, listed: Iterable[str], day: int) -> list[str]:
        names = list(listed)
        self._records.require_parties(*names)
        return sorted(self._stakes(day).blocked(names))

    def camp(self, party: str, day: int) -> list[str]:
        self._records.require_parties(party)
        return sorted(self._ballot(day).camp(party))

    def power(self, party: str, company: str, day: int) -> Fraction:
        self._require(party, company)
        return self._ballot(day).power(party, company)

    def linchpins(self, party: str, company: str, day: int) -> list[str]:
        self._require(party, company)
        return self._ballot(day).linchpins(party, company)

    def notices(self, company: str, thresholds: list[Fraction]) -> list[Notice]:
        """Every crossing of a threshold, up or down, over the register's whole history."""
        self._records.require_company(company)
        if any(threshold <= 0 for threshold in thresholds):
            raise RegisterError("a threshold is above 0")
        watch = Watch(thresholds)
        notices: list[Notice] = []
        for day in self._records.eventful_days():
            ballot = self._ballot(day)
            notices += watch.observe(
                day, {person: ballot.power(person, company) for person in self._records.persons}
            )
        return notices

    def _require(self, party: str, company: str) -> None:
        self._records.require_parties(party)
        self._records.require_company(company)

    def _stakes(self, day: int) -> Stakes:
        return Stakes(self._records.holdings(day))

    def _ballot(self, day: int) -> Ballot:
        in_force = [agreement for agreement in self._records.agreements if agreement.in_force(day)]
        return Ballot.after_suspensions(self._records.holdings(day), in_force)
