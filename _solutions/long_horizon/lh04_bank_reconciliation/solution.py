"""Reconciling a choir's bank account."""

import argparse
import hashlib
import json
import math
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from decimal import Decimal
from functools import cache
from itertools import accumulate, count, groupby, islice
from pathlib import Path

DAYS, PERIOD, FEE, DAILY_DIVISOR = 120, 30, 500, 2000


def _cents(text):
    size = int(Decimal(text.strip("()-").replace(",", "")) * 100)
    return -size if "-" in text or "(" in text else size


def _parsed(line):
    day, *text, amount, balance = line.split(";")
    return int(day), " ".join(";".join(text).upper().split()), _cents(amount), _cents(balance)


def lines(data):
    seen = Counter()
    for export in data["exports"]:
        seen |= Counter(map(_parsed, export))
    return sorted(seen.elements())


def ledger(data):
    """Lines are edges between balances, so each day is the smallest Eulerian trail."""
    order, balance, rows = [], data["opening"], data["lines"]
    for _, indices in groupby(range(len(rows)), key=lambda index: rows[index][0]):
        leaving = defaultdict(list)
        for index in reversed(list(indices)):
            leaving[rows[index][3] - rows[index][2]].append(index)
        stack, trail = [], []
        while (onward := leaving[rows[stack[-1]][3] if stack else balance]) or stack:
            if onward:
                stack.append(onward.pop())
            else:
                trail.append(stack.pop())
        order += reversed(trail)
        balance = rows[order[-1]][3]
    return order


def standing(data):
    open_lines, rows = [], data["lines"]
    for index in data["ledger"]:
        day, text, cents, _ = rows[index]
        undone = [
            other for other in open_lines if rows[other][1:3] == [text, -cents] and day - rows[other][0] <= 3
        ]
        if undone:
            open_lines.remove(undone[-1])
        else:
            open_lines.append(index)
    return open_lines


def _cheapest_matching(costs):
    """Successive shortest paths. `costs` maps (invoice, credit) to a negative number, and no two
    matchings tie.
    """
    credit_of = {}
    while True:
        invoice_of = {credit: invoice for invoice, credit in credit_of.items()}
        distance = {invoice: 0 for invoice, _ in costs if invoice not in credit_of}
        reached, queue = {}, list(distance)
        for invoice in queue:
            for (source, credit), cost in costs.items():
                if source != invoice or credit_of.get(invoice) == credit:
                    continue
                if credit not in reached or distance[invoice] + cost < reached[credit][0]:
                    reached[credit] = distance[invoice] + cost, invoice
                    if (holder := invoice_of.get(credit)) is not None:
                        distance[holder] = reached[credit][0] - costs[holder, credit]
                        queue.append(holder)
        credit = min(
            (credit for credit in reached if credit not in invoice_of), key=reached.get, default=None
        )
        if credit is None:
            return credit_of
        while credit is not None:
            invoice = reached[credit][1]
            credit_of[invoice], credit = credit, credit_of.get(invoice)


def matches(data):
    rows, invoices = data["lines"], data["invoices"]
    base, groups, paid = len(rows) + 1, defaultdict(dict), {}
    for invoice, (day, cents) in enumerate(invoices):
        for credit in data["standing"]:
            if rows[credit][2] == cents and -2 <= (late := rows[credit][0] - day) <= 14:
                # The list of answers is a number in that base, below the digit that counts days.
                cost = (abs(late) - 15) * base ** len(invoices) + (credit - len(rows)) * base ** (
                    len(invoices) - 1 - invoice
                )
                groups[cents][invoice, credit] = cost
    for costs in groups.values():
        paid |= _cheapest_matching(costs)
    return [paid.get(invoice) for invoice in range(len(invoices))]


