import math
import random
from datetime import date, datetime, timedelta
from fractions import Fraction

import pytest

WEEK, NEXT_WEEK = date(2026, 3, 2), date(2026, 3, 9)
FOUR_LONG_DAYS = [f"2026-03-0{day} 08:00-18:00" for day in (2, 3, 4, 5)]  # exactly 38 paid hours


def assert_rejected(solution, *lines):
    for line in lines:
        with pytest.raises(solution.RotaError):
            solution.parse_shift(line)


def test_reads_a_day_shift(solution):
    assert solution.parse_shift(" 2026-03-02   09:05-17:00\n") == (
        datetime(2026, 3, 2, 9, 5),
        datetime(2026, 3, 2, 17),
    )


def test_an_earlier_end_is_on_the_next_day(solution):
    assert solution.parse_shift("2026-12-31 22:00-06:30")[1] == datetime(2027, 1, 1, 6, 30)


def test_only_the_end_may_be_24_00(solution):
    assert solution.parse_shift("2026-03-02 16:00-24:00")[1] == datetime(2026, 3, 3)
    assert_rejected(solution, "2026-03-02 24:00-06:00", "2026-03-02 16:00-24:01")


def test_a_shift_lasts_from_a_minute_to_sixteen_hours(solution):
    assert solution.parse_shift("2026-03-02 20:00-12:00")[1] == datetime(2026, 3, 3, 12)
    assert_rejected(solution, "2026-03-02 20:00-12:01", "2026-03-02 09:00-09:00", "2026-03-02 00:00-24:00")


def test_rejects_other_spellings(solution):
    assert issubclass(solution.RotaError, ValueError)
    assert_rejected(solution, "", "2026-03-02 9:00-17:00", "2026-3-2 09:00-17:00", "2026-03-02 09:00 - 17:00")
    assert_rejected(solution, "2026-03-02 09:00-17:00 ok", "2026-03-02 0\N{FULLWIDTH DIGIT NINE}:00-17:00")


def test_rejects_dates_and_times_that_do_not_exist(solution):
    assert_rejected(solution, "2026-02-29 09:00-17:00", "2026-03-02 09:60-17:00", "2026-03-02 20:00-25:00")


def test_skips_blank_lines_of_any_iterable(solution):
    assert solution.weekly_pay([], 1200) == {}
    assert solution.weekly_pay(iter(["", "2026-03-04 09:00-11:00", " \n"]), 1200) == {WEEK: 2400}


def test_only_more_than_six_hours_have_a_break(solution):
    assert solution.weekly_pay(["2026-03-02 08:00-14:00"], 60) == {WEEK: 360}
    assert solution.weekly_pay(["2026-03-02 08:00-14:01"], 60) == {WEEK: 331}


def test_the_break_begins_after_four_hours(solution):
    # 21:50 to 22:20 is unpaid, which leaves 240 plain minutes and 100 at night.
    assert solution.weekly_pay(["2026-03-02 17:50-24:00"], 60) == {WEEK: 365}


def test_shifts_that_touch_share_one_break(solution):
    assert solution.weekly_pay(["2026-03-02 12:00-16:00", "2026-03-02 08:00-12:00"], 60) == {WEEK: 450}
    assert solution.weekly_pay(["2026-03-02 06:00-13:00", "2026-03-02 13:00-20:00"], 60) == {WEEK: 810}


def test_overlapping_shifts_are_refused(solution):
    with pytest.raises(solution.RotaError):
        solution.weekly_pay(
            ["2026-03-03 05:59-08:00", "2026-03-05 09:00-10:00", "2026-03-02 22:00-06:00"], 60
        )


def test_the_night_runs_from_ten_until_six(solution):
    assert solution.weekly_pay(["2026-03-02 21:00-23:00", "2026-03-04 05:00-07:00"], 1200) == {WEEK: 5400}


def test_premiums_do_not_add_up(solution):
    assert solution.weekly_pay(["2026-03-07 23:00-01:00"], 1000) == {WEEK: 1250 + 1400}
    assert solution.weekly_pay(["2026-03-08 22:00-23:00", *FOUR_LONG_DAYS], 1000) == {WEEK: 38_000 + 1500}


def test_overtime_counts_paid_minutes_only(solution):
    assert solution.weekly_pay([*FOUR_LONG_DAYS, "2026-03-06 09:00-09:01"], 6000) == {WEEK: 228_000 + 150}


def test_a_sunday_night_is_split_between_two_weeks(solution):
    pay = solution.weekly_pay([*FOUR_LONG_DAYS, "2026-03-08 22:00-06:30"], 1200)
    assert pay == {WEEK: 45_600 + 3600, NEXT_WEEK: 8850}


def test_only_the_total_is_rounded_and_a_half_goes_up(solution):
    assert solution.weekly_pay(["2026-03-02 09:00-09:01"], 150) == {WEEK: 3}
    assert solution.weekly_pay(["2026-03-02 09:00-09:01", "2026-03-03 09:00-09:01"], 150) == {WEEK: 5}


def counted_pay(minutes, hourly_cents):
    """From the set of minutes worked, counted from a Monday, with no notion of shifts or dates."""
    unpaid = {
        first + offset
        for first in minutes
        if first - 1 not in minutes and minutes.issuperset(range(first, first + 361))
        for offset in range(240, 270)
    }
    pay = {}
    for week in sorted({minute // 10_080 for minute in minutes - unpaid}):
        paid = sorted(minute % 10_080 for minute in minutes - unpaid if minute // 10_080 == week)
        percents = sum(
            100 + max(25 * (not 360 <= minute % 1440 < 1320), 40 * (minute >= 8640), 50 * (place >= 2280))
            for place, minute in enumerate(paid)
        )
        pay[WEEK + timedelta(weeks=week)] = math.floor(
            Fraction(percents * hourly_cents, 6000) + Fraction(1, 2)
        )
    return pay


def test_random_rotas_agree_with_a_count_of_minutes_in_order(solution):
    rng = random.Random(1)
    for _ in range(15):
        lines, minutes, now = [], set(), 0
        for _ in range(20):
            now += rng.choice([0, 1, rng.randrange(2000)])
            length = rng.randrange(1, 700)
            start = datetime(2026, 3, 2) + timedelta(minutes=now)
            lines.append(f"{start:%Y-%m-%d %H:%M}-{start + timedelta(minutes=length):%H:%M}")
            minutes.update(range(now, now + length))
            now += length
        rng.shuffle(lines)
        rate = rng.randrange(900, 3000)
        assert list(solution.weekly_pay(lines, rate).items()) == list(counted_pay(minutes, rate).items())
