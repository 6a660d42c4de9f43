import itertools
import math
import random
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest
from scipy.sparse.csgraph import connected_components

from evaluation.kit import assert_close

COLUMNS = ["first", "last", "sightings", "whales", "west", "span"]
START = pd.Timestamp("2026-01-01", tz="UTC")
HOUR = timedelta(hours=1)


def survey(*rows, unit="us"):
    """Rows of minutes after the start, latitude and longitude, then perhaps the ship and its count."""
    frame = pd.DataFrame(
        [(*row, "a", 1)[:5] for row in rows], columns=["seen", "lat", "lon", "ship", "whales"]
    )
    seen = (START + pd.to_timedelta(frame["seen"].astype("int64"), unit="min")).dt.as_unit(unit)
    return frame.assign(seen=seen).astype({"lat": float, "lon": float, "whales": "int64"})


def grouped(solution, frame, km=10, window=HOUR):
    result = solution.encounters(frame, km, window)
    assert (list(result.columns), list(result.index)) == (COLUMNS, list(range(len(result))))
    assert result["first"].dtype == result["last"].dtype == frame["seen"].dtype
    return result


def sizes(solution, frame, **reach):
    return list(grouped(solution, frame, **reach)["sightings"])


def test_no_sightings_give_an_empty_frame(solution):
    assert sizes(solution, survey()) == []


def test_links_chain_and_need_both_kinds_of_nearness(solution):
    assert sizes(solution, survey((0, 0, 0), (60, 0.08, 0), (120, 0.16, 0), (181, 0.16, 0), (1, 0, 0.2))) == [
        3,
        1,
        1,
    ]


def test_the_date_line_and_the_poles_are_no_borders(solution):
    assert sizes(
        solution, survey((0, 0, 179.99), (0, 0, -179.99), (0, 0, 540), (1, 89.99, 0), (1, 89.99, 180))
    ) == [3, 2]


def test_distance_is_along_the_surface(solution):
    frame = survey((0, 0, 0), (0, 0, 90))
    assert [sizes(solution, frame, km=km) for km in (10_007, 10_008)] == [[1, 1], [2]]


def test_a_reach_beyond_half_the_globe_links_everything(solution):
    assert [sizes(solution, survey((0, 10, 0), (0, -10, 180)), km=km) for km in (20_016, 40_030, 1e9)] == [
        [2]
    ] * 3


def test_times_are_compared_to_the_nanosecond(solution):
    frame = survey((0, 0, 0), (10**7, 0, 0), (10**7 + 60, 0, 0), (10**7 + 120, 0, 0), unit="ns")
    frame["seen"] += pd.to_timedelta([0, 1, 1, 2], unit="ns")
    assert sizes(solution, frame) == [1, 2, 1]


def test_a_window_need_not_fit_the_columns_resolution(solution):
    frame = survey((0, 0, 0), (1, 0, 0), (1, 0, 0), unit="s")
    windows = [timedelta(0), timedelta(seconds=59.9), timedelta(seconds=60)]
    assert [sizes(solution, frame, window=window) for window in windows] == [[1, 2], [1, 2], [3]]


def test_times_and_windows_may_span_centuries(solution):
    frame = survey((0, 0, 0), (0, 0, 0), unit="s")
    frame["seen"] = pd.to_datetime(["1610-01-01", "2026-01-01"], utc=True).as_unit("s")
    assert sizes(solution, frame) == [1, 1]
    assert sizes(solution, survey((0, 0, 0), (9, 0, 0), unit="ns"), window=timedelta.max) == [2]


def test_the_zone_is_kept_and_the_index_ignored(solution):
    frame = survey((90, 50, 0), (30, 0, 0), (30, 50, 0), (0, 9, 9)).set_axis([1, 1, 0, 0])
    frame["seen"] = frame["seen"].dt.tz_convert("Pacific/Chatham")
    result = grouped(solution, frame)
    assert list(result["last"]) == [START + timedelta(minutes=minutes) for minutes in (0, 90, 30)]


def test_a_ships_counts_at_one_instant_add_up_within_an_encounter(solution):
    rows = [(0, 0, 0, "a", 2), (0, 0, 0, "a", 2), (0, 0, 0, "b", 3), (1, 0, 0, "b", 3), (0, 40, 0, "a", 1)]
    assert list(grouped(solution, survey(*rows))["whales"]) == [4, 1]


@pytest.mark.parametrize(
    ("longitudes", "west", "span"),
    [
        ([180], -180, 0),
        ([170, -170, 175], 170, 20),
        ([10, 370, 20], 10, 10),
        ([120, 0, -120, 0], -120, 240),
        ([90, -90], -90, 180),
    ],
    ids=["one", "across the date line", "repeated", "three equal gaps", "two equal gaps"],
)
def test_the_narrowest_range_of_longitudes(solution, longitudes, west, span):
    result = grouped(solution, survey(*((0, 89.99, lon) for lon in longitudes)))
    assert_close(result[["west", "span"]].to_numpy(), [[float(west), float(span)]])


def haversine(a, b):
    (lat_a, lon_a), (lat_b, lon_b) = (map(math.radians, row[1:3]) for row in (a, b))
    square = (
        math.sin((lat_a - lat_b) / 2) ** 2
        + math.cos(lat_a) * math.cos(lat_b) * math.sin((lon_a - lon_b) / 2) ** 2
    )
    return 2 * 6371 * math.asin(math.sqrt(square))


