import math
import random
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction
from zoneinfo import ZoneInfo

import pandas as pd
import pytest

DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
MONDAY, TUESDAY = date(2026, 1, 5), date(2026, 1, 6)


def tariff(*bands, zone="UTC", standard="1", **limits):
    lines = [f"zone: {zone}", f"standard: {standard}", "bands:" if bands else ""]
    for name, opens, closes, price, *days in bands:
        lines += [f"- name: {name}", f"  from: {opens}", f"  to: {closes}", f"  price: {price}"]
        lines += [f"  days: [{', '.join(days)}]"] if days else []
        lines += [f"  limit: {limits[name]}"] if name in limits else []
    return "\n".join(lines)


def sessions_of(*rows, zone="UTC"):
    frame = pd.DataFrame(rows, columns=["start", "end", "wh"])
    return frame.assign(
        **{end: pd.to_datetime(frame[end], utc=True).dt.tz_convert(zone) for end in ("start", "end")}
    )


def billed(solution, text, *rows, zone="UTC"):
    result = solution.bill(sessions_of(*rows, zone=zone), text)
    assert (list(result.columns), list(result.index)) == (["date", "band", "cents"], list(range(len(result))))
    assert result["cents"].dtype == "int64"
    return list(result.itertuples(index=False, name=None))


def test_no_sessions_give_an_empty_bill(solution):
    assert billed(solution, tariff()) == []


def test_a_session_is_split_at_local_midnight(solution):
    result = billed(
        solution,
        tariff(zone="Asia/Kathmandu"),
        ("2026-01-05 18:00", "2026-01-05 19:00", 4000),
        zone="America/Lima",
    )
    assert result == [(MONDAY, "standard", 100), (TUESDAY, "standard", 300)]


def test_times_and_names_are_read_as_typed(solution):
    text = tariff(("off", "12:30", "'13:00'", '"2"'), ("1.50", "09:00", "10:00", 3))
    result = billed(solution, text, ("2026-01-05 09:00", "2026-01-05 13:00", 4000))
    assert result == [(MONDAY, "off", 100), (MONDAY, "1.50", 300), (MONDAY, "standard", 250)]


def test_a_band_belongs_to_the_day_on_which_it_opens(solution):
    text = tariff(("night", "22:00", "06:00", 0, "sun"))
    result = billed(solution, text, ("2026-01-05 05:00", "2026-01-05 23:00", 18_000))
    assert result == [(MONDAY, "night", 0), (MONDAY, "standard", 1700)]


def test_equal_times_mean_a_whole_day(solution):
    text = tariff(("day", "12:00", "12:00", 2, "mon"))
    result = billed(solution, text, ("2026-01-06 11:00", "2026-01-06 13:00", 2000))
    assert result == [(TUESDAY, "day", 200), (TUESDAY, "standard", 100)]


def test_the_first_band_listed_applies(solution):
    text = tariff(("z", "10:00", "12:00", 5), ("a", "09:00", "13:00", 2))
    assert billed(solution, text, ("2026-01-05 09:00", "2026-01-05 13:00", 4000)) == [
        (MONDAY, "z", 1000),
        (MONDAY, "a", 400),
    ]


def test_a_time_that_is_shown_twice_counts_twice(solution):
    text = tariff(("dip", "02:15", "02:30", 10), zone="Europe/Oslo", standard=0)
    result = billed(solution, text, ("2026-10-24 23:00", "2026-10-25 03:00", 4000), zone="Europe/Oslo")
    assert result == [(date(2026, 10, 25), "dip", 500), (date(2026, 10, 25), "standard", 0)]


def test_a_session_may_end_earlier_on_the_clock_than_it_starts(solution):
    result = billed(
        solution,
        tariff(zone="Europe/Oslo"),
        ("2026-10-25 00:45", "2026-10-25 01:15", 1000),
        zone="Europe/Oslo",
    )
    assert result == [(date(2026, 10, 25), "standard", 100)]


def test_a_skipped_time_does_not_count(solution):
    text = tariff(("gone", "02:00", "02:30", 9), ("half", "02:30", "03:30", 2), zone="Europe/Oslo")
    result = billed(solution, text, ("2026-03-29 00:00", "2026-03-29 02:00", 2000))
    assert result == [(date(2026, 3, 29), "half", 100), (date(2026, 3, 29), "standard", 150)]


def test_a_day_may_have_no_midnight(solution):
    result = billed(solution, tariff(zone="America/Santiago"), ("2024-09-08 03:00", "2024-09-08 06:00", 3000))
    assert result == [(date(2024, 9, 7), "standard", 100), (date(2024, 9, 8), "standard", 200)]


