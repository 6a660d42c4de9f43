import random

import pytest
from every_schedule import TASKS, Case, end, extreme

from evaluation.kit import probe


@pytest.fixture
def site(solution):
    programme = solution.Programme(30)
    programme.add_calendar("weekdays", "1111100")
    programme.add_calendar("hire", "1001000")
    return programme


def test_a_greatest_lag_drags_the_earlier_task_along(site):
    site.add_task("pour", 2, "weekdays")
    site.add_task("lift", 1, "hire")
    site.link("cure", "pour", "lift", least=2, most=2)
    assert site.earliest() == {"pour": (3, 5), "lift": (7, 8)}
    site.unlink("cure")
    assert site.earliest() == {"pour": (0, 2), "lift": (0, 1)}


def test_an_empty_programme_has_an_empty_schedule(site):
    site.add_group("nothing")
    site.link("l", "nothing", "nothing", least=99)
    assert [site.earliest(), site.latest(), site.tightest(), site.floats(), site.conflict()] == [
        {},
        {},
        {},
        {},
        [],
    ]


def test_a_lag_of_no_working_days_may_run_backwards_over_a_weekend(site):
    site.add_task("work", 6)
    site.add_task("note", 0, "hire")
    site.link("l", "work", "note", calendar="weekdays")
    assert site.earliest()["note"] == (5, 5)


def test_a_link_to_itself_can_keep_a_task_off_the_weekend(site):
    site.add_task("a", 3, "weekdays")
    site.add_task("b", 3, "weekdays", unbroken=True)
    site.link("l", "a", "a", "SF", 0, 3)
    for task in "ab":
        site.window(task, 0, 1)
        site.window(task, 3)
    assert site.earliest() == {"a": (7, 10), "b": (7, 10)}
    assert site.latest(99) == {"a": (23, 26), "b": (23, 26)}


def test_a_group_link_covers_tasks_added_later(site):
    for group in ("walls", "roof"):
        site.add_group(group)
    site.link("l", "walls", "roof", "SF", 4, 6)
    for name, days, group in [("a", 1, "walls"), ("b", 2, "walls"), ("c", 9, "roof"), ("d", 1, "roof")]:
        site.add_task(name, days, group=group)
    assert site.earliest() == {
        "a": (3, 4),
        "b": (3, 5),
        "c": (0, 9),
        "d": (6, 7),
        "walls": (3, 5),
        "roof": (0, 9),
    }


def test_floats_skip_starts_that_no_schedule_has(site):
    site.add_task("long", 12)
    site.add_task("crew", 1)
    site.add_task("crane", 1, "hire")
    site.link("together", "crew", "crane", "SS", 0, 1)
    assert site.floats() == {"long": (0, 0), "crew": (6, 0), "crane": (3, 0)}


def test_floats_of_a_task_that_is_linked_to_itself(site):
    site.add_task("long", 19)
    site.add_task("a", 3, "weekdays")
    site.link("l", "a", "a", "SF", 0, 3)
    assert site.floats() == {"long": (0, 0), "a": (8, 8)}


def test_work_that_cannot_fit_needs_no_link_to_conflict(solution, site):
    site.add_task("a", 6, "weekdays", unbroken=True)
    site.link("l", "a", "a")
    assert site.conflict() == []
    for question in (site.earliest, site.latest, site.tightest, site.floats):
        with pytest.raises(solution.Infeasible):
            question()


def test_refuses_bad_input(solution, site):
    site.add_task("a", 1)
    site.add_group("g")
    site.link("l", "a", "g")
    for name, *arguments in [
        ("add_calendar", "always", "1"),
        ("add_calendar", "c", ""),
        ("add_calendar", "c", "12"),
        ("add_task", "g", 1),
        ("add_task", "b", -1),
        ("add_task", "b", 0, "c"),
        ("add_group", "h", "a"),
        ("add_group", "h", "h"),
        ("window", "g"),
        ("link", "l", "a", "a"),
        ("link", "m", "a", "b"),
        ("link", "m", "a", "a", "fs"),
        ("link", "m", "a", "a", "FS", 1, 0),
        ("link", "m", "a", "a", "FS", 0, 0, "c"),
        ("unlink", "m"),
    ]:
        with pytest.raises(solution.BadInput):
            getattr(site, name)(*arguments)
    with pytest.raises(solution.BadInput):
        solution.Programme(0)
    assert site.earliest() == {"a": (0, 1)}
    assert solution.Programme(1).earliest() == {}


@pytest.fixture(scope="module")
def feasible():
    rng = random.Random(1)
    cases = [Case(rng, rng.randint(3, 4)) for _ in range(90)]
    cases += [Case(rng, 3, loose=True) for _ in range(40)]
    return [(case, schedules) for case in cases if (schedules := case.schedules())]


def test_the_earliest_of_all_schedules(solution, feasible):
    for case, schedules in feasible:
        assert case.programme(solution).earliest() == extreme(schedules, min)


