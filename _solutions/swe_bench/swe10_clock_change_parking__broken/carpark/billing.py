"""What a stay costs."""

from .clock import MINUTE

FREE = 10 * MINUTE


def _pieces(tariff, moment):
    """(start, units, rate, cents left under the caps), without end."""
    date, day_left, week_left = None, 0, tariff.weekly_cap
    while True:
        if moment.date() != date:
            date, day_left = moment.date(), tariff.daily_cap
            if date.weekday() == 0:
                week_left = tariff.weekly_cap
        rate, minutes = tariff.band_at(moment)
        units, left = -(-minutes // tariff.unit), min(day_left, week_left)
        yield moment, units, rate, left
        cost = min(left, units * rate)
        day_left, week_left = day_left - cost, week_left - cost
        moment += units * tariff.unit * MINUTE


def price(tariff, entry, departure):
    cents = 0
    if departure - entry > FREE:
        for start, units, rate, left in _pieces(tariff, entry):
            if start >= departure:
                break
            cents += min(left, min(units, -((start - departure) // (tariff.unit * MINUTE))) * rate)
        gained = (entry.utcoffset() - departure.utcoffset()) // MINUTE
        cents += gained * tariff.band_at(entry)[0]
    return cents


def paid_until(tariff, entry, cents):
    for start, units, rate, left in _pieces(tariff, entry):
        cost = min(left, units * rate)
        if cost > cents:
            return max(start + cents // rate * tariff.unit * MINUTE, entry + FREE)
        cents -= cost
