import random

from scheduler_model import tick_by_tick


def run(n):
    return "run", n


def hold(lock, *steps):
    return "hold", lock, list(steps)


def share(lock, *steps):
    return "share", lock, list(steps)


def spend(n, *steps):
    return "spend", n, list(steps)


def within(n, *steps):
    return "within", n, list(steps)


def job(*steps, arrival=0, priority=0, cost=1):
    return arrival, priority, cost, list(steps)


def random_steps(rng, kinds, longest, depth=0):
    steps = []
    for kind in rng.choices(kinds if depth < 3 else ["run"], k=rng.randint(0 if depth else 1, 3)):
        if kind in ("run", "sleep"):
            steps.append((kind, rng.randint(1, longest)))
        else:
            argument = rng.choice("abc") if kind in ("hold", "share") else rng.randint(1, 4 * longest)
            steps.append((kind, argument, random_steps(rng, kinds, longest, depth + 1)))
    return steps


def assert_like_the_model(solution, kinds, priorities, longest=4):
    rng = random.Random(f"{kinds} {priorities}")
    for _ in range(30):
        jobs = [
            (rng.randrange(8), rng.choice(priorities), rng.randint(1, 4), random_steps(rng, kinds, longest))
            for _ in range(rng.randint(2, 6))
        ]
        assert solution.simulate(jobs) == tick_by_tick(jobs)


def test_the_worked_example(solution):
    jobs = [
        job(hold("disk", run(6)), priority=1),
        job(within(6, hold("disk", run(1))), arrival=1, priority=5),
        job(run(3), arrival=1, priority=5, cost=2),
    ]
    ends = [(7, 1, "gave up", None), (7, 1, "done", None), (8, 2, "done", None), (9, 0, "done", None)]
    assert solution.simulate(jobs) == ([(0, 0, "took", "disk"), *ends], [2, 4, 3])


def test_nothing_to_do_takes_no_time(solution):
    assert solution.simulate([]) == ([], [])
    log, paid = solution.simulate([job(hold("a", hold("a", run(9)), within(1)), arrival=4)])
    assert (log, paid) == ([(4, 0, "took", "a"), (4, 0, "refused", "a"), (4, 0, "done", None)], [0])


def test_finishing_on_the_deadline_is_in_time(solution):
    assert solution.simulate([job(within(3, run(3)))]) == ([(3, 0, "done", None)], [3])


def test_a_lock_handed_over_on_the_deadline_is_taken(solution):
    log, _ = solution.simulate([job(within(2, hold("a", run(1))), arrival=1), job(hold("a", ("sleep", 3)))])
    assert log[1:] == [
        (3, 0, "took", "a"),
        (3, 1, "done", None),
        (3, 0, "gave up", None),
        (3, 0, "done", None),
    ]


def test_only_the_outermost_overdue_step_is_given_up(solution):
    log, paid = solution.simulate([job(within(4, run(1), within(3, run(9)), run(9)), run(1))])
    assert (log, paid) == ([(4, 0, "gave up", None), (5, 0, "done", None)], [5])


def test_a_waiter_is_as_urgent_as_those_behind_it(solution):
    jobs = [job(hold("a", ("sleep", 5))), job(hold("a"), priority=3), job(hold("b", hold("a")))]
    log, _ = solution.simulate([*jobs, job(hold("b"), priority=4)])
    assert [entry[1] for entry in log if entry[2:] == ("took", "a")] == [0, 2, 1]


def takers(solution, jobs, lock):
    return [entry[:2] for entry in solution.simulate(jobs)[0] if entry[2:] == ("took", lock)]


def test_a_sharer_gets_in_when_the_waiter_before_it_gives_up(solution):
    jobs = [job(share("a", ("sleep", 9))), job(within(3, hold("a"))), job(share("a"))]
    assert takers(solution, jobs, "a") == [(0, 0), (3, 2)]


def test_a_sharer_gets_in_when_an_urgent_job_falls_behind_it(solution):
    jobs = [job(share("a", ("sleep", 9))), job(hold("a")), job(hold("b", share("a")))]
    assert takers(solution, [*jobs, job(hold("b"), arrival=4, priority=1)], "a") == [(0, 0), (4, 2), (9, 1)]


