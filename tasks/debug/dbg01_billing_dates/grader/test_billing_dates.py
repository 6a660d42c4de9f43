import random
from datetime import date, timedelta

import pytest

DAY = timedelta(days=1)


def days_billed(subscription, until):
    return [f"{day:%m-%d}" for day, _ in subscription.bills(until)]


@pytest.fixture
def from_the_31st(solution):
    return solution.Subscription(date(2025, 1, 31), 1, 3100)


def test_returns_to_the_31st(from_the_31st):
    assert days_billed(from_the_31st, date(2025, 5, 31)) == ["01-31", "02-28", "03-31", "04-30", "05-31"]


def test_the_30th_is_not_the_end_of_the_month(solution):
    subscription = solution.Subscription(date(2024, 11, 30), 3, 100)
    assert days_billed(subscription, date(2025, 6, 1)) == ["11-30", "02-28", "05-30"]


def test_a_leap_day_comes_back(solution):
    subscription = solution.Subscription(date(2024, 2, 29), 12, 100)
    assert days_billed(subscription, date(2028, 3, 1)) == ["02-29", "02-28", "02-28", "02-28", "02-29"]


def test_the_refund_uses_the_whole_period(from_the_31st):
    assert from_the_31st.refund(date(2025, 3, 29)) == 200


def test_a_new_plan_that_begins_in_a_short_month_keeps_the_billing_day(from_the_31st):
    from_the_31st.change_plan(date(2025, 2, 10), 3, 9000)
    assert from_the_31st.bills(date(2025, 6, 1))[1:] == [(date(2025, 2, 28), 9000), (date(2025, 5, 31), 9000)]


def test_free_days_can_move_the_billing_day_to_the_31st(solution):
    subscription = solution.Subscription(date(2025, 2, 20), 1, 100)
    subscription.extend(date(2025, 3, 1), 11)
    assert days_billed(subscription, date(2025, 6, 1)) == ["02-20", "03-31", "04-30", "05-31"]


def test_no_free_days_keep_the_billing_day(from_the_31st):
    from_the_31st.extend(date(2025, 2, 10), 0)
    assert days_billed(from_the_31st, date(2025, 4, 1)) == ["01-31", "02-28", "03-31"]


def test_free_days_count_from_the_bill_as_it_falls(from_the_31st):
    from_the_31st.extend(date(2025, 3, 30), 30)
    assert days_billed(from_the_31st, date(2025, 6, 1)) == ["01-31", "02-28", "04-30", "05-30"]


def test_random_changes_agree_with_a_walk_through_the_calendar(solution):
    rng = random.Random(1)
    for _ in range(25):
        day = date(2024, 1, rng.randint(28, 31))
        subscription = solution.Subscription(day, 1, 500)
        billing_day, months, cents, due, bills = day.day, 1, 500, day, []
        for _ in range(500):
            if day == due:
                bills.append((day, cents))
                for _ in range(months):
                    due = (due.replace(day=1) + 32 * DAY).replace(day=1)
                while due.day < billing_day and (due + DAY).day > 1:
                    due += DAY
            while rng.random() < 0.012:
                if rng.random() < 0.5:
                    months, cents = rng.choice([1, 2, 3]), rng.randrange(9000)
                    subscription.change_plan(day, months, cents)
                else:
                    days = rng.choice([0, 0, 1, 30])
                    subscription.extend(day, days)
                    due += days * DAY
                    billing_day = due.day if days else billing_day
                assert (
                    subscription.refund(day) == bills[-1][1] * (due - day).days // (due - bills[-1][0]).days
                )
            day += DAY
        assert subscription.bills(day - DAY) == bills


def test_the_middle_of_the_month_works_as_before(solution):
    subscription = solution.Subscription(date(2025, 12, 15), 1, 310)
    subscription.extend(date(2026, 1, 15), 5)
    assert subscription.bills(date(2025, 12, 14)) == []
    assert days_billed(subscription, date(2026, 3, 20)) == ["12-15", "01-15", "02-20", "03-20"]


def test_a_refused_change_still_changes_nothing(solution):
    subscription = solution.Subscription(date(2025, 1, 5), 1, 100)
    subscription.change_plan(date(2025, 2, 6), 1, 200)
    with pytest.raises(ValueError):
        subscription.extend(date(2025, 2, 5), 3)
    with pytest.raises(ValueError):
        subscription.extend(date(2025, 4, 9), -1)
    with pytest.raises(ValueError):
        subscription.refund(date(2025, 2, 5))
    assert subscription.refund(date(2025, 3, 5)) == 200
