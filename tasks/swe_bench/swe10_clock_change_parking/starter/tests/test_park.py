import pytest
from carpark import CarPark, Tariff, Zone


@pytest.fixture
def park():
    park = CarPark(Zone(60), Tariff({"08:00": 5, "20:00": 1}, daily_cap=1500))
    for direction, time in [("in", "18:00"), ("out", "18:30"), ("in", "18:40"), ("out", "20:00")]:
        park.record("KX 41", direction, f"2026-01-12T{time}Z")
    return park


def test_a_short_break_is_paid_for(park):
    assert park.invoices("KX 41") == [("2026-01-12T19:00+01:00", "2026-01-12T21:00+01:00", 360)]


def test_the_cap_buys_the_rest_of_the_day(park):
    assert park.paid_until("2026-01-12T09:00+01:00", 1500) == "2026-01-13T00:00+01:00"


def test_occupancy(park):
    assert [count for _, count in park.occupancy("2026-01-12")[18:22]] == [0, 1, 1, 0]
