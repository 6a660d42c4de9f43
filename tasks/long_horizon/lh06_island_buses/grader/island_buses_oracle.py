"""Synthetic timetables, answered from tables of which ride can follow which."""

import math
import random
from fractions import Fraction
from functools import cache
from itertools import combinations, count


def sample(seed, small=False):
    rng, stops, routes = random.Random(seed), 5 if small else 13, []
    day = rng.randrange(8, 30)
    calendars = [
        {"weekdays": list(range(7)), "first": day - 1, "last": day, "added": [], "removed": []},
        {"weekdays": [(day - 1) % 7], "first": 0, "last": day - 1, "added": [], "removed": []},
        {
            "weekdays": [0, 1, 2, 3, 4, 5, 6],
            "first": 0,
            "last": 5,
            "added": [day - 1, day],
            "removed": [day - 1],
        },
    ]
    for number in range(3 if small else 11):
        places, calls, metres, minutes = (
            rng.sample(range(max(4, stops - 1)), 3 if small else rng.randint(3, 5)),
            [],
            0,
            0,
        )
        places += places[1:2] * (number % 4 == 0)
        for index, stop in enumerate(places):
            calls.append(
                [stop, metres, minutes if index in (0, len(places) - 1) or rng.random() < 0.5 else None]
            )
            metres, minutes = metres + rng.choice([500, 500, 1000]), minutes + rng.choice([1, 3, 6, 11])
        first, every = rng.randrange(60), rng.choice([45, 60, 75])
        bands = [[first, first + 2 * every, every], [first + every, 100 if small else 260, every + 20]]
        bands.append([rng.randrange(1415, 1441), 1470, 35])
        routes.append(
            {
                "calendar": [0, 2, 0, 1, 0][number % 5],
                "fare": rng.choice([100, 150, 240]),
                "calls": calls,
                "departures": bands,
            }
        )
    return {
        "stops": stops,
        "day": day,
        "calendars": calendars,
        "routes": routes,
        "paths": [
            [*rng.sample(range(stops), 2), rng.choice([1, 1, 2, 5, 7, 10])] for _ in range(2 if small else 7)
        ],
        "change": [4, 0, 7][seed % 3],
        "roads": [[0 if a == b else rng.randint(2, 25) for b in range(stops)] for a in range(stops)],
        "queries": [
            [*rng.sample(range(stops), 2), rng.randrange(50 if small else 210)]
            for _ in range(3 if small else 60)
        ],
    }


def cheapest_assignment(costs):
    """Cancels cycles of exchanges that lower the cost, until there is none."""
    size = len(costs)
    column = list(range(size))
    while True:
        gain, parent = [0] * size, [None] * size
        for _ in range(size + 1):
            changed = None
            for a, row in enumerate(costs):
                for b in range(size):
                    if (total := gain[a] + row[column[b]] - row[column[a]]) < gain[b]:
                        gain[b], parent[b], changed = total, a, b
            if changed is None:
                return sum(row[column[a]] for a, row in enumerate(costs))
            way = [changed]
            while way[-1] is not None and way[-1] not in way[:-1]:
                way.append(parent[way[-1]])
            if way[-1] is not None:
                for b, taken in [(b, column[b]) for b in way[way.index(way[-1]) : -1]]:
                    column[parent[b]] = taken
                break


