"""An inquiry into an outage, from three damaged logs."""

import argparse
import hashlib
import json
import math
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations, pairwise, permutations, product
from operator import itemgetter, le
from pathlib import Path

HOSTS = range(3)
WRAP, REFILL, WORKERS, NOTICES = 1000, 900, 3, 4


def _having(data, *verbs):
    """(host, index, words) of the records with one of these first words."""
    return [
        (host, index, words)
        for host in HOSTS
        for index, (_, _, words) in enumerate(data["records"][host])
        if words[0] in verbs
    ]


def _time(data, host, index):
    return data["clocks"][host][index] + data["offsets"][host]


def _precedes(data, first, second):
    return (
        tuple(first[:2]) != tuple(second[:2]) and first[1] < data["vectors"][second[0]][second[1]][first[0]]
    )


def _concurrent(data, first, second):
    return not _precedes(data, first, second) and not _precedes(data, second, first)


def records(data):
    found = []
    for log in data["logs"]:
        kept = {}
        for line in log:
            body, _, check = line.rpartition("|")
            if check == f"{sum(body.encode()) % 256:02x}":
                number, tick, text = body.split("|", 2)
                kept[int(number)] = [int(number), int(tick), text.split()]
        found.append(sorted(kept.values()))
    return found


def missing(data):
    return [
        [[a + 1, b - 1] for a, b in pairwise([0, *(row[0] for row in rows)]) if b - a > 1]
        for rows in data["records"]
    ]


def clocks(data):
    return [
        list(accumulate((row[1] for row in rows), lambda time, tick: time + ((tick - time) % WRAP or WRAP)))
        for rows in data["records"]
    ]


def messages(data):
    sent = {words[1]: [host, index] for host, index, words in _having(data, "send")}
    return sorted(
        [*sent[words[1]], host, index] for host, index, words in _having(data, "recv") if words[1] in sent
    )


def _limits(data):
    most = [[0 if a == b else math.inf for b in HOSTS] for a in HOSTS]
    for sender, sent, receiver, received in data["messages"]:
        apparent = data["clocks"][receiver][received] - data["clocks"][sender][sent]
        most[receiver][sender] = min(most[receiver][sender], apparent - 1)
    for via, a, b in product(HOSTS, repeat=3):
        most[a][b] = min(most[a][b], most[a][via] + most[via][b])
    return most


def offsets(data):
    return [-min(row) for row in _limits(data)]


def leeway(data):
    return [[None if most == math.inf else most for most in row] for row in _limits(data)]


def timeline(data):
    return sorted(
        [_time(data, host, index), host, index]
        for host in HOSTS
        for index in range(len(data["records"][host]))
    )


def _causes(data):
    """Each record, in order of time, with those that come directly before it."""
    source = {(receiver, received): [(sender, sent)] for sender, sent, receiver, received in data["messages"]}
    for _, host, index in data["timeline"]:
        yield (host, index), source.get((host, index), []) + ([(host, index - 1)] if index else [])


def vectors(data):
    table = [[] for _ in HOSTS]
    for (host, index), causes in _causes(data):
        vector = [max((table[h][i][other] for h, i in causes), default=0) for other in HOSTS]
        vector[host] = index + 1
        table[host].append(vector)
    return table


def overtaken(data):
    return [
        index
        for index, late in enumerate(data["messages"])
        if any(
            other[2] == late[2] and other[3] < late[3] and _precedes(data, late, other)
            for other in data["messages"]
        )
    ]


def races(data):
    uses = _having(data, "read", "write")
    counts = {key: 0 for _, _, (_, key) in uses}
    for first, second in combinations(uses, 2):
        (verb, key), (other_verb, other_key) = first[2], second[2]
        counts[key] += key == other_key and "write" in (verb, other_verb) and _concurrent(data, first, second)
    return counts


def torn_reads(data):
    def is_torn(read):
        writes = [
            write
            for write in _having(data, "write")
            if write[2][1] == read[2][1] and _precedes(data, write, read)
        ]
        newest = [write for write in writes if not any(_precedes(data, write, other) for other in writes)]
        return len(newest) > 1

    return [read[:2] for read in _having(data, "read") if is_torn(read)]


