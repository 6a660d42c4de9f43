"""The statement's definitions, applied until nothing changes."""

from collections import Counter
from fractions import Fraction

PERSONS, COMPANIES, CLASSES = "pqr", "ABCDE", {"plain": 1, "heavy": 3, "mute": 0}


def balances(moves, day):
    held = Counter()
    for when, company, kind, shares, giver, taker in moves:
        if when <= day:
            held[giver, company, kind] -= shares
            held[taker, company, kind] += shares
    return {account: shares for account, shares in held.items() if account[0]}


def part(table, members, company):
    total = sum(n for (_, c), n in table.items() if c == company)
    return Fraction(sum(table[member, company] for member in members), total or 1)


def closure(members, grow):
    while not (more := grow(members)) <= members:
        members = members | more
    return members


class Day:
    def __init__(self, moves, agreements, day):
        self.shares, self.votes = Counter(), Counter()
        for (holder, company, kind), n in balances(moves, day).items():
            if holder != company:
                self.shares[holder, company] += n
                self.votes[holder, company] += n * CLASSES[kind]
        self.pacts = []
        for pair in [(holder, c) for c in COMPANIES for holder in self.camp(c)]:
            del self.votes[pair]
        self.pacts = [set(parties) for parties, first, last in agreements if first <= day <= last]

    def camp(self, party, without=None):
        def grow(members):
            won = {c for c in COMPANIES if part(self.votes, members, c) > Fraction(1, 2)}
            return won.union(*(pact for pact in self.pacts if pact & members)) - {without}

        return closure({party}, grow)

    def power(self, party, company):
        return part(self.votes, self.camp(party), company)

    def linchpins(self, party, company):
        others = self.camp(party) - {party, company}
        return sorted(m for m in others if company in self.camp(party) - self.camp(party, m))

    def blocked(self, listed):
        return sorted(
            closure(set(listed), lambda m: {c for c in COMPANIES if 2 * part(self.shares, m, c) >= 1})
        )

    def interests(self, holder):
        """Adds up ever longer chains, in floating point."""
        stakes = [(h, c, float(part(self.shares, h, c))) for h, c in self.shares if c != holder]
        totals, chains = Counter(), {holder: 1.0}
        while sum(chains.values()) > 1e-13:
            longer = Counter()
            for h, c, stake in stakes:
                longer[c] += chains.get(h, 0) * stake
            totals.update(chains := longer)
        return totals
