import random

import pandas as pd
import pytest
from minute_by_minute import Minutes

from evaluation.kit import probe

START, MINUTE = pd.Timestamp("2026-03-01"), pd.Timedelta(minutes=1)
DISEASE = {"latent": 0, "infectious": 600, "linger": 60, "window": 120, "dose": 50}
VISIT = [("ann", "r", 540, 555, 0), ("bob", "r", 545, None, 0)]


def frame(records, names, times, kind="str", unit="us"):
    table = pd.DataFrame(records, columns=names + times).astype(dict.fromkeys(names, kind))
    for name in times:
        table[name] = (START + pd.to_timedelta(table[name].astype(float), unit="min")).dt.as_unit(unit)
    return table.set_axis([-(n // 2) for n in range(len(table))])


def records(stays, cleanings=(), now=1000, **style):
    return (
        frame(stays, ["patient", "room"], ["start", "end", "entered"], **style),
        frame(list(cleanings), ["room"], ["at"], **style),
        START + now * MINUTE,
    )


def rows(table):
    assert isinstance(table, pd.DataFrame)
    assert list(table.index) == list(range(len(table)))
    return [
        [(v - START) // MINUTE if isinstance(v, pd.Timestamp) else v for v in row]
        for row in table.itertuples(index=False)
    ]


def trace(hospital, cases, **disease):
    return rows(
        hospital.trace({name: START + at * MINUTE for name, at in cases.items()}, **DISEASE | disease)
    )


def test_a_correction_splits_a_stay_and_neighbours_join(solution):
    stays = [
        ("a", "x", 20, 30, 5),
        ("a", "r", 0, None, 1),
        ("a", None, 25, 40, 5),
        ("a", "r", 50, 60, 9),
        ("a", "x", 70, 70, 9),
        ("a", "x", 2000, None, 9),
    ]
    assert rows(solution.Hospital(*records(stays)).timeline()) == [
        ["a", "r", 0, 20],
        ["a", "x", 20, 25],
        ["a", "r", 40, 1000],
    ]


def test_a_bed_handed_over_at_one_instant_is_no_contact(solution):
    hospital = solution.Hospital(*records([("a", "r", 0, 90, 0), ("b", "r", 90, 2880, 0)], now=5000))
    assert rows(hospital.census()) == [["r", 0, 1, 1440], ["r", 1440, 1, 1440]]
    assert rows(hospital.contacts()) == []


def test_patients_who_move_together_stay_in_contact(solution):
    stays = [
        (p, room, start, start + 10, 0) for p in "ba" for room, start in [("r", 0), ("s", 10), ("s", 21)]
    ]
    assert rows(solution.Hospital(*records(stays)).contacts()) == [["a", "b", 30, 20]]


def test_empty_reports_keep_their_columns_and_types(solution):
    hospital = solution.Hospital(*records([("a", None, 0, None, 0)]))
    reports = [hospital.timeline(), hospital.census(), hospital.contacts(), hospital.trace({}, **DISEASE)]
    assert [rows(report) for report in reports] == [[]] * 4
    assert [
        " ".join(f"{name}:{kind.kind}" for name, kind in report.dtypes.items()) for report in reports
    ] == [
        "patient:O room:O start:M end:M",
        "room:O day:M peak:i minutes:i",
        "first:O second:O minutes:i longest:i",
        "patient:O infected:M source:O generation:i",
    ]


def test_refuses_bad_records(solution):
    stays, cleanings, now = records(VISIT, [("r", 5)])
    bad = [
        stays.drop(columns="entered"),
        stays.assign(patient=["a", None]),
        stays.assign(start=pd.NaT),
        stays.assign(end=START),
    ]
    for pair in [*((table, cleanings) for table in bad), (stays, cleanings.assign(room=None))]:
        with pytest.raises(solution.RecordError):
            solution.Hospital(*pair, now)


def test_refuses_strangers_and_impossible_diseases(solution):
    hospital = solution.Hospital(*records(VISIT))
    for name, least in {
        "immune": 0,
        "latent": 0,
        "linger": 0,
        "infectious": 1,
        "window": 1,
        "dose": 1,
    }.items():
        assert trace(hospital, {}, **{name: least}) == []
        with pytest.raises(solution.RecordError):
            trace(hospital, {}, **{name: least - 1})
    with pytest.raises(solution.RecordError):
        trace(hospital, {"eve": 0})


@probe
def frames_after_use(solution, stays, cleanings, now):
    return stays, cleanings, solution.Hospital(stays, cleanings, now).timeline()


def test_leaves_its_frames_alone(solution):
    stays, cleanings, now = records(VISIT, [("r", 5)])
    after = frames_after_use(solution, stays, cleanings, now)
    assert stays.equals(after[0])
    assert cleanings.equals(after[1])
    assert len(rows(after[2])) == 2


def test_a_cleaning_counts_only_after_the_case_has_left(solution):
    outcomes = [
        trace(solution.Hospital(*records(VISIT, [("r", at)])), {"ann": 480})[1:]
        for at in (554, 555, 574, 575)
    ]
    assert outcomes == [[["bob", 575, "ann", 1]], [], [], [["bob", 575, "ann", 1]]]


def test_a_known_case_may_have_been_infected_earlier(solution):
    hospital = solution.Hospital(*records(VISIT, now=575))
    outcomes = [trace(hospital, {"ann": 480, "bob": at})[1:] for at in (575, 576)]
    assert outcomes == [[["bob", 575, "bob", 0]], [["bob", 575, "ann", 1]]]
    assert trace(hospital, {"ann": 576}) == []


def test_a_dose_can_be_reached_after_a_weaker_spell_leaves_the_window(solution):
    stays = [("a", "r", 0, None, 0), ("b", "r", 0, 5, 0), ("b", "r", 40, None, 0), ("c", "r", 52, None, 0)]
    assert trace(solution.Hospital(*records(stays)), {"a": 0, "c": 0}, window=44, dose=60)[2] == [
        "b",
        56,
        "a",
        1,
    ]


def test_patients_can_catch_it_again_from_their_own_room(solution):
    hospital = solution.Hospital(*records([("a", "r", 0, None, 0), ("b", "r", 0, None, 0)], now=40))
    assert trace(hospital, {"a": 0, "b": 0}, infectious=10, immune=3, dose=5) == [
        [patient, 18 * generation, "a" if generation else patient, generation]
        for generation in range(3)
        for patient in "ab"
    ]


def random_stays(rng, patients, step):
    stays = []
    for patient in patients * 5:
        start = rng.randrange(20) * step
        end = rng.choice([None, *(start + n * step for n in range(8))])
        stays.append((patient, rng.choice(["r", "r", "s", "s", "t", None]), start, end, rng.randrange(3)))
    return stays


@pytest.mark.parametrize("kind, unit", [("object", "ns"), ("category", "s")])
def test_reports_agree_with_a_count_of_minutes(solution, kind, unit):
    rng = random.Random(kind)
    for _ in range(4):
        stays = random_stays(rng, "edcba", 180)
        table, cleanings, now = records(stays, now=3300, kind=kind, unit=unit)
        if kind == "category":
            table["patient"] = table["patient"].cat.set_categories(list("zedcba"))
        hospital, model = solution.Hospital(table.assign(note=1), cleanings, now), Minutes(stays, [], 3300)
        assert rows(hospital.timeline()) == model.timeline()
        assert rows(hospital.census()) == model.census()
        assert rows(hospital.contacts()) == model.contacts()


@pytest.mark.parametrize("latent, immune", [(0, None), (7, None), (0, 0), (2, 5)])
def test_outbreaks_agree_with_a_count_of_minutes(solution, latent, immune):
    rng = random.Random(latent)
    for _ in range(10):
        case = (
            random_stays(rng, "abcdefg", 4),
            [(rng.choice("rs"), 2 * rng.randrange(40)) for _ in range(5)],
            90,
        )
        hospital, model = solution.Hospital(*records(*case)), Minutes(*case)
        for _ in range(4):
            cases = {patient: 4 * rng.randrange(14) for patient in rng.sample("abcdefg", 3)}
            disease = {
                "latent": latent,
                "immune": immune,
                "infectious": rng.choice([4, 12, 30]),
                "linger": rng.choice([0, 8, 40]),
            }
            disease |= {"window": rng.choice([3, 10, 25]), "dose": rng.randint(4, 30)}
            assert trace(hospital, cases, **disease) == model.trace(cases, **disease)


@probe
def long_outbreak(solution, tables, cases, disease):
    hospital = solution.Hospital(*tables)
    return (
        len(hospital.timeline()),
        len(hospital.contacts()),
        hospital.trace(cases, **disease).tail(1).reset_index(drop=True),
    )


def test_follows_two_thousand_generations(gate):
    # Each patient spends a period with the one before, a period alone, and a period with the next.
    stays = [
        (f"p{n}", room, 7800 * n + start, 7800 * n + start + 3900, 0)
        for n in range(2000)
        for room, start in [(f"r{n % 7}", 0), (f"own{n}", 3900), (f"r{(n + 1) % 7}", 7800)]
    ]
    disease = DISEASE | {"infectious": 20_000, "window": 5000, "dose": 9000}
    spans, pairs, last = long_outbreak(
        gate(cpu_seconds=5), records(stays, now=15_700_000), {"p0": START}, disease
    )
    assert (spans, pairs, rows(last)) == (6000, 1999, [["p1999", 7800 * 1999 + 3000, "p1998", 1999]])


@probe
def minutes_by_room(solution, tables):
    spans = solution.Hospital(*tables).timeline()
    return len(spans), int((spans["end"] - spans["start"])[spans["room"] == "r0"].sum().total_seconds()) // 60


def test_untangles_thousands_of_nested_corrections(gate):
    stays = [("a", f"r{n % 2}", n, 50_000 - n, n) for n in range(25_000)]
    random.Random(1).shuffle(stays)
    assert minutes_by_room(gate(cpu_seconds=5), records(stays, now=60_000)) == (49_999, 25_000)


@probe
def infections(solution, tables, cases, disease):
    return solution.Hospital(*tables).trace(cases, **disease)


def test_adds_up_thousands_of_visits_in_one_window(gate):
    # Visits of 1 minute in every 10 give at most 18,000 units a window, so it takes the long last one.
    stays = [("a", "r", 10 * n, 10 * n + 1, 0) for n in range(11_997)]
    stays += [("a", "r", 119_970, None, 0), ("b", "r", 0, None, 0), ("c", "r", 0, None, 0)]
    disease = DISEASE | {"infectious": 10**6, "linger": 0, "window": 60_000, "dose": 18_000 + 27 * 50}
    found = infections(gate(cpu_seconds=5), records(stays, now=200_000), {"a": START}, disease)
    assert rows(found) == [["a", 0, "a", 0], ["b", 120_470, "a", 1], ["c", 120_470, "a", 1]]