def test_spending_counts_ticks_paid_for_others_and_not_by_them(solution):
    jobs = [job(spend(2, hold("a", run(9)))), job(spend(4, hold("a")), arrival=1, priority=1)]
    log, paid = solution.simulate(jobs)
    assert ([entry[:2] for entry in log if entry[2] == "gave up"], paid) == ([(5, 1), (6, 0)], [2, 4])


def test_random_sharers_and_holders(solution):
    assert_like_the_model(solution, ["run", "sleep", "share", "share", "hold"], [0, 1, 2])


def test_random_allowances(solution):
    assert_like_the_model(solution, ["run", "run", "spend", "spend", "hold", "share"], [0, 0, 1], longest=2)


def test_random_sharers_that_give_up(solution):
    assert_like_the_model(
        solution, ["run", "share", "share", "hold", "within", "spend"], [0, 1, 2], longest=3
    )


def test_random_runs_share_by_cost(solution):
    assert_like_the_model(solution, ["run"], [-1, -1, 0], longest=15)


def test_random_sleepers_return_as_newcomers(solution):
    assert_like_the_model(solution, ["run", "run", "sleep"], [0], longest=12)


def test_random_waiters_lend_their_turns(solution):
    assert_like_the_model(solution, ["run", "hold"], [0, 0, 1])


def test_random_locks_go_to_the_most_urgent(solution):
    assert_like_the_model(solution, ["sleep", "hold", "hold"], [-2, -1, 0, 1])


def test_random_waiters_behind_sleepers_do_not_contend(solution):
    assert_like_the_model(solution, ["run", "sleep", "hold"], [0], longest=7)


def test_random_deadlines_unwind_locks(solution):
    assert_like_the_model(solution, ["run", "hold", "hold", "within", "within"], [0, 1], longest=2)


def test_random_everything(solution):
    assert_like_the_model(
        solution, ["run", "run", "sleep", "hold", "share", "within", "spend"], [0, 0, 0, 1, 2]
    )


def shared_out(lengths, costs):
    """The log for jobs that only run, from instant 0: each ends once the turns up to its last are served."""
    ends = []
    for j, (length, cost) in enumerate(zip(lengths, costs, strict=True)):
        last = (length - 1) * cost
        turns = [
            min(n, (last - (k > j)) // c + 1) for k, (n, c) in enumerate(zip(lengths, costs, strict=True))
        ]
        ends.append((sum(turns), j, "done", None))
    return sorted(ends)


def test_costs_without_a_short_period_in_time(gate):
    rng = random.Random(1)
    costs = [rng.randint(1, 10**6) for _ in range(40)]
    runs = [[rng.randint(1, 10**12) for _ in range(3)] for _ in costs]
    lengths = [sum(own) for own in runs]
    jobs = [job(*map(run, own), cost=cost) for own, cost in zip(runs, costs, strict=True)]
    assert gate(cpu_seconds=3).simulate(jobs) == (shared_out(lengths, costs), lengths)


def test_long_lending_with_deadlines_in_time(gate):
    rng = random.Random(2)
    jobs = [job(run(10**12), cost=6)]  # outlasts the others, and so keeps all meters close
    for _ in range(9):
        first, second = rng.sample("abc", 2)
        a, b, c, d = (rng.randint(10**8, 10**9) for _ in range(4))
        steps = [
            within(40 * d, share(first, run(a), spend(c, hold(second, run(b))))),
            ("sleep", c),
            hold(second, run(d)),
        ]
        jobs.append(job(*steps, arrival=rng.randint(1, 10**9), cost=rng.randint(1, 3)))
    assert gate(cpu_seconds=3).simulate(jobs) == tick_by_tick(jobs, skip=True)


def test_a_lattice_of_sharers_in_time(gate):
    n, layers = 10**12, 13  # each layer of three waits for the lock that the layer below shares
    jobs = [job(share("0", run(n))) for _ in range(3)]
    for layer in range(1, layers):
        jobs += [job(share(str(layer), hold(str(layer - 1))), arrival=layer) for _ in range(3)]
    jobs.append(job(*[within(1, hold(str(layers - 1)))] * 140, arrival=layers, priority=1))
    log, paid = gate(cpu_seconds=3).simulate(jobs)
    assert [entry for entry in log if entry[1] == 39] == [
        *((layers + i, 39, "gave up", None) for i in range(1, 141)),
        (layers + 140, 39, "done", None),
    ]
    assert (log[-1], paid[39], sum(paid)) == ((3 * n, 38, "done", None), 140, 3 * n)
