import random
from datetime import date

import pandas as pd
import pytest
import slot_by_slot

from evaluation.kit import probe

COLUMNS = ["month", "bought", "banked", "offset", "expired", "peak", "energy", "demand", "standing", "total"]
NIGHTS = {"days": [0, 1, 2, 3, 4], "from": "22:00", "to": "06:00", "price": 120}
TARIFF = {"price": 300, "bands": [NIGHTS], "allowance": 50_000, "surcharge": 40, "demand": 9000, "daily": 250}


def at(text):
    return int(pd.Timestamp(text, tz="UTC").timestamp())


def frame(readings, meter="m", zone="UTC", unit="us"):
    seconds, whs, engineers = zip(*readings, strict=True)
    times = pd.to_datetime(list(seconds), unit="s", utc=True).tz_convert(zone).as_unit(unit)
    table = pd.DataFrame(
        {
            "meter": meter,
            "at": times,
            "wh": pd.array(whs, dtype="Int64"),
            "engineer": list(map(bool, engineers)),
        }
    )
    return table.set_axis([7] * len(table))


def biller_with(solution, used, fed=(), zone="UTC", watts=10**12):
    biller = solution.Biller(zone)
    for meter, readings in [("m", used), ("x", fed)]:
        biller.add_meter(meter, "home", watts, export=meter == "x")
        if readings:
            biller.load(frame(readings, meter))
    return biller


def rows(table):
    assert isinstance(table, pd.DataFrame)
    return [
        [int(v.timestamp()) if isinstance(v, pd.Timestamp) else v for v in row]
        for row in table.itertuples(index=False)
    ]


NIGHT = [(at("2026-03-06 21:00"), 0, False), (at("2026-03-07 07:00"), 90_000, False)]


def test_bills_the_worked_example(solution):
    bills = biller_with(solution, NIGHT).bills("home", TARIFF, "2026-03", "2026-03")
    assert rows(bills) == [["2026-03", 90_000, 0, 0, 0, 9000, 1564, 8100, 775, 10_439]]
    assert (list(bills), list(bills.index), list(bills.dtypes[1:])) == (COLUMNS, [0], ["int64"] * 9)


def test_an_offset_cancels_the_dearest_energy_with_its_surcharge(solution):
    fed = [(at("2026-03-20"), 5, False), (at("2026-03-21"), 10_005, False)]
    bills = biller_with(solution, NIGHT, fed).bills("home", TARIFF, "2026-03", "2026-03")
    assert rows(bills)[0][1:7] == [90_000, 10_000, 10_000, 0, 9000, 1228]


def test_the_ratchet_remembers_three_months_of_real_peaks(solution):
    bills = biller_with(solution, NIGHT).bills("home", TARIFF, "2026-03", "2026-07")
    assert [row[7] for row in rows(bills)] == [8100, 6480, 6480, 6480, 0]


def test_credit_is_spent_oldest_first_and_expires(solution):
    fed = [
        (at(f"2026-{day}"), wh, False) for day, wh in [("01-01", 0), ("02-01", 100_000), ("03-01", 100_007)]
    ]
    bills = biller_with(solution, NIGHT, fed).bills("home", TARIFF, "2026-01", "2026-05")
    assert [row[3:5] for row in rows(bills)] == [[0, 0], [0, 0], [90_000, 10_000], [0, 7], [0, 0]]


def test_meters_without_readings_give_typed_frames(solution):
    biller = biller_with(solution, [], NIGHT[1:], zone="Asia/Kathmandu")
    accepted, usage = biller.accepted("m"), biller.usage("home", date(2026, 3, 7), date(2026, 3, 7))
    assert (len(accepted), str(accepted["at"].dt.tz), accepted["wh"].dtype) == (0, "UTC", "int64")
    assert rows(usage) == [[at("2026-03-06 18:15") + 900 * n, 0, 0] for n in range(96)]
    assert (list(usage), list(usage.dtypes[1:])) == (["start", "used", "fed"], ["int64"] * 2)
    assert (str(usage["start"].dt.tz), list(usage.index)) == ("Asia/Kathmandu", list(range(96)))


