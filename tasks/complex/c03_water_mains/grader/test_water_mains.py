import random

import pytest
from every_setting import EverySetting

from evaluation.kit import probe

PIPES = {"high": ("R", "A", 5), "lane": ("A", "B", 20), "link": ("R", "B", 0)}
VALVES = {
    "v1": {"pipe": "high", "at": "R"},
    "v2": {"pipe": "high", "at": "A"},
    "v3": {"pipe": "link", "at": "B", "normal": "shut"},
}


def valved(*links):
    """From (name, junction, junction, options): a pipe with one valve, at its first end."""
    pipes = {name: (first, second, 1) for name, first, second, _ in links}
    return pipes, {name: {"pipe": name, "at": first, **options} for name, first, _, options in links}, ["R"]


@pytest.fixture
def net(solution):
    return solution.Network(PIPES, VALVES, ["R"])


def test_feeds_a_street_from_behind_during_a_job(net):
    assert net.start("leak", ["high"]) == {"shut": ["v1", "v2"], "open": ["v3"]}
    assert (net.shut(), net.dry()) == (["v1", "v2"], ["high"])
    assert net.finish("leak") == {"shut": ["v3"], "open": ["v1", "v2"]}


def test_a_valve_that_sticks_shut_keeps_the_back_feed_open(net):
    net.start("leak", ["high"])
    net.seize("v2")
    assert net.finish("leak") == {"shut": [], "open": ["v1"]}
    net.free("v2")
    net.free("v2")
    assert net.shut() == ["v2"]
    assert net.replan() == {"shut": ["v3"], "open": ["v2"]}


def test_a_job_in_a_dry_street_gets_valves_when_its_neighbour_finishes(net):
    net.start("one", ["high", "lane"])
    assert net.start("two", ["lane"]) == {"shut": [], "open": []}
    assert net.finish("one") == {"shut": ["v2"], "open": ["v1"]}


def test_a_refused_job_is_not_running(solution, net):
    with pytest.raises(solution.CannotIsolate):
        net.start("leak", ["high", "link"])
    assert net.replan() == {"shut": [], "open": []}
    net.start("leak", ["lane"])
    for job, pipes in [("leak", ["nowhere"]), ("other", [])]:
        with pytest.raises(solution.Refused):
            net.start(job, pipes)


def test_refuses_unknown_names(solution, net):
    for name, *arguments in [
        ("seize", "x"),
        ("free", "x"),
        ("finish", "x"),
        ("start", "j", ["link", "x"]),
        ("quickest", ["link", "A"]),
    ]:
        with pytest.raises(solution.UnknownName):
            getattr(net, name)(*arguments)


def test_a_one_way_valve_cannot_seize(solution):
    with pytest.raises(solution.Refused):
        solution.Network(*valved(("p", "R", "A", {"passes": "in"}))).seize("p")


def test_refuses_impossible_networks(solution):
    good = {"pipe": "lane", "at": "A"}
    changes = [{"at": "R"}, {"pipe": "x"}, {"pipe": "high"}, {"minutes": 0}, {"normal": "x"}, {"passes": "x"}]
    cases = [(PIPES, VALVES | {"v4": good | change}, ["R"]) for change in changes]
    cases += [({"p": ("R", "R", 1)}, {}, ["R"]), ({"p": ("R", "A", -1)}, {}, ["R"]), (PIPES, {}, ["high"])]
    for case in cases:
        with pytest.raises(solution.BadNetwork):
            solution.Network(*case)


def test_without_a_reservoir_all_is_dry(solution):
    net = solution.Network(PIPES, VALVES, [])
    assert net.risks() == dict.fromkeys(PIPES, 0)
    assert net.quickest(["link"]) == net.quickest([]) == []
    assert net.start("leak", ["link"]) == {"shut": [], "open": []}


def test_opens_the_one_valve_that_feeds_all_downhill(solution):
    shut = {"normal": "shut"}
    links = [("a", "R", "low", shut), ("z", "R", "top", shut), ("pump", "top", "low", {"passes": "in"})]
    assert solution.Network(*valved(*links)).replan() == {"shut": [], "open": ["z"]}


def test_parallel_pipes_add_their_minutes(solution):
    links = [
        ("a", "R", "A", {"minutes": 3}),
        ("b", "A", "B", {"minutes": 2}),
        ("c", "A", "B", {"minutes": 2}),
    ]
    assert solution.Network(*valved(*links)).quickest(["b"]) == ["a"]


