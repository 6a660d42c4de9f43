"""Synthetic logs, and their answers found unit by unit and day by day."""

import random
from datetime import date, timedelta
from fractions import Fraction
from itertools import pairwise


def sample(seed, small=False):
    rng, accounts = random.Random(seed), {}
    for number in range(2 if small else 25):
        day, digits = date(2024, 1, 1) + timedelta(rng.choice([0, 16, 30])), rng.choice([2, 3])
        log = [{"day": str(day), "kind": "fit", "dial": rng.randrange(100), "digits": digits}]
        for index in range(rng.randrange(9)):
            day += timedelta(rng.choice([1, 2, 15, 30, 31, 60] + [0, 0] * bool(index)))
            kind = rng.choice(["fit", "read", "read", "estimate", "estimate", "estimate"])
            log.append({"day": str(day), "kind": kind, "dial": rng.choice([0, 25, 50, 75, 99])})
            if kind == "fit":
                log[-1] |= {"digits": rng.choice([2, 3]), "old_dial": rng.randrange(100)}
        rng.shuffle(log)
        accounts[f"W{number:02}"] = log
    return {"accounts": accounts}


def expected(given):
    totals, months = {}, {}
    for account, log in given["accounts"].items():
        rows, last, digits = [], None, 0
        for day in sorted({entry["day"] for entry in log}):
            entry = next(
                e
                for kind in ("fit", "read", "estimate")
                for e in log[::-1]
                if (e["day"], e["kind"]) == (day, kind)
            )
            units = 0
            while last and int(str(last["dial"] + units)[-digits:]) != entry.get("old_dial", entry["dial"]):
                units += 1
            seen_later = any(e["day"] > day and e["kind"] != "estimate" for e in log)
            if entry["kind"] != "estimate" or not (seen_later or units >= 10**digits / 2):
                rows.append([day, units + (rows[-1][1] if rows else 0)])
                last, digits = entry, entry.get("digits", digits)
        reached, total = {}, 0
        for (start, low), (end, high) in pairwise(rows):
            days = range(date.fromisoformat(start).toordinal(), date.fromisoformat(end).toordinal())
            for day in days:
                total += Fraction(high - low, len(days))
                reached[str(date.fromordinal(day))[:7]] = round(total)
        totals[account] = rows
        months[account] = dict(
            zip(reached, (b - a for a, b in pairwise([0, *reached.values()])), strict=True)
        )
    return {"totals": totals, "months": months}