def test_later_rows_replace_and_withdraw_in_any_zone_and_resolution(solution):
    biller = biller_with(
        solution, [(0, 1, False), (60, 9, True), (120, 5, False), (180, 6, False)], watts=9000
    )
    assert rows(biller.accepted("m")) == [[0, 1], [60, 9]]
    biller.load(frame([(60, 9, False), (0, None, False), (0, 2, False)], zone="Asia/Tokyo", unit="ns"))
    assert rows(biller.accepted("m")) == [[0, 2], [120, 5], [180, 6]]
    biller.load(frame([(120, 4, False), (120, None, False), (180, None, True), (7, None, False)], unit="s"))
    assert rows(biller.accepted("m")) == [[0, 2], [60, 9]]


def test_a_bad_frame_loads_nothing(solution):
    biller, good = biller_with(solution, []), frame(NIGHT)
    for bad in [
        good.drop(columns="engineer"),
        good.assign(meter=["m", "nobody"]),
        good.assign(wh=[1, -1]),
        good.assign(at=pd.to_datetime(["2026-01-01", "2026-01-02"])),
        good.assign(at=pd.to_datetime(["2026-01-01", None], utc=True)),
    ]:
        with pytest.raises(solution.BillingError):
            biller.load(bad)
    assert rows(biller.accepted("m")) == []


def test_refuses_unknown_names_and_backward_periods(solution):
    biller = biller_with(solution, NIGHT)
    for name, *arguments in [
        ("add_meter", "m", "shop", 5),
        ("add_meter", "n", "shop", 0),
        ("add_meter", "n", "shop", 5, False, 0),
        ("accepted", "n"),
        ("usage", "shop", date(2026, 3, 1), date(2026, 3, 1)),
        ("usage", "home", date(2026, 3, 2), date(2026, 3, 1)),
        ("bills", "home", TARIFF, "2026-04", "2026-03"),
    ]:
        with pytest.raises(solution.BillingError):
            getattr(biller, name)(*arguments)