def random_network(rng, shut_share, valves_wanted=9):
    names = list("abcdefghijkl")
    junctions = names[: rng.randint(3, 6)]
    pipes = {
        names[n]: (
            junctions[n % len(junctions)],
            rng.choice([j for j in junctions if j != junctions[n % len(junctions)]]),
            rng.randrange(9),
        )
        for n in range(rng.randint(6, 7))
    }
    ends = [(pipe, junction) for pipe, (*both, _) in pipes.items() for junction in both]
    valves = {
        name: {
            "pipe": pipe,
            "at": junction,
            "normal": "shut" if rng.random() < shut_share else "open",
            "minutes": rng.choice([1, 1, 2]),
            "passes": rng.choice(["both", "both", "in", "out"]),
        }
        for name, (pipe, junction) in zip(
            rng.sample(names, valves_wanted), rng.sample(ends, valves_wanted), strict=True
        )
    }
    return pipes, valves, junctions[: rng.choice([1, 1, 2])]


def assert_answers(solution, expected, call, *arguments):
    if expected is None:
        with pytest.raises(solution.CannotIsolate):
            call(*arguments)
    else:
        assert call(*arguments) == expected


def test_opens_the_fewest_valves_and_the_first_by_name(solution):
    rng = random.Random(1)
    for _ in range(90):
        links = [
            (
                name,
                *rng.sample("RABCD", 2),
                {
                    "normal": rng.choice(["shut", "shut", "open"]),
                    "minutes": rng.choice([1, 1, 2]),
                    "passes": rng.choice(["in", "both"]),
                },
            )
            for name in rng.sample("abcdefg", 7)
        ]
        case = valved(("h", "R", "A", {"normal": "shut"}), *links)
        assert solution.Network(*case).replan() == EverySetting(*case).plan([])


def test_a_plan_counts_the_minutes_of_shutting_as_well_as_opening(solution):
    pipes, valves, reservoirs = valved(
        ("a", "R", "A", {"normal": "shut"}), ("b", "R", "A", {"normal": "shut", "minutes": 9})
    )
    net = solution.Network(pipes, valves | {"v": {"pipe": "a", "at": "A"}}, reservoirs)
    assert net.start("leak", ["a"]) == {"shut": ["v"], "open": ["b"]}
    net.seize("v")
    assert net.finish("leak") == {"shut": [], "open": ["a"]}
    net.free("v")
    assert net.replan() == {"shut": ["a"], "open": ["v"]}


def test_the_quickest_way_leaves_the_most_wet(solution):
    rng = random.Random(2)
    for _ in range(25):
        case = random_network(rng, 0.1)
        net, model = solution.Network(*case), EverySetting(*case)
        for pipes in (rng.sample(list(case[0]), size) for size in (1, 1, 1, 2)):
            assert_answers(solution, model.quickest(pipes), net.quickest, pipes)


def test_weeks_of_jobs_and_seizures_agree_with_trying_every_setting(solution):
    rng = random.Random(3)
    for _ in range(16):
        case = random_network(rng, 0.3)
        net, model, jobs = solution.Network(*case), EverySetting(*case), {}
        for _ in range(8):
            job, pipe, valve = rng.choice("ab"), rng.choice(list(case[0])), rng.choice(list(case[1]))
            if case[1][valve]["passes"] == "both":
                (net.free if valve in model.stuck else net.seize)(valve)
                model.stuck ^= {valve}
            if job in jobs:
                del jobs[job]
                assert net.finish(job) == model.plan(jobs.values())
            else:
                expected = model.plan([pipe, *jobs.values()])
                assert_answers(solution, expected, net.start, job, [pipe])
                jobs |= {job: pipe} if expected else {}
            assert (net.dry(), net.risks()) == (model.dry(), model.risks())
            assert_answers(solution, model.quickest(["a"]), net.quickest, ["a"])


def test_risks_in_larger_towns_agree_with_shutting_off_each_pipe(solution):
    def wet(pipes, without=None):
        reached = ["0"]
        for junction in reached:
            reached += {to for n, (at, to, _) in pipes.items() if at == junction and n != without} - {
                *reached
            }
        return {n for n, (at, _, _) in pipes.items() if at in reached and n != without}

    rng = random.Random(5)
    for _ in range(20):
        ends = [(rng.randrange(max(0, n - 3), n), n) for n in range(1, 22)]
        ends += [rng.sample(range(22), 2) for _ in range(12)]
        rng.shuffle(ends)
        pipes = {f"p{n}": (str(a), str(b), rng.randint(1, 99)) for n, (a, b) in enumerate(ends)}
        valves = {
            name + way: {"pipe": name, "at": at, "passes": way}
            for name, (*both, _) in pipes.items()
            for at, way in zip(both, ("in", "out"), strict=True)
        }
        supplied = wet(pipes)
        expected = {name: sum(pipes[lost][2] for lost in supplied - wet(pipes, name)) for name in pipes}
        assert solution.Network(pipes, valves, ["0"]).risks() == expected


