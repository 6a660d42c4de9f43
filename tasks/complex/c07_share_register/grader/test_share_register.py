import random
from fractions import Fraction

import pytest
from by_definition import CLASSES, COMPANIES, PERSONS, Day, balances

from evaluation.kit import assert_close, probe


def register_of(solution, holdings=""):
    """From words like pA40: p holds 40 plain shares of A from day 1."""
    register = solution.Register()
    for name in PERSONS:
        register.add_person(name)
    for name in COMPANIES:
        register.add_company(name, CLASSES)
    for word in holdings.split():
        register.move(1, word[1], "plain", int(word[2:]), None, word[0])
    return register


def test_sums_a_circle_exactly(solution):
    register = register_of(solution, "pA40 qA30 BA30 AB6 qB4 AA17")
    assert register.owners("A", 1) == {"p": Fraction(20, 41), "q": Fraction(21, 41)}
    assert register.owners("A", 0) == {}


def test_a_chain_does_not_return_to_its_holder(solution):
    register = register_of(solution, "pA40 qA30 BA30 AB6 qB4")
    interests = [register.interest(*pair, 1) for pair in ("AB", "BA", "AA", "rA")]
    assert interests == [Fraction(3, 5), Fraction(3, 10), 0, 0]
    assert {type(interest) for interest in interests} == {Fraction}


def test_companies_that_wholly_own_each_other(solution):
    register = register_of(solution, "AB1 BA1 BC2 pC1")
    assert register.owners("C", 1) == {"p": Fraction(1, 3)}
    assert register.owners("A", 1) == {}
    assert register.interest("A", "C", 1) == Fraction(2, 3)
    assert register.upstream("C", 1) == {"A": Fraction(2, 3), "B": Fraction(2, 3), "p": Fraction(1, 3)}
    assert (register.upstream("A", 1), register.upstream("D", 1)) == ({"B": 1}, {})
    assert (register.camp("A", 1), register.power("A", "B", 1)) == (["A"], 0)


def test_the_main_chain_is_the_richest_then_the_shortest_then_the_first(solution):
    register = register_of(solution, "pB1 pA1 BC1 AC1 CD2 pD1 qD1 DE1 pE1 qE7 AE1 BE2")
    chains = ["".join(register.main_chain(*pair, 1)) for pair in ("pC", "pD", "pE", "CE", "AA", "rA")]
    assert chains == ["pAC", "pD", "pBE", "CDE", "", ""]


def test_suspended_shares_leave_the_total(solution):
    register = register_of(solution, "pA40 qA30 BA30 AB6 qB4")
    assert (register.power("p", "A", 1), register.camp("p", 1)) == (Fraction(4, 7), ["A", "B", "p"])


def test_agreements_and_suspensions_do_not_extend_command(solution):
    # A wins B only once C's shares in B are suspended, or with q's help.
    register = register_of(solution, "pA4 BA6 AB4 qB3 CB3 BC1")
    register.agree(["A", "q"], 1)
    assert register.power("p", "A", 1) == Fraction(2, 5)


def test_a_half_blocks_but_does_not_win(solution):
    register = register_of(solution, "pA1 qA1 AB1 pB1 rB2")
    assert (register.blocked(["p", "p"], 1), register.camp("p", 1)) == (["A", "B", "p"], ["p"])


def test_a_won_company_brings_in_its_allies(solution):
    register = register_of(solution, "pA1 qB3 AB3 rB4")
    register.agree(["A", "q", "C"], 2, 5)
    assert register.camp("p", 5) == ["A", "B", "C", "p", "q"]
    assert register.linchpins("p", "B", 5) == ["A", "q"]
    low, high = Fraction(3, 10), Fraction(3, 5)
    assert register.notices("B", [high]) == [
        (2, "p", low, high),
        (2, "q", low, high),
        (6, "p", high, low),
        (6, "q", high, low),
    ]


