"""Synthetic accounts, reconciled by backtracking, exhaustive search and day-by-day sums."""

import random
import re
from functools import cache
from itertools import groupby, pairwise

TEXTS = ["SUBS", "HALL HIRE", "MUSIC; PARTS", "TICKETS"]


def written(rng, cents):
    text = f"{abs(cents) / 100:,.2f}"
    text = rng.choice([text, text.rstrip("0").rstrip(".")])
    return rng.choice(["-{}", "{}-", "({})"]).format(text) if cents < 0 else text


def sample(seed, small=False):
    rng, prices = random.Random(seed), [115, 230, 345, 460]
    opening = balance = -1150
    truth = []
    for day in sorted(rng.sample(range(20 if small else 118), 4 if small else 45)):
        for _ in range(rng.choice([1, 2, 3] if small else [1, 1, 2, 3, 12])):
            target = (
                115 * rng.randint(-14, 2)
                if rng.random() < 0.3
                else balance + 115 * rng.choice([-2, -1, 1, 2])
            )
            if cents := max(-2300, min(target, 460)) - balance:
                balance += cents
                truth.append((day, rng.choice(TEXTS), cents, balance))
    day = truth[-1][0]
    truth += [(day, "GRANT", 123_450, balance + 123_450), (day, "GRANT", -123_450, balance)] * (
        1 if small else 2
    )
    exports = []
    for part in (truth[: len(truth) * 2 // 3], truth[len(truth) // 2 :]):
        days = {row[0] for row in part}
        rows = [row for row in truth if row[0] in days]
        rng.shuffle(rows)
        exports.append(
            [
                f"{day};{rng.choice([text, text.title().replace(' ', '  ') + ' '])};"
                f"{written(rng, cents)};{written(rng, after)}"
                for day, text, cents, after in rows
            ]
        )
    given = {
        "opening": opening,
        "exports": exports,
        "invoices": [
            [rng.randrange(20 if small else 110), rng.choice(prices)] for _ in range(5 if small else 48)
        ],
        "holidays": sorted(rng.sample(range(120), 8)),
    }
    # A budget that some cushion just meets, and that a larger one exceeds again, if there is such a budget.
    balances = reconciled(given)["cleared"]
    totals = [sum(charged(balances, extra)) for extra in range(0, 2500, 25)]
    dips = [a for i, (a, b) in enumerate(pairwise(totals)) if b > a and all(a < c for c in totals[:i])]
    return given | {"budget": rng.choice(dips) if dips else totals[40]}


def amount(text):
    whole, part = re.search(r"([\d,]+)\.?(\d*)", text).groups()
    return int(whole.replace(",", "") + part.ljust(2, "0")) * (
        1 if text[0].isdigit() and text[-1].isdigit() else -1
    )


def charged(balances, extra):
    charges, before = [], False
    for period in range(4):
        floor = sum(charges) - extra
        days = balances[30 * period : 30 * period + 30]
        owing = [before] + [balance < floor for balance in days]
        debt = sum(floor - balance for balance in days if balance < floor)
        charges.append((debt + 1999) // 2000 + 500 * (sum(key for key, _ in groupby(owing)) - before))
        before = owing[-1]
    return charges


SEASONS = {
    "competing": [(seed, 14, 6, range(32)) for seed in range(8)],
    "busy": [(1, 36, 9, [0, 0, 0, 22])],
}


def season(seed, invoices, credits, days):
    """The data before step 5, for credits so large that they compete for the invoices."""
    rng, lines, balance = random.Random(seed), [], 0
    for day in sorted(rng.sample(range(20, 42), credits)):
        cents = 115 * rng.randint(7, 13)
        lines.append([day, "SUBS", cents, balance := balance + cents])
    return {
        "opening": 0,
        "exports": [[f"{d};{text};{a / 100:.2f};{b / 100:.2f}" for d, text, a, b in lines]],
        "invoices": [[rng.choice(days), rng.choice([230, 345, 460, 575])] for _ in range(invoices)],
        "holidays": [],
        "budget": 0,
        "lines": lines,
        "ledger": list(range(credits)),
        "standing": list(range(credits)),
        "matches": [None] * invoices,
    }


def batched(lines, standing, invoices, matches):
    """Tries every batch, but of invoices that are alike in day and amount only the first ones."""
    credits = [index for index in standing if index not in matches and lines[index][2] > 0]

    def subsets(pool, due):
        if due == 0:
            yield ()
        elif pool and due > 0:
            yield from ((pool[0], *rest) for rest in subsets(pool[1:], due - invoices[pool[0]][1]))
            yield from subsets([i for i in pool if invoices[i] != invoices[pool[0]]], due)

    @cache
    def best(place, left):
        if place == len(credits):
            return 0, []
        day, _, cents, _ = lines[credits[place]]
        oldest = lines[credits[min(place + 1, len(credits) - 1)]][0] - 30
        options = []
        for way in [*subsets([i for i in left if day - 30 <= invoices[i][0] <= day], cents), ()]:
            if len(way) != 1:
                paid, rest = best(
                    place + 1, tuple(i for i in left if i not in way and invoices[i][0] >= oldest)
                )
                options.append((paid + cents, [[credits[place], list(way)], *rest]) if way else (paid, rest))
        return max(options, key=lambda option: option[0])

    return best(0, tuple(i for i, credit in enumerate(matches) if credit is None))[1]


def reconciled(given):
    invoices, exports = given["invoices"], []
    for export in given["exports"]:
        fields = [re.fullmatch(r"(\d+);(.*);(.*);(.*)", line).groups() for line in export]
        exports.append(
            [(int(d), re.sub(" +", " ", t).strip().upper(), amount(a), amount(b)) for d, t, a, b in fields]
        )
    lines = [row for row in sorted(set().union(*exports)) for _ in range(max(e.count(row) for e in exports))]

    @cache
    def trail(balance, left):
        if not left:
            return ()
        for index in sorted(left):
            _, _, cents, after = lines[index]
            if balance + cents == after and (rest := trail(after, left - {index})) is not None:
                return (index, *rest)
        return None

    ledger = []
    for day in sorted({row[0] for row in lines}):
        balance = lines[ledger[-1]][3] if ledger else given["opening"]
        ledger += trail(balance, frozenset(i for i, row in enumerate(lines) if row[0] == day))
    gone = set()
    for place, index in enumerate(ledger):
        for other in reversed(ledger[:place]):
            new, old = lines[index], lines[other]
            if other not in gone and new[1] == old[1] and new[2] + old[2] == 0 and new[0] <= old[0] + 3:
                gone |= {index, other}
                break
    standing = [index for index in ledger if index not in gone]

    options = [
        {c for c in standing if lines[c][2] == cents and lines[c][0] in range(day - 2, day + 15)}
        for day, cents in invoices
    ]
    matches, nobody = [None] * len(invoices), len(lines)
    for price in {cents for _, cents in invoices}:
        group = sorted((i for i, row in enumerate(invoices) if row[1] == price), key=invoices.__getitem__)
        states = {frozenset(): (0, 0, [])}
        for place, invoice in enumerate(group):
            wanted, after = set().union(*(options[i] for i in group[place + 1 :])), {}
            for used, (pairs, days, chosen) in states.items():
                for credit in (options[invoice] - used) | {nobody}:
                    paid = credit != nobody
                    apart = abs(lines[credit][0] - invoices[invoice][0]) if paid else 0
                    way, key = (
                        (pairs - paid, days + apart, sorted([*chosen, (invoice, credit)])),
                        (used | {credit}) & wanted,
                    )
                    after[key] = min(way, after.get(key, way))
            states = after
        for invoice, credit in min(states.values())[2]:
            matches[invoice] = None if credit == nobody else credit

    batches = batched(lines, standing, invoices, matches)
    cleared = [given["opening"]] * 120
    for index in standing:
        wait = 0 if lines[index][2] < 0 or index in matches or index in dict(batches) else 2
        for day in range(lines[index][0], 120):
            wait -= day > lines[index][0] and day % 7 not in (5, 6) and day not in given["holidays"]
            cleared[day] += lines[index][2] if wait <= 0 else 0
    return {
        "lines": lines,
        "ledger": ledger,
        "standing": standing,
        "matches": matches,
        "batches": batches,
        "cleared": cleared,
    }


def expected(given):
    found, cushion = reconciled(given), 0
    while sum(charged(found["cleared"], cushion)) > given["budget"]:
        cushion += 1
    return found | {"interest": charged(found["cleared"], 0), "cushion": cushion}