def chains(data):
    def longest(options):
        length = max((length for length, _ in options), default=0)
        return length, sum(number for other, number in options if other == length) or 1

    ending = {}
    for record, causes in _causes(data):
        length, number = longest([ending[cause] for cause in causes])
        ending[record] = length + 1, number
    return longest(ending.values())


def _cuts(data):
    """All cuts, in order, so that each comes after those inside it."""
    first, second, third = ([[0, 0, 0], *rows] for rows in data["vectors"])
    return [
        (a, b, c)
        for a, b in product(range(len(first)), range(len(second)))
        if first[a][1] <= b and second[b][0] <= a
        for c in range(max(first[a][2], second[b][2]), len(third))
        if third[c][0] <= a and third[c][1] <= b
    ]


def _largest_within(all_cuts, bounds):
    return [next(cut for cut in reversed(all_cuts) if all(map(le, cut, bound))) for bound in bounds]


def cuts(data):
    return len(_cuts(data))


def snapshots(data):
    return _largest_within(_cuts(data), data["bounds"])


def _in_flight(data):
    moves = [[0] * (len(rows) + 1) for rows in data["records"]]
    for sender, sent, receiver, received in data["messages"]:
        moves[sender][sent + 1] += 1
        moves[receiver][received + 1] -= 1
    first, second, third = (list(accumulate(row)) for row in moves)
    return {(a, b, c): first[a] + second[b] + third[c] for a, b, c in _cuts(data)}


def most_in_flight(data):
    return max(_in_flight(data).values())


def least_buffer(data):
    needed = {}
    for (a, b, c), flying in _in_flight(data).items():
        before = [needed[cut] for cut in ((a - 1, b, c), (a, b - 1, c), (a, b, c - 1)) if cut in needed]
        needed[a, b, c] = max(flying, min(before, default=0))
    return needed[max(needed)]


def split_brain(data):
    def believes(before, row):
        return {"lead": True, "yield": False}.get(row[2][0], before)

    leads, all_cuts = (
        [list(accumulate(rows, believes, initial=False)) for rows in data["records"]],
        _cuts(data),
    )
    return [
        next((cut for cut in all_cuts if leads[a][cut[a]] and leads[b][cut[b]]), None)
        for a, b in combinations(HOSTS, 2)
    ]


def _saved_cuts(data):
    saves = _having(data, "save")
    stops = ([0, *(index + 1 for where, index, _ in saves if where == host)] for host in HOSTS)
    return sorted(set(product(*stops)).intersection(_cuts(data)))


def restarts(data):
    return _largest_within(_saved_cuts(data), data["bounds"])


def wasted_saves(data):
    used = {(host, cut[host] - 1) for cut in _saved_cuts(data) for host in HOSTS}
    return [save[:2] for save in _having(data, "save") if save[:2] not in used]


def _lock_changes(data):
    """(host, index, lock, the locks held before) wherever a host comes to hold a lock, or ceases to."""
    depths = [Counter() for _ in HOSTS]
    for host, index, (verb, lock) in _having(data, "lock", "unlock"):
        held = set(+depths[host])
        depths[host][lock] += 1 if verb == "lock" else -1
        if set(+depths[host]) != held:
            yield host, index, lock, held


def holds(data):
    periods, latest = [], {}
    for host, index, lock, held in _lock_changes(data):
        if lock in held:
            latest[host, lock][1] = _time(data, host, index)
        else:
            latest[host, lock] = [_time(data, host, index), _time(data, host, -1), host, lock]
            periods.append(latest[host, lock])
    return sorted(periods)


def hazards(data):
    found = set()
    for (*first, lock, held), (*second, other, other_held) in permutations(_lock_changes(data), 2):
        crossed = lock in other_held and other in held and not held & other_held
        if crossed and lock < other and _concurrent(data, first, second):
            found.add((lock, other))
    return sorted(found)


def requests(data):
    found = {}
    for host, index, (verb, name, detail) in _having(data, "begin", "end"):
        if verb == "begin":
            found[name] = [_time(data, host, index), _time(data, host, -1), "fail"]
        else:
            found[name][1:] = _time(data, host, index), detail
    return found


def _parents(data):
    return {name: parent for _, _, (_, name, parent) in _having(data, "begin")}


def _descendants(parent_of, name):
    children = [child for child, parent in parent_of.items() if parent == name]
    return children + [below for child in children for below in _descendants(parent_of, child)]


