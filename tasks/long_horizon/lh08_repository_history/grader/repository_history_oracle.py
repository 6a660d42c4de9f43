"""Synthetic histories, and their answers by applying the definitions literally."""

import calendar
import random
import re
import time
from fractions import Fraction
from functools import cache
from itertools import count, pairwise

HANDLES = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Oak", "Pine"]


def edited(rng, content):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(content) + 1)
        content = (
            content[:at] + "".join(rng.choices("abc", k=rng.randrange(3))) + content[at + rng.randrange(2) :]
        )
    return content[:10] or "a"


def sample(seed, small=False):
    rng, commits, files, history, tips = random.Random(seed), [], {}, {}, [None] * 5
    for number, prefix in enumerate(rng.sample(range(4096), 7 if small else 80)):
        branch, name = (
            rng.choice([0, 0, 1] if small else [0, 0, 0, 1, 2, 3, 4]) if number else 0,
            f"{prefix:03x}{number:02x}",
        )
        parents = [tips[branch] or tips[0]] if number and (tips[branch] or branch != 4) else []
        others = [c["id"] for c in commits[-6:] if parents and c["id"] not in history[parents[0]]]
        parents += [rng.choice(others)] if others and rng.random() < 0.4 else []
        before = (
            files[parents[0]]
            if parents
            else {f"f{i}": edited(rng, "abcabc") for i in range(2 if small else 7)}
        )
        paths = rng.sample(sorted(before), 2)
        changes = (
            {path: edited(rng, before[path]) for path in paths[: rng.randint(1, 2)]} if parents else before
        )
        if parents and rng.random() < 0.2:
            changes = dict.fromkeys(paths) | {
                f"g{number}{i}": edited(rng, before[p]) for i, p in enumerate(paths)
            }
        files[name] = {path: text for path, text in (before | changes).items() if text}
        history[name], tips[branch] = {name}.union(*(history[p] for p in parents)), name
        handle = rng.choice(HANDLES)
        shown = rng.choice([handle, handle.lower(), f"{handle} bot"])
        address = rng.choice([handle, handle.upper(), f"{handle}.work"])
        clock = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(1_770_000_000 + 3600 * number))
        commits.append(
            {
                "id": name,
                "parents": [parent[: rng.randint(3, 5)] for parent in parents],
                "author": f"{shown} <{address}@example.org>",
                "time": clock + rng.choice(["Z", "+02:00", "-03:30"]),
                "changes": changes,
                "value": rng.randint(-5, 4),
            }
        )
    rng.shuffle(commits)
    hunts = [[a, b] for a in history for b in history if len(history[b] - history[a]) in (4, 7, 8, 15, 16)]
    suffixes = ["^", "^", "~", "~3", "^2", "^0", "~0", "~12"]
    return {
        "commits": commits,
        "head": tips[0],
        "revisions": [
            "head" + "".join(rng.choices(suffixes, k=rng.randrange(4))) for _ in range(3 if small else 25)
        ],
        "hunts": rng.sample(hunts, min(len(hunts), 2 if small else 20)),
    }


@cache
def alignments(old, new):
    """Every script with the most `=` in which each hunk has its `+` first."""
    ways = ["+" * len(new) + "-" * len(old)]
    for i, letter in enumerate(old):
        for j in (j for j, other in enumerate(new) if other == letter):
            ways += ["+" * j + "-" * i + "=" + rest for rest in alignments(old[i + 1 :], new[j + 1 :])]
    shortest = min(map(len, ways))
    return [way for way in ways if len(way) == shortest]


