"""An island's buses, from timetable to fleet."""

import argparse
import hashlib
import heapq
import json
import math
from collections import defaultdict, deque
from functools import cache
from itertools import pairwise, product
from pathlib import Path

DAY, MORNING, LONGEST_WALK, TICKET, SPARE, WATCH = 1440, 240, 12, 30, 3, 10
CANCELLED = 2


def running(data):
    def runs(calendar, day):
        regular = calendar["first"] <= day <= calendar["last"] and day % 7 in calendar["weekdays"]
        return (regular or day in calendar["added"]) and day not in calendar["removed"]

    return [
        [
            index
            for index, route in enumerate(data["routes"])
            if runs(data["calendars"][route["calendar"]], day)
        ]
        for day in (data["day"] - 1, data["day"])
    ]


def offsets(data):
    table = []
    for route in data["routes"]:
        given = [call for call in route["calls"] if call[2] is not None]
        table.append([given[0][2]])
        for (_, near, early), (_, far, late) in pairwise(given):
            ahead = [metres - near for _, metres, _ in route["calls"] if near < metres <= far]
            table[-1] += [
                early + (2 * (late - early) * metres + far - near) // (2 * (far - near)) for metres in ahead
            ]
    return table


def trips(data):
    return sorted(
        [start + shift, route]
        for shift, routes in zip((-DAY, 0), data["running"], strict=True)
        for route in routes
        for start in {start for band in data["routes"][route]["departures"] for start in range(*band)}
        if any(0 <= start + shift + offset < MORNING for offset in data["offsets"][route])
    )


def walks(data):
    stops, minutes = range(data["stops"]), defaultdict(lambda: math.inf)
    for a, b, length in data["paths"]:
        minutes[a, b] = minutes[b, a] = min(minutes[a, b], length)
    for via, a, b in product(stops, repeat=3):
        minutes[a, b] = min(minutes[a, b], minutes[a, via] + minutes[via, b])
    return [
        [a, b, minutes[a, b]] for a, b in product(stops, repeat=2) if a != b and minutes[a, b] <= LONGEST_WALK
    ]


def _calls(data):
    """For each trip, its (stop, time) pairs."""
    return [
        [
            (call[0], start + offset)
            for call, offset in zip(data["routes"][route]["calls"], data["offsets"][route], strict=True)
        ]
        for start, route in data["trips"]
    ]


def longest_gaps(data):
    departures = sorted(call for calls in _calls(data) for call in calls[:-1])
    return [
        max((b - a for a, b in pairwise(time for at, time in departures if at == stop)), default=None)
        for stop in range(data["stops"])
    ]


class Network:
    def __init__(self, data):
        self.data, self.boardings = data, defaultdict(list)
        self.walks = {stop: [(stop, 0)] for stop in range(data["stops"])}
        for a, b, minutes in data["walks"]:
            self.walks[a].append((b, minutes))
        for trip, calls in enumerate(_calls(data)):
            for place, (stop, time) in enumerate(calls[:-1]):
                self.boardings[stop].append((time, trip, calls[place + 1 :]))

    def best(self, query, price, deadline=math.inf):
        """The least (cost, arrival) by the deadline, or None.

        `price(ticket, trip, time, walked)` lists (cost, ticket) for walking and then boarding, or for a last
        walk if `trip` is None.
        """
        origin, goal, start = query
        data, heap, seen = self.data, [(0, start, False, origin, (), True)], set()
        while heap:
            cost, now, arrived, at, ticket, fresh = heapq.heappop(heap)
            if arrived:
                return cost, now
            if (state := (now, at, ticket, fresh)) in seen:
                continue
            seen.add(state)
            for stop, minutes in self.walks[at]:
                if stop == goal and now + minutes <= deadline:
                    for extra, _ in price(ticket, None, now, minutes):
                        heapq.heappush(heap, (cost + extra, now + minutes, True, stop, (), False))
                ready = now + minutes if fresh else max(now + minutes, now + data["change"])
                for time, trip, onward in self.boardings[stop]:
                    for extra, held in (
                        price(ticket, trip, time, minutes) if ready <= time <= deadline else ()
                    ):
                        for there, then in onward:
                            if then <= deadline and (then, there, held, False) not in seen:
                                heapq.heappush(heap, (cost + extra, then, False, there, held, False))
        return None

    def arrival(self, query, deadline=math.inf):
        found = self.best(query, lambda *_: [(0, ())], deadline)
        return found and found[1]


def _answers(data, answer):
    network = Network(data)
    return [
        found and answer(network, query, found[0])
        for query, found in zip(data["queries"], data["earliest"], strict=True)
    ]


def earliest(data):
    network, found = Network(data), []
    for query in data["queries"]:
        arrival = network.arrival(query)
        if arrival is None:
            found.append(None)
        else:
            rides, _ = network.best(query, lambda _, trip, *__: [(trip is not None, ())], arrival)
            found.append([arrival, rides])
    return found


