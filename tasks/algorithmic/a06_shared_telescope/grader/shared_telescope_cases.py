"""Inputs, and a brute force that follows the five rules at every instant."""

import hashlib
import random

# The last arrival, the most work, the longest patience and the largest share.
SMALL = {
    "all_at_once": (0, 20, 150, 5),
    "no_one_gives_up": (40, 20, 10**20 - 40, 5),
    "impatient": (30, 20, 25, 6),
    "often_idle": (120, 12, 30, 4),
    "unit_turns": (25, 8, 40, 1),
    "long_turns": (40, 12, 50, 15),
    "crowded_instants": (8, 6, 12, 2),
}
LARGE = ["all_waiting", "most_give_up", "on_the_turn"]


def brute(jobs, slew):
    undone, outcomes = [work for _, work, _, _ in jobs], {}
    queue, running, used, now = [], None, 0, 0
    previous = None
    while len(outcomes) < len(jobs):
        for job in [running, *queue]:
            if job is not None and (not undone[job] or jobs[job][2] == now):
                outcomes[job] = (now, undone[job])
        running = None if running in outcomes else running
        queue = [job for job in queue if job not in outcomes]
        queue += [job for job, (arrival, _, _, _) in enumerate(jobs) if arrival == now]
        if running is not None and used == jobs[running][3]:
            queue.append(running)
            running = None
        if running is None and queue:
            running = queue.pop(0)
            used, previous = 0 if running == previous else -slew, running
        if running is not None and used >= 0:
            undone[running] -= 1
        now, used = now + 1, used + 1
    return [outcomes[job] for job in range(len(jobs))]


def small(family, cases=50):
    rng = random.Random(family)
    last, work, patience, turn = SMALL[family]
    for _ in range(cases):
        arrivals = [rng.randint(0, last) for _ in range(rng.randint(1, 12))]
        yield (
            [(t, rng.randint(1, work), t + rng.randint(1, patience), rng.randint(1, turn)) for t in arrivals],
            rng.choice([0, 1, 1, 2, 5]),
        )


def crowd():
    rng = random.Random(6)
    return [
        (rng.randrange(600), rng.randint(1, 7), rng.randint(600, 3000), rng.randint(1, 3)) for _ in range(400)
    ], 1


def large(family, count=20_000):
    rng = random.Random(family)
    jobs = []
    for _ in range(count):
        arrival, work, deadline = rng.randrange(10**13), rng.randint(1, 10**15), 10**20
        share = rng.randint(1, 10 ** rng.randint(3, 6))
        if family == "most_give_up":
            deadline = arrival + rng.randint(1, 10**19)
        elif family == "on_the_turn":
            arrival, work = 1000 * rng.randrange(10**7), 1000 * rng.randint(10**4, 10**4 + 50)
            deadline, share = arrival + 1000 * rng.randint(1, 10**9), 1000 * rng.randint(1, 3)
        jobs.append((arrival, work, deadline, share))
    return jobs, 1000


def digest(answers):
    return hashlib.sha256(repr(answers).encode()).hexdigest()


def checked_answers(gold):
    for family in SMALL:
        for case in small(family, 200):
            assert gold.run_queue(*case) == brute(*case), case
    return {family: digest(gold.run_queue(*large(family))) for family in LARGE}