def test_prices_are_exact_and_a_half_goes_to_the_even_cent(solution):
    session = ("2026-01-05 00:00", "2026-01-05 00:07", 1000)
    prices = ["0.025", "0.035", "-0.025", "0.02500000000000000001"]
    assert [billed(solution, tariff(standard=price), session)[0][2] for price in prices] == [2, 4, -2, 3]


def test_missing_cents_go_to_the_rows_that_lost_most(solution):
    text = tariff(("a", "00:00", "01:00", "0.014"), ("b", "01:00", "02:00", "-0.013"), standard="0.014")
    result = billed(solution, text, ("2026-01-05 00:00", "2026-01-05 03:00", 3000))
    assert [cents for _, _, cents in result] == [2, -1, 1]


def test_sessions_are_added_before_rounding_and_an_idle_one_has_rows(solution):
    small = ("2026-01-05 00:00", "2026-01-05 00:03", 4)
    result = billed(solution, tariff(), ("2026-01-06 23:00", "2026-01-07 00:00", 0), small, small)
    assert result == [(MONDAY, "standard", 1), (TUESDAY, "standard", 0)]


def test_empty_lists_of_bands_and_days_are_allowed(solution):
    for text in (tariff() + "bands: []", tariff(("a", "00:00", "00:00", 5)) + "\n  days: []"):
        assert billed(solution, text, ("2026-01-05 09:00", "2026-01-05 10:00", 10)) == [
            (MONDAY, "standard", 1)
        ]


def test_bands_are_used_up_one_after_another_within_a_minute(solution):
    bands = [("a", "09:00", "10:00", 2), ("shut", "11:00", "12:00", 9), ("b", "08:00", "10:00", 3)]
    result = billed(
        solution, tariff(*bands, a=100, b="'250'"), ("2026-01-05 09:00", "2026-01-05 09:01", 1000)
    )
    assert result == [(MONDAY, "a", 20), (MONDAY, "b", 75), (MONDAY, "standard", 65)]


def test_overlapping_sessions_use_a_limit_up_together(solution):
    rows = [("2026-01-05 23:30", "2026-01-06 01:00", 3000), ("2026-01-05 23:00", "2026-01-06 01:00", 2000)]
    assert billed(solution, tariff(("a", "00:00", "00:00", 2), a=2500), *rows) == [
        (MONDAY, "a", 400),
        (TUESDAY, "a", 100),
        (TUESDAY, "standard", 250),
    ]


def test_a_limit_that_is_met_exactly_leaves_no_empty_rows(solution):
    rows = [("2026-01-05 09:00", "2026-01-05 09:07", 1000), ("2026-01-06 09:00", "2026-01-06 10:00", 0)]
    result = billed(solution, tariff(("a", "00:00", "00:00", 2), a=1000), *rows)
    assert result == [(MONDAY, "a", 200), (TUESDAY, "standard", 0)]


def test_each_local_month_has_its_own_limit(solution):
    rows = [("2026-01-31 22:00", "2026-02-01 00:00", 2000), ("2027-01-05 09:00", "2027-01-05 10:00", 10)]
    result = billed(solution, tariff(("a", "12:00", "12:00", 2), zone="Europe/Oslo", a=600), *rows)
    assert [row[1:] for row in result] == [("a", 120), ("standard", 40)] * 2 + [("a", 2)]


def test_a_month_that_returns_keeps_what_it_has_used(solution):
    # At 00:01 on 1 November the clocks went back to 23:01.
    text = tariff(("a", "12:00", "12:00", 2), zone="America/St_Johns", a=700)
    assert billed(solution, text, ("2009-11-01 01:30", "2009-11-01 05:30", 2400)) == [
        (date(2009, 10, 31), "a", 140),
        (date(2009, 10, 31), "standard", 49),
        (date(2009, 11, 1), "a", 140),
        (date(2009, 11, 1), "standard", 51),
    ]