def muddled_meters(solution, seed, wrapping):
    rng, biller = random.Random(seed), solution.Biller("UTC")
    for meter in map(str, range(25)):
        wraps_at = rng.randint(3, 7) if wrapping else None
        readings = [
            (1800 * t, max(0, t // 2 + rng.randint(-2, 2)) % (wraps_at or 99), rng.random() < 0.2)
            for t in rng.sample(range(14), 8)
        ]
        biller.add_meter(meter, "home", watts := rng.randint(1, 3), wraps_at=wraps_at)
        biller.load(frame(readings, meter))
        yield biller, meter, sorted(readings), slot_by_slot.best_selections(readings, watts, wraps_at)


@pytest.mark.parametrize("wrapping", [False, True])
def test_accepts_the_best_of_all_selections(solution, wrapping):
    for biller, meter, _, best in muddled_meters(solution, 1, wrapping):
        assert rows(biller.accepted(meter)) == [[t, wh] for t, wh, _ in best[0]]


@pytest.mark.parametrize("wrapping", [False, True])
def test_an_audit_compares_all_the_best_selections(solution, wrapping):
    for biller, meter, readings, best in muddled_meters(solution, 2, wrapping):
        verdicts = {0: "wrong", len(best): "certain"}
        expected = [[*r[:2], verdicts.get(sum(r in some for some in best), "doubtful")] for r in readings]
        assert rows(biller.audit(meter)) == expected


def test_usage_carries_on_through_a_wrap(solution):
    biller, day = solution.Biller("UTC"), date(1970, 1, 1)
    biller.add_meter("m", "home", 10**6, wraps_at=1000)
    counts = [(500, 990, False), (9000, 1003, False), (30_000, 2002, False), (70_001, 2002, False)]
    biller.load(frame([(second, wh % 1000, False) for second, wh, _ in counts]))
    expected = [[second, wh, 0] for second, _, wh, _ in slot_by_slot.slots("UTC", day, day, counts, counts)]
    assert rows(biller.usage("home", day, day)) == expected
    with pytest.raises(solution.BillingError):
        biller.load(frame([(5, 1000, False)]))


def test_a_meter_changes_hands_at_local_midnight(solution):
    biller = biller_with(solution, NIGHT, zone="America/Sao_Paulo")
    for account, day in [("home", 9), ("ghost", 7), ("shop", 7)]:
        biller.hand_over("m", account, date(2026, 3, day))
    bills = [biller.bills(account, TARIFF, "2026-03", "2026-03") for account in ("home", "shop", "ghost")]
    assert [rows(bill)[0][1] for bill in bills] == [54_000, 36_000, 0]


def test_huge_registers_are_interpolated_exactly(solution):
    used = [(at("2025-01-01 00:00:07"), 3, False), (at("2027-01-01"), 10**15 - 1, False)]
    day = date(2026, 12, 30)
    expected = [[second, a, b] for second, _, a, b in slot_by_slot.slots("UTC", day, day, used, NIGHT)]
    assert rows(biller_with(solution, used).usage("home", day, day)) == expected


@pytest.mark.parametrize(
    "zone, day",
    [
        ("America/Havana", "2026-03-08"),
        ("America/Havana", "2026-11-01"),
        ("Australia/Lord_Howe", "2026-04-05"),
    ],
)
def test_days_on_which_the_clocks_change(solution, zone, day):
    used, day = (
        [(at("2026-01-01"), 0, False), (at("2027-01-01"), 987_654_321, False)],
        date.fromisoformat(day),
    )
    biller = biller_with(solution, used, zone=zone)
    biller.add_meter("twin", "home", 10**6)
    biller.load(frame(used, "twin"))
    expected = [[second, 2 * wh, 0] for second, _, wh, _ in slot_by_slot.slots(zone, day, day, used, used)]
    assert rows(biller.usage("home", day, day)) == expected


def wandering(rng, most):
    seconds = sorted(rng.sample(range(at("2026-08-25"), at("2026-12-25")), 40))
    registers = sorted(rng.sample(range(most), 40))
    return [(second, wh, False) for second, wh in zip(seconds, registers, strict=True)]


@pytest.mark.parametrize("zone", ["America/Havana", "Australia/Adelaide"])
def test_a_season_agrees_with_a_count_of_slots(solution, zone):
    rng = random.Random(zone)
    used, fed = wandering(rng, 3_000_000), wandering(rng, 1_700_000)
    bands = [
        {"days": [6, 2], "from": "23:10", "to": "02:30", "price": 35},
        {"days": [5], "from": "00:30", "to": "00:30", "price": 333},
        NIGHTS | {"days": [0, 2, 6]},
    ]
    tariff = TARIFF | {"bands": bands, "allowance": 200_001, "surcharge": 190, "daily": 255}
    expected = slot_by_slot.bills(
        tariff, slot_by_slot.slots(zone, date(2026, 9, 1), date(2026, 12, 31), used, fed)
    )
    assert (
        rows(biller_with(solution, used, fed, zone).bills("home", tariff, "2026-09", "2026-12")) == expected
    )


@probe
def sifted(solution, readings, wraps_at=None):
    biller = solution.Biller("UTC")
    biller.add_meter("m", "home", 1000, wraps_at=wraps_at)
    biller.load(readings)
    accepted = biller.accepted("m")
    return len(accepted), int(accepted["wh"].sum()), int((biller.audit("m")["verdict"] == "certain").sum())


def test_sifts_a_long_series_with_long_runs_of_errors(gate):
    # A third of the series has an extra leading digit, in runs that agree among themselves.
    readings = [(3600 * n, 500 * n + 10**9 * (n % 3000 < 1000), False) for n in range(24_000)]
    right = [wh for _, wh, _ in readings if wh < 10**9]
    assert sifted(gate(cpu_seconds=5), frame(readings)) == (len(right), sum(right), len(right))


@pytest.mark.parametrize("wraps_at", [7001, 3_000_017])
def test_sifts_a_register_that_wraps(gate, wraps_at):
    # Engineers find the meter at full power, which leaves no room between them for any other value.
    readings = [(3600 * n, (1000 * n + n % 2 * n % 7000) % wraps_at, n % 2 == 0) for n in range(23_999)]
    right = [wh for n, (_, wh, _) in enumerate(readings) if wh == 1000 * n % wraps_at]
    assert sifted(gate(cpu_seconds=5), frame(readings), wraps_at) == (len(right), sum(right), len(right))


@probe
def bought_in_a_year(solution, readings, tariff):
    biller = solution.Biller("UTC")
    for n in range(12):
        biller.add_meter(f"m{n}", f"a{n}", 10**6)
        biller.load(readings.assign(meter=f"m{n}", wh=readings["wh"] * n))
    return [int(biller.bills(f"a{n}", tariff, "2026-01", "2026-12")["bought"].sum()) for n in range(12)]


def test_bills_a_year_for_a_dozen_accounts(gate):
    readings = frame([(at("2026-01-01") + week * 604_800, week * 1000, False) for week in range(53)])
    assert bought_in_a_year(gate(cpu_seconds=5), readings, TARIFF) == [52_000 * n for n in range(12)]
