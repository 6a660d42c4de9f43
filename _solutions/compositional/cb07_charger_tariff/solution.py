"""Time-of-use billing for a car charger."""

import itertools
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from zoneinfo import ZoneInfo

import pandas as pd
import yaml

DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
DAY = 24 * 60
WEEK = 7 * DAY
COLUMNS = ["start", "end", "wh"]


class BillingError(Exception):
    pass


class TariffError(BillingError):
    pass


class SessionError(BillingError):
    pass


@dataclass(frozen=True)
class Tariff:
    zone: ZoneInfo
    prices: dict[str, Fraction]  # by band, in order
    limits: dict[int, int]  # by the band's number
    week: list[list[int]]  # the numbers of the bands that each minute of the week is in


def bill(sessions: pd.DataFrame, tariff: str) -> pd.DataFrame:
    try:
        # The base loader leaves every scalar as typed: 22:00 is no number, and 0.1 no float.
        plan = _tariff(yaml.load(tariff, yaml.BaseLoader))
    except (yaml.YAMLError, ValueError, TypeError, KeyError, OSError) as error:
        raise TariffError(str(error)) from error
    _check(sessions)
    names, prices = list(plan.prices), list(plan.prices.values())
    costs: dict[date, dict[int, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    used = Counter()
    for day, bands, energy in _stretches(sessions, plan):
        for band in bands:
            account = (day.year, day.month, band)
            room = plan.limits[band] - used[account] if band in plan.limits else math.inf
            if room > 0:
                taken = min(energy, room)
                used[account] += taken
                costs[day][band] += prices[band] * taken / 10
                energy -= taken
                if not energy:
                    break
    rows = [(day, names[band], cents) for day in sorted(costs) for band, cents in _rounded(costs[day])]
    return pd.DataFrame(rows, columns=["date", "band", "cents"]).astype({"cents": "int64"})


def _stretches(sessions: pd.DataFrame, plan: Tariff) -> Iterator[tuple[date, list[int], Fraction]]:
    """The date, bands and energy of each stretch in which they and the flow stay the same, in real order."""
    flows, plugs = Counter(), Counter()
    for start, end, wh in sessions[COLUMNS].itertuples(index=False):
        start, end = (pd.Timestamp(moment).tz_convert("UTC") for moment in (start, end))
        for moment, sign in ((start, 1), (end, -1)):
            flows[moment] += sign * Fraction(int(wh), (end - start) // pd.Timedelta(minutes=1))
            plugs[moment] += sign
    flow = plugged = 0
    for start, end in itertools.pairwise(sorted(flows)):
        flow += flows[start]
        plugged += plugs[start]
        if plugged:
            clock = pd.date_range(start, end, freq="min", inclusive="left").tz_convert(plan.zone)
            bands = [plan.week[at] for at in clock.dayofweek * DAY + clock.hour * 60 + clock.minute]
            for place, minutes in itertools.groupby(zip(clock.date, bands, strict=True)):
                yield *place, flow * len(list(minutes))


def _rounded(costs: dict[int, Fraction]) -> list[tuple[int, int]]:
    cents = {band: math.floor(costs[band]) for band in sorted(costs)}
    missing = round(sum(costs.values())) - sum(cents.values())
    for band in sorted(cents, key=lambda band: cents[band] - costs[band])[:missing]:
        cents[band] += 1
    return list(cents.items())


def _tariff(document: dict) -> Tariff:
    _require_keys(document, {"zone", "standard"}, "bands")
    prices, limits, week = {}, {}, [[] for _ in range(WEEK)]
    for number, band in enumerate(_list(document.get("bands", []))):
        _require_keys(band, {"name", "from", "to", "price"}, "days", "limit")
        if band["name"] in prices or band["name"] == "standard":
            raise ValueError(f"the name {band['name']} is taken")
        prices[band["name"]] = _price(band["price"])
        if "limit" in band:
            limits[number] = _limit(band["limit"])
        opens = _minute(band["from"])
        length = (_minute(band["to"]) - opens) % DAY or DAY
        for day in _list(band.get("days", DAYS)):
            for minute in range(length):
                week[(DAYS.index(day) * DAY + opens + minute) % WEEK].append(number)
    week = [[*bands, len(prices)] for bands in week]
    return Tariff(
        ZoneInfo(document["zone"]), prices | {"standard": _price(document["standard"])}, limits, week
    )


def _require_keys(mapping: object, required: set[str], *optional: str) -> None:
    if not isinstance(mapping, dict) or mapping.keys() - set(optional) != required:
        raise ValueError(f"expected the keys {sorted(required)}")


def _list(value: object) -> list:
    if not isinstance(value, list):
        raise ValueError("expected a list")
    return value


def _price(text: str) -> Fraction:
    if not re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text):
        raise ValueError(f"{text} is no price")
    return Fraction(text)


def _limit(text: str) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]*", text):
        raise ValueError(f"{text} is no limit")
    return int(text)


def _minute(text: str) -> int:
    if not re.fullmatch(r"([01][0-9]|2[0-3]):[0-5][0-9]", text):
        raise ValueError(f"{text} is no time")
    return int(text[:2]) * 60 + int(text[3:])


def _check(sessions: pd.DataFrame) -> None:
    if not set(COLUMNS) <= set(sessions.columns) or sessions[COLUMNS].isna().any(axis=None):
        raise SessionError("a column or a value is missing")
    for start, end, wh in sessions[COLUMNS].itertuples(index=False):
        if not all(getattr(moment, "tzinfo", None) for moment in (start, end)) or wh < 0 or end <= start:
            raise SessionError(f"not a session: {start}, {end}, {wh}")