def expected(given):
    routes, stops, change = given["routes"], range(given["stops"]), given["change"]
    running, offsets, trips = [], [], []
    for route in routes:
        offsets.append([])
        timed = [call for call in route["calls"] if call[2] is not None]
        for _, metres, minutes in route["calls"]:
            if minutes is None:
                a, b = [c for c in timed if c[1] < metres][-1], next(c for c in timed if c[1] > metres)
                minutes = math.floor(
                    a[2] + Fraction(metres - a[1], b[1] - a[1]) * (b[2] - a[2]) + Fraction(1, 2)
                )
            offsets[-1].append(minutes)
    for back in (1, 0):
        running.append([])
        for index, route in enumerate(routes):
            rule = given["calendars"][route["calendar"]]
            days = {day for day in range(rule["first"], rule["last"] + 1) if day % 7 in rule["weekdays"]}
            if given["day"] - back in days.union(rule["added"]).difference(rule["removed"]):
                running[-1].append(index)
                for start in range(-100, 240):
                    due = any(start + 1440 * back in range(*band) for band in route["departures"])
                    trips += [[start, index]] * (due and any(start + o in range(240) for o in offsets[index]))
    trips.sort()
    calls = [
        [(c[0], start + o) for c, o in zip(routes[r]["calls"], offsets[r], strict=True)] for start, r in trips
    ]
    walk = {(stop, stop): 0 for stop in stops}
    for _ in range(12):
        for (origin, at), minutes in list(walk.items()):
            for *ends, length in given["paths"]:
                for a, b in (ends, ends[::-1]):
                    if a == at and minutes + length < walk.get((origin, b), 13):
                        walk[origin, b] = minutes + length
    gaps = []
    for stop in stops:
        times = sorted(time for trip in calls for at, time in trip[:-1] if at == stop)
        gaps.append(max((times[i] - times[i - 1] for i in range(1, len(times))), default=None))

    # A boarding is (trip, place). `links` gives the least walk from one boarding to each that can follow it.
    boardings = {(t, p): call for t, trip in enumerate(calls) for p, call in enumerate(trip[:-1])}
    links = {boarding: {} for boarding in boardings}
    for (trip, place), onward in links.items():
        for at, now in calls[trip][place + 1 :]:
            for other, (stop, time) in boardings.items():
                if (at, stop) in walk and time - now >= max(change, walk[at, stop]):
                    onward[other] = min(walk[at, stop], onward.get(other, 99))

    def choose(goal, options, spare, gone, safe, circle, best=math.inf):
        for time, boarding in sorted((boardings[b][1], b) for b in options if b[0] not in gone):
            if time < best and boarding not in circle:
                known = [frozenset(t for t in ts if calls[t][-2][1] >= time) for ts in (gone, safe)]
                same = frozenset(b for b in circle if boardings[b][1] == time)
                best = min(best, attempt(goal, boarding, spare, *known, same))
        return best

    @cache
    def attempt(goal, boarding, spare, gone, safe, circle):
        """The sure arrival on trying a boarding. `circle` has those already made in this minute."""
        (trip, place), (stop, time) = boarding, boardings[boarding]
        off = min(now + walk.get((at, goal), math.inf) for at, now in calls[trip][place + 1 :])
        runs = choose(
            goal, links[boarding], spare, gone, safe | {trip} if spare else (), circle | {boarding}, off
        )
        if trip in safe or not spare or runs == math.inf:
            return runs
        others = [b for b, (s, t) in boardings.items() if time + walk.get((stop, s), math.inf) <= t]
        on_foot = time + walk.get((stop, goal), math.inf)
        return max(runs, choose(goal, others, spare - 1, gone | {trip}, safe, frozenset(), on_foot))

    def answers(origin, goal, start):
        first = {
            b: walk[origin, s] for b, (s, t) in boardings.items() if start + walk.get((origin, s), 999) <= t
        }
        ends = {
            (t, p): [
                (now + walk[at, goal], walk[at, goal]) for at, now in calls[t][p + 1 :] if (at, goal) in walk
            ]
            for t, p in boardings
        }
        direct = walk.get((origin, goal), math.inf)

        def arrival(entries):
            reached, new = set(), set(entries)
            while new := new - reached:
                reached |= new
                new = set().union(*(links[b] for b in new))
            return min((time for b in reached for time, _ in ends[b]), default=math.inf)

        best = min(start + direct, arrival(first))
        if best == math.inf:
            return [None] * 5

        def outcomes(deadline, tallies):
            """(tally, last walk) of every journey that is in time."""
            states = [(b, t) for b in first for t in tallies(None, b, first[b])]
            seen = set(states)
            for boarding, tally in states:
                yield from ((tally, last) for time, last in ends[boarding] if time <= deadline)
                for other, walked in links[boarding].items():
                    for after in tallies(tally, other, walked) if boardings[other][1] <= deadline else ():
                        if after[0] <= 1000 and (other, after) not in seen:
                            seen.add((other, after))
                            states.append((other, after))

        def pay(tally, boarding, _):
            spent, bought, worth = tally or (0, -99, 0)
            time, fare = boardings[boarding][1], routes[trips[boarding[0]][1]]["fare"]
            return [(spent + fare, time, fare)] + [tally] * (time - bought <= 30 and worth >= fare)

        rides = [t[0] // 100 for t, _ in outcomes(best, lambda t, *_: [((t or [0])[0] + 100,)])]
        walked = [
            t[0] // 10 + last for t, last in outcomes(best + 20, lambda t, _, w: [((t or [0])[0] + 10 * w,)])
        ]
        prices = [t[0] for t, _ in outcomes(best + 45, pay)]
        leave = [
            boardings[b][1] - first[b] for b in first if boardings[b][1] <= best and arrival([b]) <= best
        ]
        worst = min(start + direct, choose(goal, first, 2, frozenset(), frozenset(), frozenset()))
        return [
            [best, 0 if start + direct == best else min(rides)],
            max([*leave, best - direct]),
            min(walked + [direct] * (start + direct <= best + 20)),
            0 if start + direct <= best + 45 else min(prices),
            None if worst == math.inf else worst,
        ]

    columns = zip(*(answers(*query) for query in given["queries"]), strict=True)
    drives = [[(given["roads"][a[-1][0]][b[0][0]], b[0][1] - a[-1][1]) for b in calls] for a in calls]
    costs = [[drive if spare - drive >= 3 else 10_000 for drive, spare in row] for row in drives]
    inspections = []
    for stop in stops:
        visits = [
            (time, route)
            for trip, (_, route) in zip(calls, trips, strict=True)
            for at, time in trip
            if at == stop
        ]
        views = {frozenset(route for time, route in visits if t <= time <= t + 10) for t in range(-120, 350)}
        every = {route for _, route in visits}
        inspections.append(
            next(n for n in count() if any(set().union(*c) == every for c in combinations(views, n)))
        )
    return {
        "running": running,
        "offsets": offsets,
        "trips": trips,
        "walks": sorted([a, b, minutes] for (a, b), minutes in walk.items() if a != b),
        "longest_gaps": gaps,
        **dict(
            zip(("earliest", "leave_by", "least_walking", "cheapest", "worst_case"), columns, strict=True)
        ),
        "fleet": divmod(cheapest_assignment(costs), 10_000),
        "inspections": inspections,
    }