def test_the_latest_of_all_schedules(solution, feasible):
    for case, schedules in feasible:
        programme, soonest = case.programme(solution), min(map(end, schedules))
        assert programme.latest() == extreme([s for s in schedules if end(s) == soonest], max)
        assert programme.latest(12) == extreme(schedules, max)
        with pytest.raises(solution.Infeasible):
            programme.latest(soonest - 1)


def test_the_tightest_of_all_schedules(solution, feasible):
    for case, schedules in feasible:
        lengths = [end(s) - min(s.values())[0] for s in schedules]
        least = min(lengths)
        tight = [s for s, length in zip(schedules, lengths, strict=True) if length == least]
        assert case.programme(solution).tightest() == extreme(tight, min)


def test_floats_count_the_starts_of_all_schedules(solution, feasible):
    for case, schedules in feasible:
        first = extreme(schedules, min)
        prompt = [s for s in schedules if end(s) == end(first)]
        moved = [[task for task in TASKS if s[task] != first[task]] for s in prompt]
        expected = {task: (len({s[task] for s in prompt}) - 1, moved.count([task])) for task in TASKS}
        assert case.programme(solution).floats() == expected


def test_conflicts_keep_the_oldest_links(solution):
    rng = random.Random(2)
    for _ in range(8):
        case = Case(rng, 6)
        needed = set(case.links)
        for name in reversed(case.links):
            needed -= set() if case.schedules(needed - {name}) else {name}
        assert case.programme(solution).conflict() == ([] if case.schedules() else sorted(needed))


@probe
def extremes(solution, tasks, links, names, floats=False):
    programme = solution.Programme(20_000)
    programme.add_calendar("even", "10")
    programme.add_calendar("third", "100")
    for group in ("first", "second"):
        programme.add_group(group)
    for name, days, calendar, group in tasks:
        programme.add_task(name, days, calendar, group=group)
    for number, link in enumerate(links):
        programme.link(str(number), *link)
    if floats:
        return list(map(programme.floats().get, names))
    try:
        return [[schedule[name] for name in names] for schedule in (programme.earliest(), programme.latest())]
    except solution.Infeasible:
        return "infeasible"


def chain_of_pairs():
    """The two of a pair start together, which they can only every sixth day."""
    tasks = [(f"{calendar}{n}", 1, calendar, None) for n in range(1000) for calendar in ("even", "third")]
    links = [(f"even{n}", f"third{n}", "SS", 0, 0) for n in range(1000)]
    links += [(f"third{n - back}", f"even{n}") for back in (1, 2, 5) for n in range(back, 1000)]
    random.Random(1).shuffle(tasks)
    random.Random(2).shuffle(links)
    return tasks, links


def test_schedules_a_long_shuffled_chain(gate):
    spans = [(3000, 3001), (5994, 5995)]
    assert extremes(gate(cpu_seconds=4), *chain_of_pairs(), ["even500", "third999"]) == [spans, spans]


def test_finds_an_impossible_circle_at_the_head_of_a_chain(gate):
    tasks, links = chain_of_pairs()
    assert extremes(gate(cpu_seconds=4), tasks, [*links, ("even0", "third0")], []) == "infeasible"


def test_links_large_groups(gate):
    tasks = [
        (f"{group}{n}", 1 + n % 7, "always", group) for group in ("first", "second") for n in range(1500)
    ]
    links = [("first", "second", "FS", 2), ("first", "second", "SS", 10)]
    answer = extremes(gate(cpu_seconds=4), tasks, links, ["first", "second0"])
    assert answer == [[(0, 7), (10, 11)], [(0, 7), (16, 17)]]


def test_floats_along_a_slack_chain_with_a_circle_at_its_head(gate):
    tasks = [(f"t{n}", 1, "always", None) for n in range(1997)]
    tasks += [("long", 20_000, "always", None), ("a", 1, "even", None), ("b", 1, "third", None)]
    links = [(f"t{n - back}", f"t{n}") for back in (1, 3) for n in range(back, 1997)]
    links += [("a", "b", "SS", 0, 0), ("b", "t0")]
    random.Random(3).shuffle(links)
    slack = 20_000 - 1998
    answer = extremes(gate(cpu_seconds=4), tasks, links, ["a", "t0", "t900", "t1996", "long"], True)
    assert answer == [(slack // 6, 0), (slack, 0), (slack, 0), (slack, slack), (0, 0)]


def test_floats_in_large_groups(gate):
    tasks = [(f"first{n}", 1 + n % 2 * 2998, "always", "first") for n in range(1500)]
    tasks += [
        (f"second{n}", 1 + n % 2 * 8999, "even" if n % 2 == 0 else "always", "second") for n in range(1500)
    ]
    # The longest of the first group ends at 2,999, and the programme 2 + 9,000 days later.
    links, names = [("first", "second", "FS", 2)], ["first0", "first1499", "second0", "second1"]
    answer = extremes(gate(cpu_seconds=4), tasks, links, names, True)
    assert answer == [(2998, 2998), (0, 0), (4499, 4499), (0, 0)]