def test_a_fitted_valve_takes_part_at_once(solution, net):
    with pytest.raises(solution.BadNetwork):
        net.fit("v1", {"pipe": "lane", "at": "A"})
    net.fit("v4", {"pipe": "lane", "at": "A", "normal": "shut"})
    assert net.dry() == ["lane"]
    assert net.replan() == {"shut": [], "open": ["v3"]}


def test_rehearses_valves_that_fail_to_hold(net):
    net.start("leak", ["high"])
    assert net.rehearse() == {"v1": None, "v2": 25}
    net.seize("v1")
    assert (net.rehearse(), net.shut()) == ({"v2": 25}, ["v1", "v2"])


def test_the_best_site_agrees_with_trying_each(solution):
    rng = random.Random(4)
    for _ in range(12):
        pipes, valves, reservoirs = case = random_network(rng, 0.1, 5)
        taken = {(valve["pipe"], valve["at"]) for valve in valves.values()}
        trials = {None: EverySetting(*case).risks()}
        for pipe, at in sorted({(p, j) for p, (*ends, _) in pipes.items() for j in ends} - taken):
            trials[pipe, at] = EverySetting(
                pipes, valves | {"new": {"pipe": pipe, "at": at}}, reservoirs
            ).risks()
        net = solution.Network(*case)
        for pipe in "abc":
            ranks = {end: (risks[pipe] is None, risks[pipe] or 0) for end, risks in trials.items()}
            assert net.best_site(pipe) == min(ranks, key=ranks.get)


@probe
def risks_of(solution, case, pipes):
    risks = solution.Network(*case).risks()
    return len(risks), [risks[pipe] for pipe in pipes]


def test_risks_along_a_long_chain_of_rings(gate):
    links = []
    for n in range(4000):
        here = f"j{n}" if n else "R"
        links += [(f"{side}{n}", here, f"{side}{n}", {}) for side in "ab"]
        links += [(f"{side * 2}{n}", f"{side}{n}", f"j{n + 1}", {"passes": "in"}) for side in "ab"]
    # A ring's far side is one district, and every later ring hangs on it.
    answer = risks_of(gate(cpu_seconds=5), valved(*links), ["a0", "aa0", "b500", "bb500", "aa3999"])
    assert answer == (16_000, [1, 15_998, 1, 13_998, 2])


@probe
def plan_of(solution, case):
    net = solution.Network(*case)
    return net.start("leak", ["spur0"]), net.quickest(["spur199"])


def test_plans_among_hundreds_of_shut_valves(gate):
    links = []
    for n in range(200):
        links.append((f"tie{n:03}", "R", f"j{n}", {"normal": "shut", "minutes": 5}))
        links.append((f"spur{n}", f"j{n}", f"end{n}", {"minutes": 9}))
        links.append((f"fall{n}", f"j{n}", f"j{n - 1}" if n % 4 else f"pit{n}", {"passes": "in"}))
    work = {"shut": ["spur0"], "open": [f"tie{n:03}" for n in range(3, 200, 4)]}
    assert plan_of(gate(cpu_seconds=5), valved(*links)) == (work, ["tie199"])


def test_risks_round_a_great_ring_main(gate):
    links = [(f"p{n}", f"j{n}" if n else "R", f"j{n + 1}" if n < 15_998 else "R", {}) for n in range(15_999)]
    links.append(("spur", "j9000", "end", {}))
    answer = risks_of(gate(cpu_seconds=5), valved(*links), ["p0", "p8999", "p15998", "spur"])
    assert answer == (16_000, [1, 2, None, 1])


@probe
def opened_by_replan(solution, case):
    return solution.Network(*case).replan()["open"]


def test_plans_for_loops_within_loops(gate):
    # Water falls freely to j0, and must be let up each step. The highest feed saves the most steps.
    shut = {"normal": "shut", "passes": "in"}
    links = [(f"feed{n}", "R", f"j{n}", shut | {"minutes": 5 + n}) for n in range(3999)]
    for n in range(3999):
        links += [
            (f"up{n}", f"j{n}", f"j{n + 1}", shut),
            (f"down{n}", f"j{n + 1}", f"j{n}", {"passes": "in"}),
        ]
    pipes, valves, reservoirs = valved(*links)
    for name, valve in valves.items():
        if valve.get("normal") == "shut":
            valve |= {"at": pipes[name][1], "passes": "out"}
    assert opened_by_replan(gate(cpu_seconds=5), (pipes, valves, reservoirs)) == ["feed3998", "up3998"]