def test_random_surveys_agree_with_all_pairs(solution):
    rng = random.Random(11)
    for _ in range(15):
        rows = [(30 * rng.randrange(9), rng.randrange(70, 91), rng.randrange(150, 211)) for _ in range(40)]
        groups = [{at} for at in range(40)]
        for a, b in itertools.combinations(range(40), 2):
            assert abs(haversine(rows[a], rows[b]) - 432.1) > 0.001
            if abs(rows[a][0] - rows[b][0]) <= 60 and haversine(rows[a], rows[b]) <= 432.1:
                joined = [group for group in groups if group & {a, b}]
                groups = [group for group in groups if group not in joined] + [set().union(*joined)]
        groups.sort(key=lambda group: (min(rows[at][0] for at in group), min(group)))
        expected = [[len(group), float(np.ptp([rows[at][2] for at in group]))] for group in groups]
        assert_close(grouped(solution, survey(*rows), km=432.1)[["sightings", "span"]].to_numpy(), expected)


def test_years_of_reports_from_a_few_buoys(gate):
    frame = survey(*((n // 3 * 30 + n // 3000 * 500, 10 * (n % 3), 0) for n in range(60_000)))
    assert sizes(gate(cpu_seconds=5), frame, window=3 * HOUR) == [1000] * 60


def test_one_hour_all_over_the_globe(gate):
    frame = survey(*((n % 60, n // 600 - 50 + n % 2 * 0.01, n // 2 % 300) for n in range(60_000)))
    assert sizes(gate(cpu_seconds=5), frame) == [2] * 30_000


def test_many_reports_of_the_same_few_positions(gate):
    frame = survey(*((0, n % 2 * 30, n % 50 * 0.01) for n in range(60_000)))
    assert sizes(gate(cpu_seconds=5), frame) == [30_000] * 2


def crowds(offsets, steps, lanes):
    """For each offset in km and seconds, two crowds near the equator that lie so far apart.

    Each is 5 km long, and is seen from east to west in the course of half an hour.
    """
    degrees = 180 / math.pi / 6371
    rows = [
        (
            side * seconds - 1800 * step // steps,
            lane * 0.004 * degrees,
            20 * pair + (side * km + 5 * step / steps) * degrees,
        )
        for pair, (km, seconds) in enumerate(offsets)
        for side, step, lane in itertools.product((0, 1), range(steps), range(lanes))
    ]
    random.Random(1).shuffle(rows)
    return survey(*((0, *row[1:]) for row in rows)).assign(
        seen=START + pd.to_timedelta([row[0] for row in rows], unit="s")
    )


def test_crowds_that_just_touch_or_just_miss(gate):
    frame = crowds([(14.99, 0), (15, 0), (0, 5396)], 500, 20)
    assert sorted(sizes(gate(cpu_seconds=5), frame, km=10.005)) == [10_000] * 2 + [20_000] * 2


def test_crowds_that_are_near_in_place_and_in_time_but_not_at_once(gate):
    # Sightings within reach of each other are at least 720 s further apart than their crowds.
    frame = crowds([(12, 2880), (12, 2881), (12, 3000)], 500, 20)
    assert sorted(sizes(gate(cpu_seconds=5), frame, km=10.005)) == [10_000] * 4 + [20_000]


def test_random_crowds_and_stragglers_agree_with_all_pairs(solution):
    rng = np.random.default_rng(11)
    for _ in range(20):
        # On the equator, in whole minutes and steps of 100 m.
        centres = rng.integers(0, [300, 500], (25, 2)).repeat([120] * 5 + [1] * 20, axis=0)
        spots = centres + rng.integers(0, [25, 30], centres.shape)
        near = (abs(spots[:, None] - spots) <= [60, 100]).all(axis=2)
        labels = connected_components(near)[1]
        frame = survey(*((minute, 0, math.degrees(step / 63_710)) for minute, step in spots))
        assert sorted(sizes(solution, frame, km=10.05)) == sorted(np.bincount(labels))


def test_a_bad_reach_comes_first(solution):
    assert issubclass(solution.SurveyError, ValueError)
    for km, window in ((0, HOUR), (math.nan, HOUR), (math.inf, HOUR), (1, -HOUR)):
        with pytest.raises(solution.BadReach) as caught:
            solution.encounters(pd.DataFrame(), km, window)
        assert isinstance(caught.value, solution.SurveyError)


def test_bad_columns(solution):
    good = survey((0, 99, 0))
    for frame in (good.drop(columns="ship"), good.assign(seen=good["seen"].dt.tz_localize(None))):
        with pytest.raises(solution.BadColumns) as caught:
            solution.encounters(frame, 1, HOUR)
        assert isinstance(caught.value, solution.SurveyError)


def test_every_bad_sighting_is_listed(solution):
    frame = survey(
        (0, -90, 0), (0, 90.5, 0), (0, 0, math.inf), (0, math.nan, 0), (0, 0, 0, None, 1), (0, 0, 0, "a", 0)
    )
    with pytest.raises(solution.BadSighting) as caught:
        solution.encounters(frame.set_axis(list("uvwxyz")), 1, HOUR)
    assert caught.value.rows == [1, 2, 3, 4, 5]
    assert isinstance(caught.value, solution.SurveyError)
