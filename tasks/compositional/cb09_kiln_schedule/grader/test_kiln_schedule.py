import itertools
import math
import random

import pandas as pd
import pytest

from evaluation.kit import assert_close, probe

FREE = math.nan
DAYTIME = (8, 16)


def plan_of(jobs, links):
    """`jobs` maps a name to its hours. Those whose name has no capital letter are unattended."""
    frame = pd.DataFrame(
        {"hours": list(jobs.values()), "attended": [name != name.lower() for name in jobs]}, list(jobs)
    )
    links = pd.DataFrame(links, columns=["before", "after", "least", "most"])
    return frame.astype({"hours": "int64", "attended": bool}), links.astype({"least": float, "most": float})


def starts(solution, jobs, *links, shift=DAYTIME, **options):
    result = solution.schedule(*plan_of(jobs, links), shift, **options)
    assert list(result.dtypes.astype(str).items()) == [
        ("earliest", "int64"),
        ("latest", "int64"),
        ("critical", "bool"),
    ]
    assert list(result.index) == list(jobs)
    assert list(result["critical"]) == list(result["earliest"] == result["latest"])
    return list(zip(result["earliest"], result["latest"], strict=True))


def assert_refused(solution, kind, jobs, *links):
    with pytest.raises(getattr(solution, kind)) as caught:
        starts(solution, jobs, *links)
    assert isinstance(caught.value, solution.PlanError)


def test_no_jobs_give_an_empty_frame(solution):
    assert starts(solution, {}) == []


def test_a_job_off_the_longest_path_may_slip(solution):
    jobs = {"fire": 10, "dry": 5, "mix": 2}
    assert starts(solution, jobs, ("dry", "fire", 1, FREE), ("mix", "fire", 0, FREE)) == [
        (6, 6),
        (0, 0),
        (0, 4),
    ]


def test_a_most_pulls_the_earlier_job_later(solution):
    jobs = {"dry": 20, "mix": 2, "dip": 1}
    assert starts(solution, jobs, ("dry", "dip", 0, FREE), ("mix", "dip", FREE, 3)) == [
        (0, 0),
        (15, 19),
        (20, 20),
    ]


def test_the_strictest_of_several_links_holds(solution):
    links = [("a", "b", 5, FREE), ("a", "b", 2, 9), ("b", "a", FREE, -4), ("a", "a", -1, -1)]
    assert starts(solution, {"a": 1, "b": 1}, *links) == [(0, 0), (6, 6)]


def test_an_attended_job_waits_for_a_shift_that_holds_it(solution):
    assert starts(solution, {"dry": 14, "Load": 3}, ("dry", "Load", 0, FREE)) == [(0, 18), (32, 32)]


def test_the_latest_start_keeps_to_the_shift_too(solution):
    assert starts(solution, {"cool": 34, "Sweep": 3, "Look": 0}) == [(0, 0), (8, 13), (8, 34)]


def test_a_job_of_no_hours_may_be_at_the_very_end_of_a_shift(solution):
    jobs, link = {"wait": 24, "Look": 0}, ("wait", "Look", 0, FREE)
    assert starts(solution, jobs, link, shift=(20, 24)) == [(0, 0), (24, 24)]


def test_a_shift_of_a_whole_day_still_ends_at_midnight(solution):
    assert starts(solution, {"dry": 23, "Load": 2}, ("dry", "Load", 0, FREE), shift=(0, 24)) == [
        (0, 1),
        (24, 24),
    ]


def test_jobs_may_push_each_other_back_and_forth(solution):
    links = [("Load", "fire", 0, 0), ("fire", "Unload", 0, 0), ("dry", "Load", 0, FREE)]
    assert starts(solution, {"Unload": 2, "fire": 18, "Load": 1, "dry": 17}, *links) == [
        (56, 56),
        (38, 38),
        (37, 37),
        (0, 20),
    ]


