"""What a repository's history can tell."""

import argparse
import hashlib
import json
import re
from collections import Counter, defaultdict
from datetime import datetime
from fractions import Fraction
from functools import cache
from graphlib import TopologicalSorter
from itertools import combinations, count, product
from pathlib import Path

UNKNOWN = object()


def _field(data, name):
    return {commit["id"]: commit[name] for commit in data["commits"]}


def _oldest_first(data):
    return TopologicalSorter(data["parents"]).static_order()


def _histories(links):
    history = {}
    for commit in TopologicalSorter(links).static_order():
        history[commit] = frozenset([commit]).union(*(history[parent] for parent in links[commit]))
    return history


def _newest(commits, history):
    return sorted(set(commits).difference(*(history[commit] - {commit} for commit in commits)))


def _main_line(data):
    line = [data["head"]]
    while earlier := data["parents"][line[-1]]:
        line.append(earlier[0])
    return line[::-1]


def _files_before(data, trees, commit):
    return trees[data["parents"][commit][0]] if data["parents"][commit] else {}


def _max_flow(capacity):
    """From "source" to "sink"."""
    total = 0
    while True:
        came_from, queue = {"source": None}, ["source"]
        for node in queue:
            for other, room in capacity[node].items():
                if room > 0 and other not in came_from:
                    came_from[other] = node
                    queue.append(other)
        if "sink" not in came_from:
            return total
        path, node = [], "sink"
        while node != "source":
            path.append((came_from[node], node))
            node = came_from[node]
        amount = min(capacity[a][b] for a, b in path)
        total += amount
        for a, b in path:
            capacity[a][b] -= amount
            capacity[b][a] += amount


def parents(data):
    given = _field(data, "parents")
    return {
        commit: [next(whole for whole in given if whole.startswith(prefix)) for prefix in prefixes]
        for commit, prefixes in given.items()
    }


def people(data):
    authors = {commit: text[:-1].split(" <") for commit, text in _field(data, "author").items()}
    groups = []
    for name, address in authors.values():
        marks = {name.casefold(), f"<{address.casefold()}>"}
        groups = [group for group in groups if not group & marks] + [
            marks.union(*(g for g in groups if g & marks))
        ]
    found = {}
    for group in groups:
        names = {commit: name for commit, (name, _) in authors.items() if name.casefold() in group}
        found |= dict.fromkeys(names, Counter(sorted(names.values())).most_common(1)[0][0])
    return found


def instants(data):
    times, found = _field(data, "time"), {}
    for commit in _oldest_first(data):
        stated = int(datetime.fromisoformat(times[commit]).timestamp())
        found[commit] = max([stated, *(found[parent] + 1 for parent in data["parents"][commit])])
    return found


def resolved(data):
    def follow(revision):
        commit = data["head"]
        for sign, digits in re.findall(r"([~^])(\d*)", revision):
            number = int(digits or 1)
            for choice in [1] * number if sign == "~" or not number else [number]:
                if choice > len(data["parents"][commit]):
                    return None
                commit = data["parents"][commit][choice - 1]
        return commit

    return [follow(revision) for revision in data["revisions"]]


def order(data):
    """Built from the end: the least urgent commit that nothing waits for goes last."""
    value, left, found = _field(data, "value"), dict(data["parents"]), []
    while left:
        free = set(left).difference(*left.values())
        found.append(max(free, key=lambda commit: (-value[commit], data["instants"][commit], commit)))
        del left[found[-1]]
    return found[::-1]


def trees(data):
    changes, found = _field(data, "changes"), {}
    for commit in data["order"]:
        files = _files_before(data, found, commit) | changes[commit]
        found[commit] = {path: content for path, content in files.items() if content is not None}
    return found


def bases(data):
    history = _histories(data["parents"])
    return {
        commit: _newest(history[pair[0]] & history[pair[1]], history)
        for commit, pair in data["parents"].items()
        if len(pair) == 2
    }


def conflicts(data):
    trees = data["trees"]

    def clashes(commit):
        ours, theirs = (trees[parent] for parent in data["parents"][commit])
        for path in sorted(ours | theirs):
            versions = {trees[base].get(path) for base in data["bases"][commit]} or {None}
            base = versions.pop() if len(versions) == 1 else UNKNOWN
            if len({ours.get(path), theirs.get(path), base}) == 3:
                yield path

    return {commit: list(clashes(commit)) for commit in data["bases"]}


@cache
def _script(old, new, in_hunk=False):
    """(edits, hunks, script) of the best script."""
    if not old and not new:
        return 0, 0, ""
    ways = []
    if old[:1] == new[:1]:
        edits, hunks, script = _script(old[1:], new[1:])
        ways.append((edits, hunks, "=" + script))
    for sign, rest in (("-", (old[1:], new)), ("+", (old, new[1:]))):
        if rest != (old, new):
            edits, hunks, script = _script(*rest, True)
            ways.append((edits + 1, hunks + (not in_hunk), sign + script))
    return min(ways)


def renames(data):
    found = {}
    for commit, after in data["trees"].items():
        before, pairs = _files_before(data, data["trees"], commit), {}
        likeness = {
            (new, old): 1 - Fraction(_script(before[old], after[new])[0], len(before[old] + after[new]))
            for new, old in product(sorted(after.keys() - before), sorted(before.keys() - after))
        }
        for (new, old), score in sorted(likeness.items(), key=lambda item: -item[1]):
            if score >= Fraction(1, 2) and new not in pairs and old not in pairs.values():
                pairs[new] = old
        found[commit] = pairs
    return found


