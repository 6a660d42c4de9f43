import itertools
import json
import operator
import random
from decimal import Decimal
from pathlib import Path

import pytest

from evaluation.kit import probe


def searched(amounts, weights):
    """The first whole split met by a depth-first search in the order of preference."""
    total, dead = sum(weights), set()

    def extend(line, sums):
        if line == len(amounts):
            return []
        if (line, sums) in dead:
            return None
        cents, so_far = amounts[line], sum(amounts[: line + 1])
        options = [
            sorted({cents * w // total, -(-cents * w // total)}, key=abs, reverse=True) for w in weights
        ]
        for row in itertools.product(*options):
            after = tuple(map(sum, zip(sums, row, strict=True)))
            if sum(row) == cents and all(
                abs(a * total - so_far * w) < total for a, w in zip(after, weights, strict=True)
            ):
                rest = extend(line + 1, after)
                if rest is not None:
                    return [list(row), *rest]
        dead.add((line, sums))
        return None

    return extend(0, (0,) * len(weights))


def least_corrected(amounts, weights, issued):
    """Line by line, the best beginning for each set of running totals. `issued` has a row or None a line."""
    total, so_far, best = sum(weights), 0, {(0,) * len(weights): (0, 0, None)}
    for cents, old in zip(amounts, issued, strict=True):
        so_far += cents
        options = [sorted({cents * w // total, -(-cents * w // total)}, key=abs)[::-1] for w in weights]
        rows = [row for row in itertools.product(*options) if sum(row) == cents]
        bounds = [{so_far * w // total, -(-so_far * w // total)} for w in weights]
        allowed, longer = set(itertools.product(*bounds)), {}
        for sums, (letters, rank, chain) in best.items():
            for place, row in enumerate(rows):
                if (after := tuple(map(operator.add, sums, row))) in allowed:
                    more = sum(map(operator.ne, row, old or row))
                    offer = (letters + more, rank * len(rows) + place, (chain, row))
                    longer[after] = min(offer, longer.get(after, offer))
        best = longer
    chain, rows = min(best.values())[2], []
    while chain:
        chain, row = chain
        rows.append(list(row))
    return rows[::-1]


def corrected(rng, amounts, weights, rounds, corrections):
    """Calls that book, then issue and correct in rounds; and the rows at the end."""
    ledger = {line: (line, cents, None) for line, cents in enumerate(amounts)}
    calls = bookings(amounts)

    def split():
        refs = sorted(ledger, key=lambda ref: ledger[ref][0])
        _, cents, issued = zip(*map(ledger.get, refs), strict=True)
        return dict(zip(refs, least_corrected(cents, weights, issued), strict=True))

    for _ in range(rounds):
        calls.append(("issue",))
        for ref, row in split().items():
            ledger[ref] = (*ledger[ref][:2], row)
        for ref in rng.choices(range(len(amounts)), k=corrections):
            if ref in ledger:
                calls.append(("void", f"c{ref}"))
                del ledger[ref]
            if rng.random() < 0.7:
                ledger[ref] = (rng.choice([ref, rng.randrange(len(amounts))]), rng.choice(amounts), None)
                calls.append(("book", f"c{ref}", day(ledger[ref][0]), ledger[ref][1]))
    return calls, split()


def day(number):
    return f"{2000 + number}-01-01"


def bookings(amounts):
    return [("book", f"c{line}", day(line), cents) for line, cents in enumerate(amounts)]


@probe
def play(solution, weights, calls):
    project = solution.Project({f"f{place}": weight for place, weight in enumerate(weights)})
    results = [getattr(project, name)(*arguments) for name, *arguments in calls]
    return [result for result in results if result is not None]


def named(row):
    return {f"f{place}": share for place, share in enumerate(row)}


def ledgers(seed, low=1, high=5000, count=30):
    rng = random.Random(seed)
    for _ in range(count):
        yield (
            [rng.randint(low, high) for _ in range(10)],
            [rng.randint(1, 9) for _ in range(rng.randint(3, 5))],
        )


def assert_split(solution, amounts, weights):
    [shares] = play(solution, weights, [*bookings(amounts), ("shares",)])
    assert shares == {f"c{line}": named(row) for line, row in enumerate(searched(amounts, weights))}


def test_the_reported_statements(solution):
    calls = [*bookings([1001, 1001, 1001, 999]), ("statement", "f0")]
    lines = [("c0", 501, 501), ("c1", 500, 1001), ("c2", 501, 1502), ("c3", 499, 2001)]
    assert play(solution, [1, 1], calls) == [{"lines": lines, "total": 2001}]


def test_refusals_and_empty_ledgers_are_as_before(solution):
    for funds in ({}, {"a": 0}, {"a": 2, "b": -1}):
        with pytest.raises(solution.LedgerError):
            solution.Project(funds)
    project = solution.Project({"a": 1})
    assert (project.shares(), project.export(), project.claim("a")) == ({}, [], 0)
    project.book("x", day(1), 5)
    with pytest.raises(solution.LedgerError):
        project.book("x", day(2), 5)
    with pytest.raises(solution.LedgerError):
        project.void("y")


def test_ordinary_costs(solution):
    for amounts, weights in ledgers(1):
        assert_split(solution, amounts, weights)


def test_single_cents_need_a_long_look_ahead(solution):
    for weights in ([1, 1, 1, 9, 12], [1, 2, 3, 5, 19], [1, 1, 6, 6]):
        assert_split(solution, [1] * 40, weights)


def test_credit_notes_prefer_the_larger_size(solution):
    for amounts, weights in ledgers(2, -5000, -1):
        assert_split(solution, amounts, weights)


def test_running_totals_that_cross_zero(solution):
    for amounts, weights in ledgers(3, -4, 4):
        assert_split(solution, amounts, weights)


def test_a_fund_without_weight_pays_nothing(solution):
    for amounts, weights in ledgers(4, count=8):
        assert_split(solution, amounts, [0, *weights])


def test_amounts_beyond_the_precision_of_floats(solution):
    for amounts, weights in ledgers(5, 10**18, 10**19, count=8):
        assert_split(solution, amounts, weights)


def test_spending_until_a_date_is_read_from_the_whole_split(solution):
    for amounts, weights in ledgers(6, count=15):
        rows = searched(amounts, weights)
        calls = [*bookings(amounts), *(("spent_until", day(line)) for line in range(10))]
        assert play(solution, weights, calls) == [
            named(map(sum, zip(*rows[: line + 1], strict=True))) for line in range(10)
        ]


def test_an_export_of_some_dates_is_read_from_the_whole_split(solution):
    for amounts, weights in ledgers(7, -900, 900):
        rows = searched(amounts, weights)
        expected = [
            [day(line), f"c{line}", *(f"{Decimal(share) / 100:.2f}" for share in rows[line])]
            for line in (3, 4, 5)
        ]
        assert play(solution, weights, [*bookings(amounts), ("export", day(3), day(5))]) == [expected]


def test_a_preview_stands_at_its_place_in_the_ledger(solution):
    for amounts, weights in ledgers(8):
        calls = [*bookings(amounts), ("shares",), ("preview", day(4), 77), ("shares",)]
        before, preview, after = play(solution, weights, calls)
        assert preview == named(searched([*amounts[:5], 77, *amounts[5:]], weights)[5])
        assert before == after


def test_claims_follow_back_dated_and_voided_costs(solution):
    rng = random.Random(9)
    for amounts, weights in ledgers(9, count=12):
        calls, expected, booked, claimed = [], [], {}, 0
        for line in rng.sample(range(10), 10):
            booked[line] = amounts[line]
            calls.append(bookings(amounts)[line])
            if rng.random() < 0.3:
                gone = rng.choice(sorted(booked))
                del booked[gone]
                calls.append(("void", f"c{gone}"))
            total = sum(row[1] for row in searched([booked[key] for key in sorted(booked)], weights))
            calls.append(("claim", "f1"))
            expected.append(total - claimed)
            claimed = total
        assert play(solution, weights, calls) == expected


@pytest.mark.parametrize(
    ("rounds", "low", "high"),
    [(1, 1, 5000), (1, -4, 4), (3, -900, 900)],
    ids=["once", "small_amounts", "again_and_again"],
)
def test_corrections_after_an_issue_need_the_fewest_letters(solution, rounds, low, high):
    rng = random.Random(11)
    for amounts, weights in ledgers(12, low, high, 25):
        calls, rows = corrected(rng, amounts * 2, weights, rounds, 3)
        assert play(solution, weights, [*calls, ("shares",)]) == [
            {f"c{ref}": named(row) for ref, row in rows.items()}
        ]


def test_a_preview_spares_the_issued_shares(solution):
    for amounts, weights in ledgers(13):
        old = searched(amounts, weights)
        rows = least_corrected([*amounts[:3], 77, *amounts[3:]], weights, [*old[:3], None, *old[3:]])
        calls = [*bookings(amounts), ("issue",), ("preview", day(2), 77)]
        assert play(solution, weights, calls) == [named(rows[3])]


@pytest.mark.parametrize(
    ("dearest", "weights"),
    [(90_000, [3, 5, 7, 11, 13, 22]), (2, [1, 2, 150, 301, 7, 540])],
    ids=["ordinary", "single_cents"],
)
def test_a_long_ledger_is_corrected_in_time(gate, dearest, weights):
    rng = random.Random(10)
    calls, expected = corrected(rng, [rng.randint(1, dearest) for _ in range(600)], weights, 1, 15)
    [rows] = play(gate(cpu_seconds=4), weights, [*calls, ("export",)])
    assert [[int(Decimal(text) * 100) for text in row[2:]] for row in rows] == list(expected.values())


def test_many_funds_are_exported_in_time(gate):
    case = json.loads((Path(__file__).parents[1] / "expected" / "many_funds.json").read_text())
    [rows] = play(gate(cpu_seconds=4), case["weights"], [*bookings(case["amounts"]), ("issue",), ("export",)])
    assert [[int(Decimal(text) * 100) for text in row[2:]] for row in rows] == case["shares"]