def test_there_is_no_shift_before_the_first_day(solution):
    assert starts(solution, {"Look": 0}, shift=(20, 24)) == [(20, 20)]


def test_only_attended_jobs_wait_for_an_open_day(solution):
    assert starts(solution, {"Load": 2, "dry": 30}, closed=[1, 3, 0]) == [(56, 56), (0, 28)]


def test_the_latest_start_falls_back_before_closed_days(solution):
    assert starts(solution, {"cool": 90, "Sweep": 3}, closed=[2, 3]) == [(0, 0), (8, 37)]


def test_midnight_belongs_to_both_days_for_a_job_of_no_hours(solution):
    plan = {"wait": 24, "Look": 0}, ("wait", "Look", 0, FREE)
    found = [starts(solution, *plan, shift=(0, 24), closed=days)[1] for days in ([0], [1], [0, 1])]
    assert found == [(24, 24), (24, 24), (48, 48)]


def test_two_days_in_a_row_may_be_long_in_coming(solution):
    plan = {"Load": 1, "Unload": 1}, ("Load", "Unload", 23, 23)
    assert starts(solution, *plan, closed=list(range(1, 1000, 2))) == [(24_008, 24_008), (24_032, 24_032)]


def test_two_days_in_a_row_may_be_long_past(solution):
    plan = {"Load": 1, "Unload": 1, "age": 24_000}, ("Load", "Unload", 23, 23)
    assert starts(solution, *plan, closed=list(range(2, 1001, 2))) == [(8, 15), (32, 39), (0, 0)]