def expected(given):
    commits = {commit["id"]: commit for commit in given["commits"]}
    parents = {c: [o for p in commits[c]["parents"] for o in commits if o[: len(p)] == p] for c in commits}

    @cache
    def history(commit, avoiding=None):
        return (
            frozenset()
            if commit == avoiding
            else frozenset([commit]).union(*(history(p, avoiding) for p in parents[commit]))
        )

    def person(commit):
        group = [commits[commit]["author"].lower().split(" <")]
        for name, address in group:
            group += [
                other
                for other in signatures
                if other not in group and (other[0] == name or other[1] == address)
            ]
        names = [
            c["author"].split(" <")[0] for c in commits.values() if c["author"].lower().split(" <") in group
        ]
        return max(sorted(names), key=names.count)

    @cache
    def instant(commit):
        text = commits[commit]["time"].replace("Z", "+00:00")
        local = calendar.timegm(time.strptime(text[:19], "%Y-%m-%dT%H:%M:%S"))
        offset = int(text[19:22]) * 3600 + int(text[19] + text[23:]) * 60
        return max([local - offset] + [instant(parent) + 1 for parent in parents[commit]])

    def resolve(revision):
        if revision == "head":
            return given["head"]
        rest, sign, digits = re.fullmatch(r"(.*)([~^])(\d*)", revision).groups()
        number = int(digits or "1")
        if sign == "~" or number == 0:
            return resolve(rest + "^" * number)
        return [*parents.get(resolve(rest), []), None, None][number - 1]

    def arranged(left):
        if not left:
            return []
        first = min(left, key=lambda c: (-commits[c]["value"], instant(c), c))
        return [*arranged(left & history(first) - {first}), first, *arranged(left - history(first))]

    @cache
    def tree(commit):
        return {p: text for p, text in {**before(commit), **commits[commit]["changes"]}.items() if text}

    def before(commit):
        return tree(parents[commit][0]) if parents[commit] else {}

    signatures = [commit["author"].lower().split(" <") for commit in commits.values()]
    bases, conflicts, renames, scripts = {}, {}, {}, {}
    for commit in commits:
        if len(parents[commit]) == 2:
            a, b = parents[commit]
            common = history(a) & history(b)
            bases[commit] = sorted(c for c in common if sum(c in history(o) for o in common) == 1)
            olds = [tree(base) for base in bases[commit]] or [{}]
            conflicts[commit] = sorted(
                path
                for path in {*tree(a), *tree(b)}
                if tree(a).get(path) != tree(b).get(path)
                and all(any(old.get(path) != tree(side).get(path) for old in olds) for side in (a, b))
            )
        old, new, renames[commit] = before(commit), tree(commit), {}
        pairs = [
            (Fraction(-2 * alignments(old[o], new[n])[0].count("="), len(old[o]) + len(new[n])), n, o)
            for o in old.keys() - new
            for n in new.keys() - old
        ]
        while pairs and (best := min(pairs))[0] <= -0.5:
            renames[commit][best[1]] = best[2]
            pairs = [pair for pair in pairs if not {*pair[1:]} & {*best[1:]}]
        scripts[commit] = {
            path: min(
                alignments(old.get(renames[commit].get(path, path), ""), new[path]),
                key=lambda way: (len(re.findall("[-+]+", way)), way),
            )
            for path in new.keys() & commits[commit]["changes"]
        }

    def origin(commit, path, line):
        if script := scripts[commit].get(path):
            place = [i for i, sign in enumerate(script) if sign != "-"][line]
            if script[place] == "+":
                return commit
            line = place - script[:place].count("+")
        return origin(parents[commit][0], renames[commit].get(path, path), line)

    head = given["head"]
    main = [c for c in (resolve(f"head~{n}") for n in range(50)) if c]
    blame = {
        path: [origin(head, path, line) for line in range(len(text))] for path, text in tree(head).items()
    }
    roots = {commit for commit in commits if not parents[commit]}

    def gateway(commit):
        blocking = [other for other in history(commit) - {commit} if not history(commit, other) & roots]
        return max(blocking, key=lambda other: len(history(other)), default=None)

    @cache
    def widest(left):
        if not left:
            return 0
        commit = min(left, key=instant)
        return max(
            widest(left - {commit}), 1 + widest(frozenset(o for o in left if commit not in history(o)))
        )

    @cache
    def splits(suspects):
        return sorted({suspects & history(commit) for commit in commits} - {suspects, frozenset()}, key=len)

    @cache
    def solvable(suspects, excused, tests):
        """`excused` are the suspects whose fault a test has missed."""
        if len(suspects) == 1 or len(suspects) > 2**tests:
            return len(suspects) == 1
        return any(
            solvable(suspects - (part & excused), excused ^ part, tests - 1)
            for part in splits(suspects)
            if solvable(part, excused & part, tests - 1)
        )

    direct, reach = {main[-1]: set()}, {main[-1]: set()}
    for parent, commit in pairwise(main[::-1]):
        direct[commit] = {
            origin(parent, renames[commit].get(path, path), line)
            for path, script in scripts[commit].items()
            for line, sign in enumerate(script.replace("+", ""))
            if sign == "-"
        }
        reach[commit] = direct[commit].union(*(reach[other] for other in direct[commit]))

    # Newest first, keeping the best way to each size and set of commits that are still owed.
    ways = {(0, frozenset()): (0, [])}
    for commit in main:
        earlier, ways = ways, {}
        for (size, owed), (loss, chosen) in earlier.items():
            taken = loss - commits[commit]["value"], sorted([*chosen, commit])
            options = [((size + 1, (owed | reach[commit]) - {commit}), taken)]
            for key, way in options + [((size, owed), (loss, chosen))] * (commit not in owed):
                ways[key] = min(way, ways.get(key, way))

    people = {commit: person(commit) for commit in commits}
    everyone, groups = sorted(set(people.values())), []
    for mask in range(2 ** len(everyone)):
        gone = [name for bit, name in enumerate(everyone) if mask >> bit & 1]
        orphans = [
            lines for lines in blame.values() if sum(people[c] in gone for c in lines) > len(lines) / 2
        ]
        groups += [(len(gone), gone)] * (len(orphans) > len(blame) / 2)
    return {
        "parents": parents,
        "people": people,
        "instants": {commit: instant(commit) for commit in commits},
        "resolved": [resolve(revision) for revision in given["revisions"]],
        "order": arranged(frozenset(commits)),
        "trees": {commit: tree(commit) for commit in commits},
        "bases": bases,
        "conflicts": conflicts,
        "renames": renames,
        "scripts": scripts,
        "blame": blame,
        "landed": {c: [None, *(m for m in main if c in history(m))][-1] for c in commits},
        "gateways": {commit: gateway(commit) for commit in commits},
        "breadth": widest(frozenset(commits)),
        "bisections": [
            next(n for n in count() if solvable(history(b) - history(a), frozenset(), n))
            for a, b in given["hunts"]
        ],
        "needs": {c: sorted(d for d in direct[c] if not any(d in reach[o] for o in direct[c])) for c in main},
        "backport": [ways[key][1] for key in sorted(ways)],
        "key_people": min(groups)[1],
    }
