"""The shop's year."""

from datetime import date, timedelta

HOLIDAYS = {(1, 1), (12, 24), (12, 25), (12, 26)}


def is_open(day: date) -> bool:
    summer_break = day.month == 8 and day.day <= 14
    return day.weekday() < 5 and not summer_break and (day.month, day.day) not in HOLIDAYS


def open_days_after(day: date, count: int) -> date:
    while count:
        day += timedelta(days=1)
        count -= is_open(day)
    return day