def own_time(data):
    parent_of, found = _parents(data), {}
    for name, (now, end, _) in data["requests"].items():
        busy = sorted(data["requests"][other][:2] for other in _descendants(parent_of, name))
        found[name] = 0
        for first, last in [*busy, [end, end]]:
            found[name] += max(0, min(first, end) - now)
            now = max(now, last)
    return found


def _failures(data):
    return {name: end for name, (_, end, result) in data["requests"].items() if result == "fail"}


def culprits(data):
    parent_of, failed = _parents(data), _failures(data)
    below = {name: failed.keys() & _descendants(parent_of, name) for name in failed}
    return {
        name: sum(name in below[other] and failed[other] > end for other in failed)
        for name, end in failed.items()
        if not below[name]
    }


def percentiles(data):
    durations = sorted(end - start for start, end, _ in data["requests"].values())
    return [durations[(percent * len(durations) - 1) // 100] for percent in (28, 50, 55, 90)]


def worst_stretch(data):
    failed = [
        result == "fail"
        for *_, result in sorted((end, name, r) for name, (_, end, r) in data["requests"].items())
    ]

    def badness(a, b):
        return (Fraction(sum(failed[a:b]), b - a), b - a)

    stretches = ((a, b) for a, b in combinations(range(len(failed) + 1), 2) if b - a >= 6)
    first, end = max(stretches, key=lambda stretch: badness(*stretch))
    return [first, end - first]


def bucket(data):
    starts = sorted(start for start, _, _ in data["requests"].values())
    deficit = worst = REFILL
    for before, start in pairwise(starts):
        deficit = max(0, deficit - (start - before)) + REFILL
        worst = max(worst, deficit)
    return -(-worst // REFILL)


def served(data):
    best = {(0,) * WORKERS: 0}
    for start, end, _ in sorted(data["requests"].values()):
        after = defaultdict(int)
        for free_at, total in best.items():
            idle = tuple(max(time, start) for time in free_at)
            after[idle] = max(after[idle], total)
            if idle[0] == start:
                busy = tuple(sorted([*idle[1:], end]))
                after[busy] = max(after[busy], total + end - start)
        best = after
    return max(best.values())


def misses(data):
    """Other records matter only through the order that they force on reads and writes."""
    uses = sorted(_having(data, "read", "write"), key=lambda use: (_time(data, *use[:2]), use[0]))
    causes = [sum(1 << n for n, other in enumerate(uses) if _precedes(data, other, use)) for use in uses]

    @cache
    def ready(done):
        return [n for n, needed in enumerate(causes) if not done >> n & 1 and done & needed == needed]

    def outcome(capacity, choose):
        @cache
        def onward(done, cached):
            options = [using(done | 1 << n, cached, *uses[n][2]) for n in ready(done)]
            return choose(options) if options else 0

        def using(done, cached, verb, key):
            if verb == "write":
                return onward(done, cached - {key})
            if key in cached:
                return onward(done, cached)
            pool = cached | {key}
            kept = [pool] if len(pool) <= capacity else [pool - {other} for other in pool]
            return 1 + min(onward(done, keys) for keys in kept)

        return onward(0, frozenset())

    return [[outcome(capacity, choose) for choose in (itemgetter(0), min, max)] for capacity in (1, 2, 3)]


def notices(data):
    times = sorted(set(_failures(data).values()))

    @cache
    def total(done, left, longest):
        if done == len(times):
            return 0
        first = times[done]
        ends = [end for end in range(done, len(times)) if left and times[end] - first <= longest]
        return min((times[end] - first + total(end + 1, left - 1, longest) for end in ends), default=math.inf)

    lengths = sorted({abs(a - b) for a, b in product(times, repeat=2)})
    longest = next(length for length in lengths if total(0, NOTICES, length) < math.inf)
    return [longest, total(0, NOTICES, longest)]


STEPS = [
    records,
    missing,
    clocks,
    messages,
    offsets,
    leeway,
    timeline,
    vectors,
    overtaken,
    races,
    torn_reads,
    chains,
    cuts,
    snapshots,
    most_in_flight,
    least_buffer,
    split_brain,
    restarts,
    wasted_saves,
    holds,
    hazards,
    requests,
    own_time,
    culprits,
    percentiles,
    worst_stretch,
    bucket,
    served,
    misses,
    notices,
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
