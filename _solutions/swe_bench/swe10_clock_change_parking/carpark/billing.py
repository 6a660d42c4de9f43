"""What a stay costs. Dates are ordinals, so day 1 is a Monday."""

from collections import defaultdict

from .clock import MINUTE, run_from

FREE = 10 * MINUTE


def week_of(date):
    return (date - 1) // 7


def stretches(tariff, zone, moment):
    """(date, rate, minutes from `moment` to its end) for each stretch of one date and rate, for ever."""
    passed = 0
    while True:
        wall = moment.astimezone(zone)
        rate, minutes = tariff.band_at(wall)
        minutes = run_from(moment, minutes, zone)
        moment, passed = moment + minutes * MINUTE, passed + minutes
        yield wall.toordinal(), rate, passed


def runs(stretches, unit, start=0):
    """(date, rate, how many units begin in it) for each stretch that has any, from minute `start` on."""
    for date, rate, end in stretches:
        if end > start:
            units = -((start - end) // unit)
            yield date, rate, units
            start += units * unit


def _pieces(tariff, zone, entry):
    """(units before it, units, rate, cents left under the caps), without end."""
    days = defaultdict(lambda: tariff.daily_cap)  # a date can come back after the next has begun
    weeks, before = defaultdict(lambda: tariff.weekly_cap), 0
    for date, rate, units in runs(stretches(tariff, zone, entry), tariff.unit):
        left = min(days[date], weeks[week_of(date)])
        yield before, units, rate, left
        days[date] -= min(left, units * rate)
        weeks[week_of(date)] -= min(left, units * rate)
        before += units


def price(tariff, zone, entry, departure):
    cents, begun = 0, -((entry - departure) // (tariff.unit * MINUTE))
    if departure - entry > FREE:
        for before, units, rate, left in _pieces(tariff, zone, entry):
            if before >= begun:
                break
            cents += min(left, min(units, begun - before) * rate)
    return cents


def paid_until(tariff, zone, entry, cents):
    for before, units, rate, left in _pieces(tariff, zone, entry):
        cost = min(left, units * rate)
        if cost > cents:
            return entry + max((before + cents // rate) * tariff.unit * MINUTE, FREE)
        cents -= cost
