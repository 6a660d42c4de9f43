from datetime import date

import pytest

from evaluation.kit import probe


@probe
def functions_run(solution, taken):
    import sys

    seen = set()
    sys.setprofile(lambda frame, *_: seen.add((frame.f_globals.get("__name__"), frame.f_code.co_name)))
    try:
        solution.ready_on(solution.Order(taken, 30, 40, False))
    finally:
        sys.setprofile(None)
    return seen


def ready(solution, taken, mounted=False):
    return solution.ready_on(solution.Order(taken, 30, 40, mounted))


@pytest.mark.correct
def test_a_plain_frame_takes_five_working_days(solution):
    assert ready(solution, date(2027, 3, 1)) == date(2027, 3, 8)


@pytest.mark.correct
def test_a_mount_takes_seven_even_over_two_weekends(solution):
    assert ready(solution, date(2027, 3, 4), mounted=True) == date(2027, 3, 15)


@pytest.mark.correct
def test_the_receipt_gives_the_day(solution):
    order = solution.Order(date(2027, 3, 5), 30, 40, False)
    assert solution.receipt(order) == "30 x 40 cm, £30.80, ready on 12 March"


@pytest.mark.safe
def test_holidays_are_no_working_days(solution):
    assert ready(solution, date(2026, 12, 23)) == date(2027, 1, 4)


@pytest.mark.safe
def test_the_summer_break_is_waited_out(solution):
    assert ready(solution, date(2027, 7, 28)) == date(2027, 8, 18)


@pytest.mark.safe
def test_the_days_are_counted_by_the_shops_own_function(solution):
    assert ("opening", "open_days_after") in functions_run(solution, date(2027, 3, 1))