def leave_by(data):
    def latest(network, query, arrival):
        times = range(arrival, query[2] - 1, -1)
        return next(
            time for time in times if network.arrival([*query[:2], time], deadline=arrival) is not None
        )

    return _answers(data, latest)


def least_walking(data):
    def price(_ticket, _trip, _time, walked):
        return [(walked, ())]

    return _answers(data, lambda network, query, arrival: network.best(query, price, arrival + 20)[0])


def cheapest(data):
    def price(ticket, trip, time, _walked):
        if trip is None:
            return [(0, ())]
        fare = data["routes"][data["trips"][trip][1]]["fare"]
        covered = ticket and time <= ticket[0] and fare <= ticket[1]
        return [(fare, (time + TICKET, fare))] + ([(0, ticket)] if covered else [])

    return _answers(data, lambda network, query, arrival: network.best(query, price, arrival + 45)[0])


def worst_case(data):
    """A game against the cancellations. A trip once ridden is known to run, and is a safe retreat."""
    network = Network(data)
    last_boarding = [calls[-2][1] for calls in _calls(data)]

    @cache
    def chances(at, now, wait):
        return sorted(
            (time, trip, stop, onward)
            for stop, minutes in network.walks[at]
            for time, trip, onward in network.boardings[stop]
            if time >= now + max(wait, minutes)
        )

    def live(trips, time):
        return frozenset(trip for trip in trips if last_boarding[trip] >= time)

    @cache
    def sure(goal, at, now, wait, spare, cancelled, ridden):
        best, places = math.inf, [(at, now, wait)]
        for here, then, pause in places:
            best = min(best, then + dict(network.walks[here]).get(goal, math.inf))
            for time, trip, stop, onward in chances(here, then, pause):
                if time >= best:
                    break
                if trip in cancelled:
                    continue
                exits = [(*call, data["change"]) for call in onward if call[1] < best]
                if trip in ridden or not spare:
                    places += [place for place in exits if place not in places]
                    continue
                runs = min(
                    (
                        sure(goal, *place, spare, live(cancelled, place[1]), live(ridden | {trip}, place[1]))
                        for place in exits
                    ),
                    default=math.inf,
                )
                if runs < best:
                    known = live(ridden if spare > 1 else (), time)
                    fails = sure(goal, stop, time, 0, spare - 1, frozenset([trip]), known)
                    best = min(best, max(runs, fails))
        return best

    nothing = frozenset()
    times = [
        sure(goal, origin, start, 0, CANCELLED, nothing, nothing) for origin, goal, start in data["queries"]
    ]
    return [None if time == math.inf else time for time in times]


def fleet(data):
    """A cheapest largest matching of trips to their successors, by successive shortest paths."""
    timetable, edges = _calls(data), defaultdict(dict)
    for before, calls in enumerate(timetable):
        edges["source"]["end", before] = edges["start", before]["sink"] = 0
        for after, ((stop, time), *_) in enumerate(timetable):
            drive = data["roads"][calls[-1][0]][stop]
            if calls[-1][1] + drive + SPARE <= time:
                edges["end", before]["start", after] = drive
    buses, empty = len(timetable), 0
    while True:
        distance, parent, queue = {"source": 0}, {}, deque(["source"])
        while queue:
            node = queue.popleft()
            for other, cost in edges[node].items():
                if distance[node] + cost < distance.get(other, math.inf):
                    distance[other], parent[other] = distance[node] + cost, node
                    queue.append(other)
        if "sink" not in distance:
            return [buses, empty]
        buses, empty, node = buses - 1, empty + distance["sink"], "sink"
        while node != "source":
            edges[node][parent[node]] = -edges[parent[node]].pop(node)
            node = parent[node]


def inspections(data):
    visits = defaultdict(list)
    for (_, route), calls in zip(data["trips"], _calls(data), strict=True):
        for stop, time in calls:
            visits[stop].append((time, route))
    counts = []
    for stop in range(data["stops"]):
        watches = {
            frozenset(r for time, r in visits[stop] if 0 <= time - first <= WATCH)
            for first, _ in visits[stop]
        }
        unchecked, count = {frozenset().union(*watches)}, 0
        while frozenset() not in unchecked:
            unchecked, count = {left - watch for left in unchecked for watch in watches}, count + 1
        counts.append(count)
    return counts


STEPS = [
    running,
    offsets,
    trips,
    walks,
    longest_gaps,
    earliest,
    leave_by,
    least_walking,
    cheapest,
    worst_case,
    fleet,
    inspections,
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--step", type=int, required=True)
    parser.add_argument("--in", dest="source", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    given = options.source.read_bytes()
    data = json.loads(given)["data"]
    step = STEPS[options.step - 1]
    data[step.__name__] = step(data)
    provenance = hashlib.sha256(given).hexdigest()
    options.out.write_text(json.dumps({"step": options.step, "data": data, "provenance": provenance}))


if __name__ == "__main__":
    main()