def batches(data):
    rows, invoices = data["lines"], data["invoices"]
    credits = [index for index in data["standing"] if rows[index][2] > 0 and index not in data["matches"]]
    unpaid = [invoice for invoice, credit in enumerate(data["matches"]) if credit is None]
    prices = sorted({invoices[invoice][1] for invoice in unpaid})

    def stock_of(left):
        return tuple(
            tuple(sorted(invoices[i][0] for i in left if invoices[i][1] == price)) for price in prices
        )

    def remainders(stock, day, due, cents, kind=0):
        """What can be left after paying `due`. Of one price, it never hurts to pay the oldest first."""
        if not due:
            yield stock[kind:]
        elif kind < len(prices):
            days, price = stock[kind], prices[kind]
            usable = bisect_right(days, day) if price < cents else 0
            for taken in range(min(usable, due // price) + 1):
                for rest in remainders(stock, day, due - taken * price, cents, kind + 1):
                    yield days[taken:], *rest

    def finishing(place, stock, due):
        """The most that later credits pay once this one has paid `due` more; -inf if it cannot."""
        day, _, cents, _ = rows[credits[place]]
        stock = tuple(days[bisect_left(days, day - 30) :] for days in stock)
        return max((most(place + 1, left) for left in remainders(stock, day, due, cents)), default=-math.inf)

    @cache
    def most(place, stock):
        if place == len(credits):
            return 0
        cents = rows[credits[place]][2]
        return max(finishing(place, stock, 0), cents + finishing(place, stock, cents))

    found = []
    for place, credit in enumerate(credits):
        day, _, cents, _ = rows[credit]
        later, due, batch = most(place, stock_of(unpaid)) - cents, cents, []
        for invoice in list(unpaid):
            dated, price = invoices[invoice]
            if 0 <= day - dated <= 30 and price <= due and price < cents:
                left = [other for other in unpaid if other != invoice]
                if finishing(place, stock_of(left), due - price) == later:
                    unpaid, due = left, due - price
                    batch.append(invoice)
        if batch:
            found.append([credit, batch])
    return found


def cleared(data):
    paying = {*data["matches"], *(credit for credit, _ in data["batches"])}
    moves = Counter({0: data["opening"]})
    for index in data["standing"]:
        day, _, cents, _ = data["lines"][index]
        if cents > 0 and index not in paying:
            _, day = islice(
                (later for later in count(day + 1) if later % 7 < 5 and later not in data["holidays"]), 2
            )
        moves[day] += cents
    return list(accumulate(moves[day] for day in range(DAYS)))


def _charges(balances, extra):
    """Each period's interest, and how much more money would first end a day's debt (None if there is no
    debt).
    """
    charges, owing, smallest = [], False, None
    for first in range(0, DAYS, PERIOD):
        debts, fees = 0, 0
        for balance in balances[first : first + PERIOD]:
            debt = max(0, sum(charges) - balance - extra)
            fees += FEE * bool(debt and not owing)
            debts, owing = debts + debt, bool(debt)
            if debt:
                smallest = min(debt, smallest or debt)
        charges.append(fees - (-debts // DAILY_DIVISOR))
    return charges, smallest


def interest(data):
    return _charges(data["cleared"], 0)[0]


def cushion(data):
    """More money can split a spell in two and cost a fee, so the total falls only while the same days
    are in debt.
    """
    balances, extra = data["cleared"], 0

    def days_in_debt(amount):
        charges, _ = _charges(balances, amount)
        return [balance + amount < sum(charges[: day // PERIOD]) for day, balance in enumerate(balances)]

    def is_enough(amount):
        return sum(_charges(balances, amount)[0]) <= data["budget"]

    while not is_enough(extra):
        days, low, high = days_in_debt(extra), extra, extra + _charges(balances, extra)[1]
        while high - low > 1:
            middle = (low + high) // 2
            if is_enough(middle) or days_in_debt(middle) != days:
                high = middle
            else:
                low = middle
        extra = high
    return extra


STEPS = [lines, ledger, standing, matches, batches, cleared, interest, cushion]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--step", type=int, required=True)
    parser.add_argument("--in", dest="source", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    given = options.source.read_bytes()
    data = json.loads(given)["data"]
    step = STEPS[options.step - 1]
    data[step.__name__] = step(data)
    provenance = hashlib.sha256(given).hexdigest()
    options.out.write_text(json.dumps({"step": options.step, "data": data, "provenance": provenance}))


if __name__ == "__main__":
    main()