def test_a_backdated_move_must_leave_later_days_covered(solution):
    register = register_of(solution, "pA5")
    register.move(9, "A", "plain", 4, "p", "q")
    with pytest.raises(solution.RegisterError):
        register.move(3, "A", "plain", 2, "p", "r")
    register.move(9, "A", "plain", 1, None, "p")
    register.move(3, "A", "plain", 2, "p", None)
    assert register.owners("A", 9) == {"q": 1}


def test_refuses_senseless_calls(solution):
    register = register_of(solution, "pA5")
    for name, *arguments in [
        ("add_person", "A"),
        ("add_company", "p", {"x": 1}),
        ("add_company", "Z", {"x": -1}),
        ("move", 1, "A", "plain", 0, "p", "q"),
        ("move", 1, "A", "plain", 1, "p", "p"),
        ("move", 1, "A", "plain", 1, "p", "Z"),
        ("move", 1, "A", "other", 1, None, "p"),
        ("move", 1, "q", "plain", 1, None, "p"),
        ("agree", ["p", "p"], 1),
        ("agree", ["p", "Z"], 1),
        ("agree", ["p", "q"], 2, 1),
        ("owners", "p", 1),
        ("upstream", "p", 1),
        ("interest", "Z", "A", 1),
        ("power", "p", "q", 1),
        ("linchpins", "Z", "A", 1),
        ("camp", "Z", 1),
        ("blocked", ["Z"], 1),
        ("notices", "p", []),
        ("notices", "A", [Fraction(0)]),
    ]:
        with pytest.raises(solution.RegisterError):
            getattr(register, name)(*arguments)
    assert register.owners("A", 1) == {"p": 1}


