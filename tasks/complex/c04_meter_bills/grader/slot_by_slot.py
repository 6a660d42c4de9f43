"""The rules in plain Python, one slot at a time. Readings are (second, wh, engineer)."""

from bisect import bisect_right
from datetime import UTC, datetime, time, timedelta
from fractions import Fraction
from itertools import combinations, groupby, pairwise
from zoneinfo import ZoneInfo


def best_selections(readings, watts, wraps_at):
    def rise(a, b):
        return (b[1] - a[1]) % wraps_at if wraps_at else b[1] - a[1]

    plausible = [
        some
        for size in range(len(readings) + 1)
        for some in combinations(sorted(readings), size)
        if all(0 <= rise(a, b) * 3600 <= watts * (b[0] - a[0]) for a, b in pairwise(some))
    ]
    merits = {some: (sum(r[2] for r in some), len(some)) for some in plausible}
    best = max(merits.values())
    return sorted(some for some in plausible if merits[some] == best)


def register(readings, second):
    place = bisect_right(readings, (second, 10**18))
    if place in (0, len(readings)):
        return readings[-bool(place)][1]
    (t0, a, _), (t1, b, _) = readings[place - 1 : place + 1]
    return a + (b - a) * (second - t0) // (t1 - t0)


def slots(zone, first, last, used, fed):
    begin = int(datetime.combine(first, time(), UTC).timestamp()) - 86_400
    for second in range(begin, begin + 86_400 * ((last - first).days + 3), 900):
        clock = datetime.fromtimestamp(second, ZoneInfo(zone)).replace(tzinfo=None)
        if first <= clock.date() <= last:
            yield second, clock, *(register(r, second + 900) - register(r, second) for r in (used, fed))


def price_at(tariff, clock):
    now = clock.time().isoformat("minutes")
    for band in tariff["bands"]:
        overnight = band["to"] <= band["from"]
        if clock.weekday() in band["days"] and band["from"] <= now and (overnight or now < band["to"]):
            return band["price"]
        if overnight and (clock - timedelta(1)).weekday() in band["days"] and now < band["to"]:
            return band["price"]
    return tariff["price"]


def bills(tariff, all_slots):
    rows, credit = [], []
    for month, members in groupby(all_slots, lambda slot: slot[1].isoformat()[:7]):
        group, pieces, free = list(members), [], tariff["allowance"]
        bought = [max(used - fed, 0) for _, _, used, fed in group]
        for wh, (_, clock, _, _) in zip(bought, group, strict=True):
            price, cheap = price_at(tariff, clock), min(wh, free)
            pieces += [(price, cheap), (price + tariff["surcharge"], wh - cheap)]
            free -= cheap
        banked, due = sum(max(fed - used, 0) for _, _, used, fed in group), sum(bought)
        credit.append(banked)
        for place in range(len(credit))[-3:]:
            credit[place], due = max(credit[place] - due, 0), max(due - credit[place], 0)
        offset, cost = sum(bought) - due, 0
        for price, wh in sorted(pieces):
            cost, due = cost + price * min(wh, due), max(due - wh, 0)
        peak = max(sum(bought[n : n + 4]) for n in range(len(bought)))
        watts = max([Fraction(peak), *(Fraction(4, 5) * row[5] for row in rows[-3:])])
        tenths = [Fraction(cost, 1000), watts * tariff["demand"] / 1000, tariff["daily"] * group[-1][1].day]
        cents = [(amount + 5) // 10 for amount in tenths]
        rows.append([month, sum(bought), banked, offset, sum(credit[-3:-2]), peak, *cents, sum(cents)])
    return rows
