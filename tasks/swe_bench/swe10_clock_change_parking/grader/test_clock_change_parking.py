import json
import random
from collections import Counter
from datetime import UTC, datetime, timedelta, timezone
from itertools import accumulate, count
from pathlib import Path

import pytest

from evaluation.kit import probe

EPOCH, DAY = datetime(2026, 6, 1, tzinfo=UTC), 1440
BANDS = {0: 1, 75: 4, 150: 2, 480: 5, 1410: 3}


def text(minute, offset=0):
    return (
        (EPOCH + timedelta(minutes=minute))
        .astimezone(timezone(timedelta(minutes=offset)))
        .isoformat(timespec="minutes")
    )


@probe
def play(solution, zone, tariff, readings, questions):
    park = solution.CarPark(solution.Zone(*zone), solution.Tariff(*tariff))
    for reading in readings:
        park.record(*reading)
    return [getattr(park, name)(*arguments) for name, *arguments in questions]


class Town:
    """Its clock jumps by `shift` when about to show `at`. Moments are minutes from EPOCH, a Monday."""

    def __init__(self, at, shift, cap=10**6, weekly_cap=None, unit=1):
        self.weekly_cap, self.unit = weekly_cap, unit
        self.before = 60 - shift // 2
        self.change, self.shift, self.cap = at - self.before, shift, cap

    def wall(self, minute):
        return minute + self.before + self.shift * (minute >= self.change)

    def show(self, minute):
        return text(minute, self.wall(minute) - minute)

    def capped(self, spent):
        weeks = {}
        for date, cents in spent:
            weeks[date // 7] = weeks.get(date // 7, 0) + min(cents, self.cap)
        return sum(min(cents, self.weekly_cap or cents) for cents in weeks.values())

    def prices(self, entry):
        """For stays of 1, 2, 3... minutes."""
        spent = Counter()
        for minute in count(entry):
            date, time = divmod(self.wall(minute), DAY)
            if (minute - entry) % self.unit == 0:
                spent[date] += BANDS[max(start for start in BANDS if start <= time)]
                price = self.capped(spent.items())
            yield price * (minute - entry >= 10)

    def invoice(self, entry, end):
        prices = self.prices(entry)
        return self.show(entry), self.show(end), [next(prices) for _ in range(end - entry)][-1]

    def paid_until(self, entry, cents):
        return self.show(entry + next(n for n, price in enumerate(self.prices(entry)) if price > cents))

    def cheapest_entry(self, first, last, minutes):
        walls = [divmod(self.wall(minute), DAY) for minute in range(first, last + minutes + self.unit)]
        rates = [(date, BANDS[max(start for start in BANDS if start <= time)]) for date, time in walls]
        prices, units = [0] * (last - first + 1), -(-minutes // self.unit)
        for phase in range(self.unit if minutes > 10 else 0):
            running = {  # for each date, what its units add up to as time goes on
                wanted: [0, *accumulate(rate * (date == wanted) for date, rate in rates[phase :: self.unit])]
                for wanted in {date for date, _ in walls}
            }
            for place, wait in enumerate(range(phase, len(prices), self.unit)):
                prices[wait] = self.capped(
                    (date, sums[place + units] - sums[place]) for date, sums in running.items()
                )
        return self.show(first + prices.index(min(prices)))

    def occupancy(self, date, stays):
        periods = []
        for minute in range((date - 1) * DAY, (date + 2) * DAY):
            if self.wall(minute) // DAY == date:
                if self.wall(minute) % 60 == 0 or minute == self.change:
                    periods.append([])
                periods[-1].append(minute)
        return [
            (self.show(p[0]), sum(any(a <= minute < b for minute in p) for a, b in stays)) for p in periods
        ]

    def ask(self, solution, readings, *questions):
        zone = (self.before, [(text(self.change), self.before + self.shift)])
        bands = {f"{start // 60:02}:{start % 60:02}": rate for start, rate in BANDS.items()}
        return play(solution, zone, (bands, self.cap, self.weekly_cap, self.unit), readings, questions)

    def check_stays(self, solution, stays, visits=None):
        """Minutes from the change. Each reading is sent twice, last first."""
        readings = [
            ("car", direction, text(self.change + minute, offset))
            for visit in visits or stays
            for direction, minute in zip(("in", "out"), visit, strict=True)
            for offset in (0, -330)
        ]
        expected = [self.invoice(self.change + entry, self.change + end) for entry, end in stays]
        assert self.ask(solution, readings[::-1], ("invoices", "car")) == [expected]

    def check_occupancy(self, solution, stays):
        stays = [(self.change + entry, self.change + end) for entry, end in stays]
        readings = [
            (f"car{n}", way, text(minute))
            for n, stay in enumerate(stays)
            for way, minute in zip(("in", "out"), stay, strict=True)
        ]
        questions = [("occupancy", text(date * DAY)[:10]) for date in (-1, 0, 1)]
        assert self.ask(solution, readings, *questions) == [
            self.occupancy(date, stays) for date in (-1, 0, 1)
        ]


def towns(seed):
    rng = random.Random(seed)
    for _ in range(30):
        at, shift = (
            rng.choice([0, 1, 30, 120, 165, 1425]),
            rng.choice([20, 30, 60, 90, 1440]) * rng.choice([-1, 1]),
        )
        unit = rng.choice([1, 1, 7, 15, 60, 200])
        cap = rng.choice([90, 400, 3000]) // unit + 3
        weekly_cap = rng.choice([None, cap * 3 // 2, cap * 2 // 3])
        yield rng, Town(at + DAY * rng.choice([0, 0, 1]), shift, cap, weekly_cap, unit)


def test_the_reported_night(solution):
    readings = [("car", "in", "2026-10-24T23:00Z"), ("car", "out", "2026-10-25T03:00Z")]
    seen = play(
        solution, (120, [("2026-10-25T01:00Z", 60)]), ({"00:00": 2}, 2000), readings, [("invoices", "car")]
    )
    assert seen == [[("2026-10-25T01:00+02:00", "2026-10-25T04:00+01:00", 480)]]


def test_ordinary_days_and_refusals_are_as_before(solution):
    Town(0, 0, 700).check_stays(
        solution, [(0, 10), (26, 37), (60, 3000)], [(0, 10), (26, 37), (60, 70), (85, 99), (99, 3000)]
    )
    park = solution.CarPark(solution.Zone(0), solution.Tariff({"08:00": 5, "20:00": 1}, 900))
    assert park.paid_until("2026-01-01T07:00Z", 70) == "2026-01-01T08:02+00:00"
    for reading in [("car", "up", "2026-01-01T07:00Z"), ("car", "in", "2026-01-01T07:00")]:
        with pytest.raises(ValueError):
            park.record(*reading)


def test_an_exit_may_read_earlier_than_its_entry(solution):
    Town(180, -60).check_stays(solution, [(-10, 10)])


def test_readings_an_hour_apart_are_no_duplicates(solution):
    Town(180, -60).check_stays(solution, [(-50, -30), (10, 30)])


def test_free_minutes_and_breaks_are_elapsed_time(solution):
    Town(120, 60).check_stays(solution, [(-5, 5)])
    Town(120, 60).check_stays(solution, [(-40, 30)], [(-40, -5), (10, 30)])


def test_bands_come_twice_or_not_at_all(solution):
    Town(180, -120).check_stays(solution, [(-200, 200)])
    Town(60, 120).check_stays(solution, [(-200, 200)])


def test_a_date_that_comes_back_keeps_its_cap(solution):
    Town(30, -60, cap=100).check_stays(solution, [(-200, 200)])


def test_a_skipped_date_costs_nothing_and_has_no_periods(solution):
    town = Town(0, DAY, cap=100)
    town.check_stays(solution, [(-200, 200)])
    town.check_occupancy(solution, [(-200, 200)])


def test_a_week_that_comes_back_keeps_its_cap(solution):
    Town(30, -60, cap=100, weekly_cap=150).check_stays(solution, [(-2000, 2000)])


def test_a_week_begins_even_if_its_monday_is_skipped(solution):
    Town(0, DAY, cap=100, weekly_cap=150).check_stays(solution, [(-2000, 2000)])


def test_units_run_on_through_a_change_of_the_clock(solution):
    Town(120, 20, unit=45).check_stays(solution, [(-100, 531)])


def test_a_stay_of_one_whole_period_is_in_no_other(solution):
    Town(180, -60).check_occupancy(solution, [(0, 60)])


def test_random_stays(solution):
    for rng, town in towns(1):
        town.check_stays(solution, [(rng.randint(-300, 20), rng.randint(21, 1700))])


def test_random_prepayments(solution):
    for rng, town in towns(2):
        cases = [
            (town.change + rng.randint(-90, 30), cents) for cents in (0, rng.randrange(town.cap), town.cap)
        ]
        seen = town.ask(solution, [], *(("paid_until", text(entry), cents) for entry, cents in cases))
        assert seen == [town.paid_until(*case) for case in cases]


def test_random_occupancy(solution):
    for rng, town in towns(3):
        town.check_occupancy(
            solution, [(entry, entry + rng.randint(1, 70)) for entry in rng.sample(range(-90, 90), 4)]
        )


def test_random_cheapest_entries(solution):
    for rng, town in towns(4):
        cases = [
            (town.change - rng.randrange(reach), town.change + rng.randrange(100), minutes)
            for reach, minutes in [
                (200, rng.choice([10, 11, 45])),
                (300, rng.randint(60, 400)),
                (3500, rng.randint(90, 3000)),
            ]
        ]
        seen = town.ask(
            solution,
            [],
            *(("cheapest_entry", text(first), text(last), minutes) for first, last, minutes in cases),
        )
        assert seen == [town.cheapest_entry(*case) for case in cases]


def thirty_years(gate, readings, question):
    changes = [
        (f"{year}-{day}T01:00Z", offset)
        for year in range(2000, 2031)
        for day, offset in [("03-28", 120), ("10-28", 60)]
    ]
    tariff = ({"00:00": 1, "02:00": 3, "03:00": 1}, 1600)
    return play(gate(cpu_seconds=4), (60, changes), tariff, readings, [question])[0]


# A day costs 1,560; one day of each year lacks the dear hour, and one has it twice and is capped.
THIRTY_YEARS = (datetime(2030, 1, 1) - datetime(2000, 1, 1)).days * 1560 + 30 * (40 - 180)


def test_an_abandoned_car_is_billed_in_time(gate):
    start, end = "2000-01-01T00:00+01:00", "2030-01-01T00:00+01:00"
    readings = [("car", "in", start), ("car", "out", end)]
    assert thirty_years(gate, readings, ("invoices", "car")) == [(start, end, THIRTY_YEARS)]


def test_a_large_prepayment_is_worked_out_in_time(gate):
    assert (
        thirty_years(gate, [], ("paid_until", "2000-01-01T00:00+01:00", THIRTY_YEARS + 7))
        == "2030-01-01T00:07+01:00"
    )


def test_the_cheapest_entry_in_thirty_years_is_found_in_time(gate):
    # Each date costs the cap. 30 June 2027 comes twice, so 60 days that end with it touch only 59 dates.
    changes = [
        (f"{year}-{day}T01:00Z", offset)
        for year in range(2000, 2031)
        for day, offset in [("03-28", 120), ("10-28", 60)]
    ]
    zone = (60, sorted([*changes, ("2027-06-30T22:00Z", 120 - DAY)]))
    question = ("cheapest_entry", "2000-01-01T00:00Z", "2030-01-01T00:00Z", 60 * DAY)
    tariff = ({"00:00": 1, "07:13": 3, "19:47": 2}, 100)
    assert play(gate(cpu_seconds=4), zone, tariff, [], [question]) == ["2027-05-03T00:00+02:00"]


def test_the_cheapest_entry_with_long_units_is_found_in_time(gate):
    case = json.loads((Path(__file__).parents[1] / "expected" / "long_window.json").read_text())
    [entry] = play(gate(cpu_seconds=4), case["zone"], case["tariff"], [], [case["question"]])
    assert datetime.fromisoformat(entry) == datetime.fromisoformat(case["entry"])