def scripts(data):
    found = {}
    for commit, changes in _field(data, "changes").items():
        before, moved = _files_before(data, data["trees"], commit), data["renames"][commit]
        found[commit] = {
            path: _script(before.get(moved.get(path, path), ""), content)[2]
            for path, content in changes.items()
            if content is not None
        }
    return found


def _replay(data):
    """The origins of the lines of `head`, and for each main-line commit those of the lines that it
    dropped.
    """
    origins, dropped = {}, {}
    for commit in _main_line(data):
        edited, dropped[commit] = {}, set()
        for path, script in data["scripts"][commit].items():
            old, edited[path] = iter(origins.get(data["renames"][commit].get(path, path), [])), []
            for sign in script:
                if sign == "-":
                    dropped[commit].add(next(old))
                else:
                    edited[path].append(commit if sign == "+" else next(old))
        origins = {path: lines for path, lines in (origins | edited).items() if path in data["trees"][commit]}
    return origins, dropped


def blame(data):
    return _replay(data)[0]


def landed(data):
    history, line = _histories(data["parents"]), _main_line(data)
    return {commit: next((main for main in line if commit in history[main]), None) for commit in history}


def gateways(data):
    unavoidable = {}
    for commit in data["order"]:
        ways = [unavoidable[parent] | {parent} for parent in data["parents"][commit]]
        unavoidable[commit] = set.intersection(*ways) if ways else set()
    return {
        commit: max(found, key=data["instants"].get, default=None) for commit, found in unavoidable.items()
    }


def breadth(data):
    """By Dilworth's theorem."""
    capacity = defaultdict(Counter)
    for commit, history in _histories(data["parents"]).items():
        capacity["source"]["child", commit] = capacity["ancestor", commit]["sink"] = 1
        capacity["child", commit].update(("ancestor", other) for other in history - {commit})
    return len(data["parents"]) - _max_flow(capacity)


def bisections(data):
    history = _histories(data["parents"])

    def tests_needed(suspects):
        bits = {commit: 1 << place for place, commit in enumerate(sorted(suspects))}
        masks = {sum(bits[commit] for commit in suspects & past) for past in history.values()}

        @cache
        def enough(fresh, missed, tests):
            """`missed` are the suspects that can be the culprit only if a test has already missed it."""
            alive = fresh | missed
            if alive.bit_count() <= 1:
                return True
            if alive.bit_count() > 2**tests:
                return False
            parts = {mask & alive for mask in masks} - {0, alive}
            return any(
                enough(fresh & part, missed & part, tests - 1)
                and enough(fresh & ~part, missed & ~part | fresh & part, tests - 1)
                for part in sorted(parts, key=lambda part: abs(2 * part.bit_count() - alive.bit_count()))
            )

        return next(tests for tests in count() if enough(sum(bits.values()), 0, tests))

    return [tests_needed(history[bad] - history[good]) for good, bad in data["hunts"]]


def needs(data):
    dropped = _replay(data)[1]
    history = _histories(dropped)
    return {commit: _newest(direct, history) for commit, direct in dropped.items()}


def backport(data):
    """Decides the most entangled commit first, and solves the unrelated parts that remain one by one."""
    value, below = _field(data, "value"), _histories(data["needs"])
    above = {commit: {other for other in below if commit in below[other]} for commit in below}
    ids = sorted(below)
    # The low bits of a score spell out its set, so that the smaller list wins a tie.
    bit = {commit: 1 << place for place, commit in enumerate(reversed(ids))}
    score = {commit: (value[commit] << len(ids)) + bit[commit] for commit in ids}

    @cache
    def best(left):
        if not left:
            return {0: 0}
        part = [min(left)]
        for commit in part:
            part += (left & (below[commit] | above[commit])).difference(part)
        if len(part) < len(left):
            ours, theirs = best(frozenset(part)), best(left.difference(part))
            options = [(m + n, ours[m] + theirs[n]) for m, n in product(ours, theirs)]
        else:
            pivot = max(sorted(left), key=lambda c: len(left & below[c]) * len(left & above[c]))
            taken = left & below[pivot]
            gain = sum(score[commit] for commit in taken)
            options = [(size + len(taken), total + gain) for size, total in best(left - taken).items()]
            options += best(left - above[pivot]).items()
        return dict(sorted(options))

    return [[commit for commit in ids if total & bit[commit]] for total in best(frozenset(ids)).values()]


def key_people(data):
    files = [[data["people"][commit] for commit in lines] for lines in data["blame"].values()]
    everyone = sorted(set().union(*files))
    return next(
        gone
        for size in range(len(everyone) + 1)
        for gone in combinations(everyone, size)
        if 2 * sum(2 * sum(owner in gone for owner in owners) > len(owners) for owners in files) > len(files)
    )


STEPS = [
    parents,
    people,
    instants,
    resolved,
    order,
    trees,
    bases,
    conflicts,
    renames,
    scripts,
    blame,
    landed,
    gateways,
    breadth,
    bisections,
    needs,
    backport,
    key_people,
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