def random_histories(solution, seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        register, moves = register_of(solution), []
        for n in range(20):
            taker, day = rng.choice(PERSONS + COMPANIES * 2), rng.randint(1, 4)
            move = (day, rng.choice(COMPANIES), rng.choice(list(CLASSES)), rng.randint(1, 4), None, taker)
            if n > 13:
                _, company, kind, _, _, giver = rng.choice(moves)
                move = (day, company, kind, rng.randint(1, 2), giver, taker)
            if move[4] != taker and all(
                min(balances([*moves, move], d).values(), default=0) >= 0 for d in range(5)
            ):
                register.move(*move)
                moves.append(move)
            else:
                with pytest.raises(solution.RegisterError):
                    register.move(*move)
        agreements = [
            (rng.sample(PERSONS + COMPANIES, n), first, first + rng.randrange(3))
            for n, first in [(2, 2), (3, 4)]
        ]
        for agreement in agreements:
            register.agree(*agreement)
        yield rng, register, [Day(moves, agreements, day) for day in range(8)]


def test_interests_agree_with_adding_up_chains(solution):
    for rng, register, days in random_histories(solution, 1, 10):
        day, holder = rng.randint(2, 4), rng.choice(COMPANIES)
        totals = {party: days[day].interests(party) for party in PERSONS + holder}
        for company in COMPANIES:
            owners = {person: float(ratio) for person, ratio in register.owners(company, day).items()}
            assert_close(owners, {p: totals[p][company] for p in PERSONS if totals[p][company]})
            assert_close(float(register.interest(holder, company, day)), float(totals[holder][company]))


def test_all_upstream_agrees_with_adding_up_chains(solution):
    for _, register, days in random_histories(solution, 4, 12):
        totals = {party: days[4].interests(party) for party in PERSONS + COMPANIES}
        for company in COMPANIES:
            found = {party: float(ratio) for party, ratio in register.upstream(company, 4).items()}
            assert_close(found, {party: sums[company] for party, sums in totals.items() if sums[company]})


def test_camps_and_linchpins_agree_with_their_definitions(solution):
    for rng, register, days in random_histories(solution, 2, 10):
        for party in PERSONS + COMPANIES:
            day, company = rng.randint(2, 5), rng.choice(COMPANIES)
            assert register.camp(party, day) == sorted(days[day].camp(party))
            assert register.linchpins(party, company, day) == days[day].linchpins(party, company)
            assert register.blocked([party, "p"], day) == days[day].blocked([party, "p"])


def test_notices_agree_with_asking_every_day(solution):
    thresholds = [Fraction(1, 4), Fraction(1, 2), Fraction(1)]
    for _, register, days in random_histories(solution, 3, 8):
        steps = [
            (d, p, days[d - 1].power(p, "A"), days[d].power(p, "A")) for d in range(1, 8) for p in PERSONS
        ]
        crossings = [step for step in steps if any(min(step[2:]) < t <= max(step[2:]) for t in thresholds)]
        assert register.notices("A", thresholds) == crossings


@probe
def through_a_tower(solution):
    register, above = solution.Register(), "p"
    register.add_person("p")
    for n in range(1000):
        a, b, c = (f"{letter}{n}" for letter in "abc")
        for name in (a, b, c):
            register.add_company(name, {"x": 1})
        for holder, company, shares in [
            (above, a, 2),
            (b, a, 1),
            (c, a, 1),
            (a, b, 2),
            (c, b, 1),
            (b, c, 2),
            (a, c, 1),
        ]:
            register.move(1, company, "x", shares, None, holder)
        above = c
    return register.owners(above, 1), len(register.camp("p", 1)), len(register.blocked(["a500"], 1))


def test_sees_through_a_tower_of_circles(gate):
    assert through_a_tower(gate(cpu_seconds=4)) == ({"p": 1}, 3001, 1500)


@probe
def interests_above(solution, holdings, company, asked):
    register = solution.Register()
    companies = dict.fromkeys(held for _, held, _ in holdings)
    for name in companies:
        register.add_company(name, {"x": 1})
    for name in {holder for holder, _, _ in holdings} - companies.keys():
        register.add_person(name)
    for holder, held, shares in holdings:
        register.move(1, held, "x", shares, None, holder)
    interests = register.upstream(company, 1)
    return len(interests), [interests[party] for party in asked]


def assert_upstream(gate, holdings, company, expected):
    parties = sorted({party for *both, _ in holdings for party in both}, key=str)
    rng = random.Random(1)
    names = dict(zip(parties, map(str, rng.sample(range(9999), len(parties))), strict=True))
    named = [(names[holder], names[held], shares) for holder, held, shares in holdings]
    rng.shuffle(named)
    found = interests_above(gate(cpu_seconds=4), named, names[company], [names[party] for party in expected])
    assert found == (len(parties) - 1, list(expected.values()))


def test_upstream_where_each_company_is_held_by_both_its_neighbours(gate):
    # The gambler's ruin, with the persons 0 and 1501 at its ends.
    holdings = [(n + side, n, 1) for n in range(1, 1501) for side in (-1, 1)]
    expected = {n: Fraction(1501 - 600, 1501 - n) for n in (0, 7, 599)}
    assert_upstream(gate, holdings, 600, expected | {n: Fraction(600, n) for n in (601, 1234, 1501)})


def test_upstream_of_a_spoke_of_a_hub(gate):
    holdings = [("p", "hub", 1499)]
    for n in range(1499):
        holdings += [(n, "hub", 1), ("hub", n, 1), ("p", n, 1)]
    # A spoke's interest x in the hub is 1/2998 + 1498/2998 * x/2, and the hub holds half of spoke 0.
    assert_upstream(gate, holdings, 0, {"p": 1, "hub": Fraction(1, 2), 77: Fraction(1, 4498)})


def test_upstream_of_a_ring_that_wholly_owns_itself(gate):
    holdings = [((n + side) % 1499, n, 1) for n in range(1499) for side in (1, -1)]
    holdings += [(5, "below", 1), (900, "below", 1), ("p", "below", 1)]
    assert_upstream(gate, holdings, "below", {"p": Fraction(1, 3), 77: Fraction(2, 3)})