def counted(bands, zone, rows, limits):
    costs = defaultdict(lambda: defaultdict(Fraction))
    flows = defaultdict(Fraction)
    for start, end, wh in rows:
        length = (end - start) // timedelta(minutes=1)
        for minute in range(length):
            flows[start + timedelta(minutes=minute)] += Fraction(wh, length)
    left = defaultdict(lambda: [*(limits.get(band[0], 10**9) for band in bands), 10**9])
    for moment, flow in sorted(flows.items()):
        rest = Fraction(1)
        while rest:
            clock = moment.astimezone(ZoneInfo(zone))
            face, today, yesterday = f"{clock:%H:%M}", DAYS[clock.weekday()], DAYS[clock.weekday() - 1]
            open_now = [
                (today in days and opens <= face and (face < closes or closes <= opens))
                or (yesterday in days and face < closes <= opens)
                for _, opens, closes, _, *days in bands
            ]
            room = left[clock.month]
            at = next(at for at, is_open in enumerate([*open_now, True]) if is_open and room[at])
            time = min(rest, room[at] / flow)
            costs[clock.date()][at] += flow * time / 10
            room[at] -= flow * time
            rest -= time
    names, prices = [*(band[0] for band in bands), "standard"], [*(Fraction(band[3]) for band in bands), 1]
    for day in sorted(costs):
        exact = {at: energy * prices[at] for at, energy in sorted(costs[day].items())}
        lucky = sorted(exact, key=lambda at: -(exact[at] % 1))[
            : round(sum(exact.values())) - sum(map(math.floor, exact.values()))
        ]
        yield from ((day, names[at], math.floor(cost) + (at in lucky)) for at, cost in exact.items())


@pytest.mark.parametrize(
    ("zone", "change"),
    [
        ("Australia/Lord_Howe", "2024-04-06T15:00"),
        ("America/St_Johns", "2006-10-29T02:31"),
        ("Pacific/Apia", "2011-12-30T10:00"),
    ],
    ids=["half an hour back", "back across midnight", "a day skipped"],
)
def test_random_bills_round_a_clock_change_agree_with_a_count_of_minutes(solution, zone, change):
    rng = random.Random(zone)
    moment = datetime.fromisoformat(change).replace(tzinfo=UTC)
    for _ in range(6):
        times = ["00:00", "01:40", "01:50", "06:00", "23:30"]
        bands = [
            (name, *rng.choices(times, k=2), f"0.{rng.randrange(999)}", *rng.sample(DAYS, 4)) for name in "pq"
        ]
        spans = [
            (timedelta(minutes=rng.randrange(1, 900)), timedelta(minutes=rng.randrange(900)))
            for _ in range(2)
        ]
        rows = [(moment - before, moment + after, rng.randrange(50_000)) for before, after in spans]
        limits = {name: rng.randrange(1, 20_000) for name in rng.sample("pq", rng.randrange(3))}
        expected = list(counted(bands, zone, rows, limits))
        assert billed(solution, tariff(*bands, zone=zone, **limits), *rows) == expected


def assert_bad_tariffs(solution, *texts):
    for text in texts:
        with pytest.raises(solution.TariffError) as caught:
            solution.bill(pd.DataFrame(), text)
        assert isinstance(caught.value, solution.BillingError)


def test_a_tariff_of_another_shape_is_refused(solution):
    more = ["colour: red", "bands:", "bands: 3", "bands: [night]", "bands: [{name: a}]", "bands: ["]
    assert_bad_tariffs(solution, "", "- 1", "zone: UTC", *(tariff() + line for line in more))


def test_bad_values_in_a_tariff_are_refused(solution):
    assert_bad_tariffs(
        solution, *(tariff(zone=zone) for zone in ("Mars/Olympus", "Europe", "../UTC", "[UTC]"))
    )
    assert_bad_tariffs(solution, *(tariff(standard=price) for price in ("cheap", "1/3", "NaN", "[1]", "")))
    assert_bad_tariffs(
        solution, *(tariff(("a", time, "06:00", 1)) for time in ("24:00", "1320", "9:00", "12:60"))
    )
    band = ("a", "01:00", "02:00", 1)
    assert_bad_tariffs(solution, *(tariff(band, a=limit) for limit in (0, -5, 1.5, "lots", "[1]", "")))
    assert_bad_tariffs(
        solution, tariff(band, band), tariff(("standard", *band[1:])), tariff((*band, "monday"))
    )


def test_bad_sessions_are_refused(solution):
    good = sessions_of(("2026-01-05 00:00", "2026-01-05 01:00", 5))
    changes = [
        {"wh": -1},
        {"wh": None},
        {"end": good["start"]},
        {"start": good["start"].dt.tz_localize(None)},
    ]
    for sessions in (good.drop(columns="wh"), *(good.assign(**change) for change in changes)):
        with pytest.raises(solution.SessionError) as caught:
            solution.bill(sessions, tariff())
        assert isinstance(caught.value, solution.BillingError)