def enumerated(jobs, links, shift, closed):
    """Every schedule of three jobs that start within six days."""
    first, last = shift
    options = [
        [
            t
            for t in range(144)
            if name.islower() or (first <= t % 24 <= last - hours and t // 24 not in closed)
        ]
        for name, hours in jobs.items()
    ]
    valid = [dict(zip(jobs, times, strict=False)) for times in itertools.product(*options)]
    for a, b, least, most in links:
        valid = [
            at for at in valid if not at[b] - at[a] - jobs[a] < least and not at[b] - at[a] - jobs[a] > most
        ]
    ends = [max(at[name] + jobs[name] for name in jobs) for at in valid]
    finish = min(ends, default=0)
    best = [at for at, end in zip(valid, ends, strict=True) if end == finish]
    return [(min(at[name] for at in valid), max(at[name] for at in best)) for name in jobs if valid]


def test_random_plans_agree_with_an_enumeration(solution):
    rng = random.Random(9)
    for _ in range(25):
        jobs = {"A": rng.randint(1, 4), "b": rng.randint(0, 20), "C": rng.randint(1, 4)}
        order, leasts = rng.sample(list(jobs), 3), [rng.randint(-6, 10) for _ in range(2)]
        links = [
            (*pair, n, n + rng.choice([0, 2, FREE]))
            for pair, n in zip(itertools.pairwise(order), leasts, strict=True)
        ]
        closed = rng.sample(range(3), rng.randrange(3))
        if expected := enumerated(jobs, links, (9, 14), closed):
            assert starts(solution, jobs, *links, shift=(9, 14), closed=closed) == expected
        else:
            with pytest.raises(solution.NoShiftFits):
                starts(solution, jobs, *links, shift=(9, 14), closed=closed)


def test_a_bad_plan_comes_first(solution):
    assert_refused(solution, "BadPlan", {"a": -1}, ("a", "a", 5, FREE))
    assert_refused(solution, "BadPlan", {"a": 1}, ("a", "b", FREE, FREE))
    jobs, links = plan_of({"a": 1, "b": 1}, [])
    with pytest.raises(solution.BadPlan):
        solution.schedule(jobs.set_axis(["a", "a"]), links, DAYTIME)


def test_links_that_contradict_each_other(solution):
    assert_refused(
        solution, "Contradiction", {"Long": 9, "a": 1, "b": 0}, ("a", "b", 0, FREE), ("b", "a", 0, FREE)
    )
    assert_refused(solution, "Contradiction", {"a": 1}, ("a", "a", 0, FREE))
    assert_refused(solution, "Contradiction", {"a": 1, "b": 1}, ("a", "b", 3, 2))


def test_plans_that_fit_no_shift(solution):
    assert_refused(solution, "NoShiftFits", {"Long": 9})
    assert_refused(solution, "NoShiftFits", {"Load": 1, "Unload": 1}, ("Load", "Unload", 7, 15))


def test_a_hopeless_plan_with_long_waits_is_refused_in_time(gate):
    jobs = {f"Job{n}": 1 for n in range(40)}
    links = [
        (f"Job{a}", f"Job{b}", 10**6 - 99, FREE) for a in range(2, 40) for b in range(a + 1, min(a + 6, 40))
    ]
    links += [("Job0", "Job1", 11, 11), ("Job1", "Job2", 0, FREE)]
    assert refusal(gate(cpu_seconds=3), *plan_of(jobs, links)) == "NoShiftFits"


@probe
def refusal(solution, jobs, links):
    try:
        solution.schedule(jobs, links, (8, 16), list(range(2000, 10**6 + 1, 2000)))
    except solution.NoShiftFits:
        return "NoShiftFits"


@probe
def drawing(solution, jobs, links, inverted=False, **options):
    import contextlib

    import matplotlib.pyplot as plt
    from matplotlib.colors import to_hex
    from matplotlib.figure import Figure

    axes = Figure().subplots()
    axes.yaxis.set_inverted(inverted)
    with contextlib.suppress(solution.Contradiction):
        solution.draw(jobs, links, (8, 16), axes, **options)
    axes.figure.savefig("chart.png")
    bars = [
        (round(bar.get_center()[1], 6), bar.get_x(), bar.get_width(), to_hex(bar.get_facecolor()))
        for bar in axes.patches
    ]
    shown = [
        (
            label.get_position()[1],
            label.get_text().replace("\\$", "$") if label.get_parse_math() else label.get_text(),
        )
        for label in axes.get_yticklabels()
        if not label.get_parse_math() or label.get_text().replace("\\$", "").count("$") < 2
    ]
    return {
        "bars": sorted(bars),
        "labels": sorted(shown),
        "x": axes.get_xlim(),
        "top first": axes.yaxis_inverted(),
        "figures": plt.get_fignums(),
    }


def test_bars_follow_the_schedule(solution):
    seen = drawing(solution, *plan_of({"fire": 10, "mix": 2, "dry": 5}, [("dry", "fire", 1, FREE)]))
    assert_close(
        seen["bars"], [(0.0, 0.0, 5.0, "#d62728"), (1.0, 0.0, 2.0, "#1f77b4"), (2.0, 6.0, 10.0, "#d62728")]
    )
    assert seen["labels"] == [(0, "dry"), (1, "mix"), (2, "fire")]
    assert (seen["x"], seen["top first"], seen["figures"]) == ((0, 16), True, [])


def test_names_are_not_typeset_as_formulas(solution):
    seen = drawing(solution, *plan_of({"$5 mugs, $8 bowls": 0, "a_b": 0}, []), inverted=True)
    assert (seen["labels"], seen["x"], seen["top first"]) == (
        [(0, "$5 mugs, $8 bowls"), (1, "a_b")],
        (0, 1),
        True,
    )


def test_the_drawing_heeds_closed_days(solution):
    seen = drawing(solution, *plan_of({"Load": 2}, []), closed=[0])
    assert (seen["bars"], seen["x"]) == ([(0, 32, 2, "#d62728")], (0, 34))


def test_an_error_draws_nothing(solution):
    seen = drawing(solution, *plan_of({"a": 1}, [("a", "a", 0, FREE)]))
    assert (seen["bars"], seen["x"], seen["top first"]) == ([], (0, 1), False)
