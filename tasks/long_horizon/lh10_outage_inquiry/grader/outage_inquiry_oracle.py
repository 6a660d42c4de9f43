"""Synthetic outages, and their answers from sets of predecessors and a walk over every cut."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, count, groupby, pairwise, product

HOSTS = range(3)
VERBS = {
    "send": 9,
    "recv": 26,
    "read": 9,
    "write": 4,
    "lock": 13,
    "begin": 6,
    "end": 9,
    "lead": 2,
    "save": 5,
    "note": 2,
}


def sample(seed, small=False):
    rng, now, logs = random.Random(seed), 0, [[], [], []]
    skew, last = [rng.randrange(1000) for _ in HOSTS], [0, 0, 0]
    inbox, held, opened, names, leads = [[], [], []], [[], [], []], [[], [], []], ["-"], [False] * 3
    for serial in range(36 if small else 200):
        host = rng.randrange(3)
        verb, now = rng.choices(list(VERBS), VERBS.values())[0], now + rng.choice([10, 50, 100, 150])
        if max(now - time for time in last) > 750:
            host = last.index(min(last))
            now = last[host] + 1000
        verb = "begin" if serial < 6 or (verb == "end" and not opened[host] and not small) else verb
        free = [lock for lock in "abcd" if not any(lock in held[h] for h in HOSTS if h != host)]
        text = "note café | ok"
        if verb == "send" or (verb == "recv" and not inbox[host]):
            text = f"send m{serial}"
            inbox[(host + rng.randint(1, 2)) % 3] += [f"m{serial}"] * rng.choice([1, 1, 1, 2])
        elif verb == "recv":
            text = f"recv {inbox[host].pop(rng.randrange(len(inbox[host])))}"
        elif verb in ("read", "write"):
            text = f"{verb} {rng.choice('vwxyz')}"
        elif verb == "lock" and free and len(held[host]) < 2 + (rng.random() < 0.2) and rng.random() < 0.8:
            held[host].append(rng.choice(free))
            text = f"lock {held[host][-1]}"
        elif verb == "lock" and held[host]:
            text = f"unlock {held[host].pop(rng.randrange(len(held[host])))}"
        elif verb == "begin":
            text = f"begin r{serial} {rng.choice(['-', *names[-3:]])}"
            names.append(f"r{serial}")
            opened[host].append(names[-1])
        elif verb == "end" and opened[host]:
            text = f"end {opened[host].pop(rng.randrange(len(opened[host])))} {rng.choice(['ok', 'fail'])}"
        elif verb == "lead":
            leads[host] = not leads[host]
            text = "lead" if leads[host] else "yield"
        elif verb == "save":
            text = "save"
        logs[host].append((now + skew[host], text))
        last[host] = now
    files = []
    for log in logs:
        lines, kept_at = [], log[0][0]
        for number, (time, text) in enumerate(log, 1):
            body = f"{number}|{time % 1000}|{text}"
            line = f"{body}|{sum(body.encode()) % 256:02x}"
            if rng.random() < 0.15:
                lines.append(
                    rng.choice([line[:-1], line[:7], line.replace("|", "|1", 1), line + " ", "", line])
                )
            bridged = number < len(log) and log[number][0] - kept_at <= 1000
            if not (text[:4] in ("note", "send") and bridged and rng.random() < 0.15):
                lines.append(line)
                kept_at = time
        rng.shuffle(lines)
        files.append(lines)
    shares = [rng.random() for _ in range(2 if small else 8)]
    return {
        "logs": files,
        "bounds": [[int(share * len(log)) + rng.randrange(9) for log in logs] for share in shares],
    }


def reconstructed(given):
    records, missing, clocks = [], [], []
    for log in given["logs"]:
        good = {line[:-3] for line in log if line[-3:] == "|" + bytes([sum(line[:-3].encode()) & 255]).hex()}
        rows = sorted(
            [int(n), int(tick), "|".join(rest).split(" ")] for n, tick, *rest in (x.split("|") for x in good)
        )
        absent = sorted(set(range(1, rows[-1][0])) - {row[0] for row in rows})
        runs = [[n for _, n in run] for _, run in groupby(enumerate(absent), lambda pair: pair[1] - pair[0])]
        wraps = [b[1] <= a[1] for a, b in pairwise(rows)]
        records.append(rows)
        missing.append([[run[0], run[-1]] for run in runs])
        clocks.append([row[1] + 1000 * sum(wraps[:i]) for i, row in enumerate(rows)])
    words = {(h, i): row[2] for h in HOSTS for i, row in enumerate(records[h])}
    messages = [
        [*a, *b] for a in words if words[a][0] == "send" for b in words if words[b] == ["recv", words[a][1]]
    ]

    def pushed(offsets):
        for a, i, b, j in messages * 3:
            if offsets[a] is not None:
                least = offsets[a] + clocks[a][i] + 1 - clocks[b][j]
                offsets[b] = least if offsets[b] is None else max(least, offsets[b])
        return offsets

    offsets, floors = pushed([0, 0, 0]), [pushed([0 if h == b else None for h in HOSTS]) for b in HOSTS]
    return words, {
        "records": records,
        "missing": missing,
        "clocks": clocks,
        "messages": messages,
        "offsets": offsets,
        "leeway": [[floors[b][a] and -floors[b][a] for b in HOSTS] for a in HOSTS],
        "timeline": sorted([clocks[h][i] + offsets[h], h, i] for h, i in words),
    }


def causality(given, words, found):
    messages, sizes = found["messages"], tuple(map(len, found["records"]))
    source, past, chains = {(b, j): (a, i) for a, i, b, j in messages}, {}, {}
    for _, h, i in found["timeline"]:
        direct = {(h, i - 1), source.get((h, i))} & past.keys()
        past[h, i] = direct.union(*(past[other] for other in direct))
        length = max((chains[other][0] for other in past[h, i]), default=0)
        chains[h, i] = length + 1, max(1, sum(chains[o][1] for o in past[h, i] if chains[o][0] == length))
    fanout, level, cuts = Counter(source.values()), {(0, 0, 0): (0, 0)}, {}
    while level:
        cuts |= level
        before, level = level, {}
        for (cut, (flying, peak)), h in product(before.items(), HOSTS):
            sender = source.get((h, cut[h]))
            if cut[h] < sizes[h] and (not sender or sender[1] < cut[sender[0]]):
                after, now = (*cut[:h], cut[h] + 1, *cut[h + 1 :]), flying + fanout[h, cut[h]] - bool(sender)
                level[after] = min((now, max(now, peak)), level.get(after, (999, 0)))

    def rolled_back(bound, stops):
        cut = [min(pair) for pair in zip(bound, sizes, strict=True)]
        while tuple(cut) not in cuts or any(cut[h] and not stops(words[h, cut[h] - 1]) for h in HOSTS):
            for h in HOSTS:
                while cut[h] and not stops(words[h, cut[h] - 1]):
                    cut[h] -= 1
            for a, i, b, j in messages:
                cut[b] = j if j < cut[b] and i >= cut[a] else cut[b]
        return cut

    def both_lead(a, b):
        leading = [
            {
                n
                for n in range(sizes[h] + 1)
                if sum((words[h, i] == ["lead"]) - (words[h, i] == ["yield"]) for i in range(n))
            }
            for h in (a, b)
        ]
        return min(
            (cut for cut in cuts if cut[a] in leading[0] and cut[b] in leading[1]), key=sum, default=None
        )

    uses = {record: text for record, text in words.items() if text[0] in ("read", "write")}
    racing = [
        uses[a][1]
        for a, b in combinations(uses, 2)
        if ["write", uses[b][1]] == uses[a] or ["write", uses[a][1]] == uses[b]
        if a not in past[b] and b not in past[a]
    ]
    seen = {
        r: {w for w in past[r] if words[w] == ["write", key]}
        for r, (verb, key) in uses.items()
        if verb == "read"
    }
    longest, is_save = max(chains.values())[0], ["save"].__eq__
    return past, {
        "vectors": [
            [[sum(o[0] == g for o in past[h, i]) + (g == h) for g in HOSTS] for i in range(sizes[h])]
            for h in HOSTS
        ],
        "overtaken": [
            n
            for n, (a, i, b, j) in enumerate(messages)
            if any((a, i) in past[source[b, k]] for k in range(j) if (b, k) in source)
        ],
        "races": {key: racing.count(key) for _, key in uses.values()},
        "torn_reads": [
            r for r, writes in seen.items() if writes and not any(writes - past[w] == {w} for w in writes)
        ],
        "chains": [longest, sum(number for length, number in chains.values() if length == longest)],
        "cuts": len(cuts),
        "snapshots": [rolled_back(bound, bool) for bound in given["bounds"]],
        "most_in_flight": max(cuts.values())[0],
        "least_buffer": cuts[sizes][1],
        "split_brain": [both_lead(0, 1), both_lead(0, 2), both_lead(1, 2)],
        "restarts": [rolled_back(bound, is_save) for bound in given["bounds"]],
        "wasted_saves": [
            (h, i)
            for (h, i), text in words.items()
            if is_save(text) and rolled_back([i + 1 if g == h else 999 for g in HOSTS], is_save)[h] <= i
        ],
    }


def expected(given):
    words, found = reconstructed(given)
    past, causal = causality(given, words, found)
    time = {(h, i): t for t, h, i in found["timeline"]}
    last = {h: t for t, h, _ in found["timeline"]}

    @cache
    def held(h, i):
        before = [words[h, k] for k in range(i)]
        return {lock for lock in "abcd" if before.count(["lock", lock]) > before.count(["unlock", lock])}

    takes = {r: text[1] for r, text in words.items() if text[0] == "lock" and text[1] not in held(*r)}
    holds = [
        [
            time[h, i],
            next(
                (time[r] for r in words if r[0] == h and r[1] > i and lock not in held(h, r[1] + 1)), last[h]
            ),
            h,
            lock,
        ]
        for (h, i), lock in takes.items()
    ]
    hazards = {
        tuple(sorted([takes[a], takes[b]]))
        for a, b in combinations(takes, 2)
        if takes[a] in held(*b) and takes[b] in held(*a) and held(*a).isdisjoint(held(*b))
        if a not in past[b] and b not in past[a]
    }
    ends = {text[1]: [time[r], text[2]] for r, text in words.items() if text[0] == "end"}
    requests, above = {}, {"-": []}
    for t, h, i in found["timeline"]:
        if words[h, i][0] == "begin":
            requests[words[h, i][1]] = [t, *ends.get(words[h, i][1], [last[h], "fail"])]
    for text in sorted(
        (text for text in words.values() if text[0] == "begin"), key=lambda text: int(text[1][1:])
    ):
        above[text[1]] = [text[2], *above[text[2]]]
    failed = [name for name in requests if requests[name][2] == "fail"]
    durations = [end - start for start, end, _ in requests.values()]
    marks = "".join(
        requests[name][2][0] for name in sorted(requests, key=lambda name: (requests[name][1], name))
    )
    _, length, first = min(
        (-marks[a : a + n].count("f") / n, -n, a)
        for n in range(6, len(marks) + 1)
        for a in range(len(marks) - n + 1)
    )
    spans = sorted(row[:2] for row in requests.values())

    def admits(capacity):
        pairs = combinations(enumerate(spans), 2)
        return all(900 * (j - i + 1 - capacity) <= b[0] - a[0] for (i, a), (j, b) in pairs)

    @cache
    def served(done, running):
        if done == len(spans):
            return 0
        start, end = spans[done]
        running = tuple(other for other in running if other > start)
        taken = end - start + served(done + 1, (*running, end)) if len(running) < 3 else 0
        return max(taken, served(done + 1, running))

    uses = [(h, i) for _, h, i in found["timeline"] if words[h, i][0] in ("read", "write")]

    def used(record, cached, capacity):
        """Whether it misses, and all that the cache may hold afterwards."""
        verb, key = words[record]
        pool = cached | {key} if verb == "read" else cached - {key}
        return pool > cached, map(frozenset, combinations(pool, min(len(pool), capacity)))

    def first_of(left):
        return [record for record in left if past[record].isdisjoint(left)]

    def fewest(capacity, following):
        states = {(frozenset(uses), frozenset()): 0}
        for _ in uses:
            before, states = states, {}
            for (left, cached), missed in before.items():
                for record in following(left):
                    miss, choices = used(record, cached, capacity)
                    for state in product([left - {record}], choices):
                        states[state] = min(missed + miss, states.get(state, 999))
        return min(states.values())

    @cache
    def can_keep_to(allowed, left, cached, capacity):
        return allowed >= 0 and all(
            any(can_keep_to(allowed - miss, left - {record}, kept, capacity) for kept in choices)
            for record in first_of(left)
            for miss, choices in [used(record, cached, capacity)]
        )

    def misses(capacity):
        planned = fewest(capacity, lambda left: [min(left, key=uses.index)])
        sure = next(n for n in count(planned) if can_keep_to(n, frozenset(uses), frozenset(), capacity))
        return [planned, fewest(capacity, first_of), sure]

    moments = sorted(requests[name][1] for name in failed)
    layouts = [
        [moments[b - 1] - moments[a] for a, b in pairwise([0, *breaks, len(moments)])]
        for breaks in combinations(range(1, len(moments)), min(3, len(moments) - 1))
    ]
    return (
        found
        | causal
        | {
            "holds": sorted(holds),
            "hazards": sorted(hazards),
            "requests": requests,
            "own_time": {
                name: len(
                    set(range(*row[:2])).difference(
                        *(range(*requests[o][:2]) for o in requests if name in above[o])
                    )
                )
                for name, row in requests.items()
            },
            "culprits": {
                name: len([o for o in above[name] if o in failed and requests[o][1] > requests[name][1]])
                for name in failed
                if not any(name in above[other] for other in failed)
            },
            "percentiles": [
                min(d for d in durations if 100 * sum(o <= d for o in durations) >= p * len(durations))
                for p in (28, 50, 55, 90)
            ],
            "worst_stretch": [first, -length],
            "bucket": next(filter(admits, count(1))),
            "served": served(0, ()),
            "misses": [misses(1), misses(2), misses(3)],
            "notices": min([max(layout), sum(layout)] for layout in layouts),
        }
    )
