"""Checking a plasmid, from raw reads to a build plan."""

import argparse
import hashlib
import json
import math
import re
from collections import defaultdict
from functools import cache
from itertools import accumulate, combinations, count, pairwise, product
from operator import ne
from pathlib import Path

COMPLEMENT = str.maketrans("ACGT", "TGCA")
WILDCARDS = {"R": "AG", "Y": "CT", "N": "ACGT"}
PIECE_LENGTHS = range(20, 46)


def _reversed(bases):
    return bases.translate(COMPLEMENT)[::-1]


def _stretch(ring, start, length):
    start %= len(ring)
    return (ring * 2)[start : start + length]


def _strands(data):
    return {"+": data["plasmid"], "-": _reversed(data["plasmid"])}


def _differences(first, second):
    return sum(map(ne, first, second))


def _cut(read, start, end=None):
    return [read[0], read[1][start:end], read[2][start:end]]


def reads(data):
    found, lines = [], iter(data["fastq"])
    for header in lines:
        bases, marks = "".join(iter(lambda: next(lines), "+")).upper(), ""
        while len(marks) < len(bases):
            marks += next(lines)
        found.append([header[1:], bases, [ord(mark) - 33 for mark in marks]])
    return found


def _prefix_distances(barcode, bases):
    row = list(range(len(bases) + 1))
    for letter in barcode:
        above, row = row, [row[0] + 1]
        for index, base in enumerate(bases):
            row.append(min(above[index] + (base != letter), above[index + 1] + 1, row[-1] + 1))
    return row


def ours(data):
    kept = []
    for read in data["reads"]:
        own, *others = (_prefix_distances(code, read[1][: len(code) + 1]) for code in data["barcodes"])
        if min(own) <= 1 and all(min(other) > min(own) for other in others):
            kept.append(
                _cut(read, max(length for length, distance in enumerate(own) if distance == min(own)))
            )
    return kept


def clipped(data):
    def fits(tail):
        overlap = min(len(tail), len(data["adapter"]))
        return overlap >= 5 and 5 * _differences(tail, data["adapter"]) <= overlap

    return [
        _cut(read, 0, next((at for at in range(len(read[1])) if fits(read[1][at:])), None))
        for read in data["ours"]
    ]


def trimmed(data):
    kept = []
    for read in data["clipped"]:
        sums, start, stretches = list(accumulate((quality - 20 for quality in read[2]), initial=0)), 0, {}
        for end, reached in enumerate(sums):
            if reached < sums[start]:
                start = end
            total = reached - sums[start]
            stretches[(total, start - end, -start)] = _cut(read, start, end)
        kept.append(stretches[max(stretches)])
    return [read for read in kept if len(read[1]) >= 14]


def distinct(data):
    copies = defaultdict(list)
    for index, (_, bases, qualities) in enumerate(data["trimmed"]):
        copies[min(bases, _reversed(bases))].append((-sum(qualities), index))
    return [data["trimmed"][index] for index in sorted(min(group)[1] for group in copies.values())]


def placed(data):
    ring = data["reference"]

    def place(bases):
        found = defaultdict(list)
        for strand, text in (("+", bases), ("-", _reversed(bases))):
            for start in range(len(ring)):
                found[_differences(text, _stretch(ring, start, len(text)))].append([start, strand])
        hits = found[min(found)]
        return hits[0] if min(found) <= 3 and len(hits) == 1 else None

    return [place(bases) for _, bases, _ in data["distinct"]]


def _votes(data):
    votes = [[] for _ in data["reference"]]
    for (_, bases, qualities), place in zip(data["distinct"], data["placed"], strict=True):
        if place:
            shown = (bases, qualities) if place[1] == "+" else (_reversed(bases), qualities[::-1])
            for at, vote in enumerate(zip(*shown, strict=True), start=place[0]):
                votes[at % len(votes)].append(vote)
    return votes


def depth(data):
    return [len(votes) for votes in _votes(data)]


def thin(data):
    low = "".join("x" if covered < 2 else " " for covered in data["depth"])
    starts = [at for at in range(len(low)) if low[at - 1] + low[at] == " x"]
    return [[start, _stretch(low, start, len(low)).index(" ")] for start in starts]


def tiling(data):
    size = len(data["reference"])
    arcs = [
        (place[0], len(read[1]))
        for read, place in zip(data["distinct"], data["placed"], strict=True)
        if place
    ]
    onward = [max(length - (at - start) % size for start, length in arcs) for at in range(size)]

    def used_from(start):
        at, used = start, 0
        while at < start + size:
            used += onward[at % size] > 0
            at += max(1, onward[at % size])
        return used

    return min(map(used_from, range(size)))


def consensus(data):
    def winner(expected, votes):
        return max(
            expected + "ACGT", key=lambda base: sum(quality for shown, quality in votes if shown == base)
        )

    pairs = zip(data["reference"], _votes(data), strict=True)
    return "".join(winner(base, votes) if len(votes) >= 2 else base for base, votes in pairs)


def _standard_form(data):
    """The consensus and the reference, turned and rotated together."""
    pair = data["consensus"], data["reference"]
    return min(
        [ring[start:] + ring[:start] for ring in rings]
        for rings in (pair, tuple(map(_reversed, pair)))
        for start in range(len(pair[0]))
    )


def plasmid(data):
    return _standard_form(data)[0]


def variants(data):
    return [
        [at, old, new] for at, (new, old) in enumerate(zip(*_standard_form(data), strict=True)) if old != new
    ]


def _codons(bases):
    return re.findall("...", bases)


def genes(data):
    longest = {}
    for strand, ring in _strands(data).items():
        for start in range(len(ring)):
            if _stretch(ring, start, 3) == "ATG":
                acids = "".join(data["code"][codon] for codon in _codons(_stretch(ring, start, len(ring))))
                if (length := 3 * (acids.find("*") + 1)) >= 18:
                    stop = strand, (start + length) % len(ring)
                    longest[stop] = max(longest.get(stop, (0, 0)), (length, start))
    return sorted([strand, start, length] for (strand, _), (length, start) in longest.items())


def _gene_codons(data):
    return [
        _codons(_stretch(_strands(data)[strand], start, length)) for strand, start, length in data["genes"]
    ]


def proteins(data):
    return ["".join(data["code"][codon] for codon in codons[:-1]) for codons in _gene_codons(data)]


def coding(data):
    size = len(data["plasmid"])
    arcs = [(start if strand == "+" else -start - length, length) for strand, start, length in data["genes"]]

    def best_from(origin):
        best = [0] * (size + 1)
        for end in range(1, size + 1):
            ending = [length for start, length in arcs if (start - origin) % size + length == end]
            best[end] = max([best[end - 1], *(best[end - length] + length for length in ending)])
        return best[size]

    return max(best_from(start) for start, _ in arcs)


def cuts(data):
    found = {}
    for name, site in data["enzymes"].items():
        places, pattern = set(), "".join(f"[{WILDCARDS.get(x, x)}]" for x in site.replace("^", ""))
        for strand, ring in _strands(data).items():
            for match in re.finditer(f"(?={pattern})", ring * 2):
                cut = match.start() + site.index("^")
                places.add(cut % len(ring) if strand == "+" else (len(ring) - cut) % len(ring))
        found[name] = sorted(places)
    return found


def _lengths(data, names):
    places = sorted({cut for name in names for cut in data["cuts"][name]})
    return sorted(b - a for a, b in pairwise(places + [cut + len(data["plasmid"]) for cut in places[:1]]))


def fragments(data):
    return {name: _lengths(data, [name]) for name in data["enzymes"]}


def digest(data):
    def bands(names):
        visible = [length for length in _lengths(data, names) if length >= 8]
        return sum(10 * (longer - shorter) > longer for shorter, longer in pairwise([0, *visible]))

    names = sorted(data["enzymes"])
    return max((chosen for size in range(len(names)) for chosen in combinations(names, size + 1)), key=bands)


def repeat(data):
    ring, best = data["plasmid"], ""
    for length in count(1):
        starts = defaultdict(list)
        for start in range(len(ring)):
            starts[_stretch(ring, start, length)].append(start)
        twice = [
            text
            for text, places in starts.items()
            if any(length <= later - start <= len(ring) - length for start, later in combinations(places, 2))
        ]
        if not twice:
            return best
        best = min(twice)


def primers(data):
    def primer(target):
        for length in range(4, 21):
            text = _stretch(data["plasmid"], target, length)
            sites = (
                _stretch(ring, at, length) for ring in _strands(data).values() for at in range(len(ring))
            )
            if (
                text[-1] in "CG"
                and sum(site[-1] == text[-1] and _differences(site, text) <= 1 for site in sites) == 1
            ):
                return text
        return None

    return [primer(target) for target in data["targets"]]


@cache
def _foldings(bases):
    """(most pairs, folds, the same two for the folds in which the ends do not pair with each other)."""
    if not bases:
        return 0, 1, 0, 1
    most, number = _foldings(bases[1:])[:2]
    whole = []
    for end in range(1, len(bases) + 1):
        stem = 0
        while end - 2 * stem > 4 and bases[stem] == _reversed(bases[end - 1 - stem]):
            stem += 1
            if stem >= 2:
                inside, after = _foldings(bases[stem : end - stem])[2:], _foldings(bases[end:])
                pairs, ways = stem + inside[0] + after[0], inside[1] * after[1]
                if end == len(bases):
                    whole.append((pairs, ways))
                else:
                    most, number = max(most, pairs), number + ways
    return max([most, *(pairs for pairs, _ in whole)]), number + sum(ways for _, ways in whole), most, number


def folds(data):
    return [_foldings(_stretch(data["plasmid"], target, 18))[:2] for target in data["targets"]]


def _site_automaton(data):
    """Each state's (base, next state, sites completed). A state is two or more of the latest bases."""
    sites = [site.replace("^", "") for site in data["enzymes"].values()]
    words = ["".join(word) for site in sites for word in product(*(WILDCARDS.get(x, x) for x in site))]
    words += [_reversed(word) for word in words]
    states = {word[:end] for word in words for end in range(2, len(word))}
    states.update(map("".join, product("ACGT", repeat=2)))
    return {
        state: [
            (
                text[-1],
                next(text[at:] for at in count() if text[at:] in states),
                sum(map(text.endswith, words)),
            )
            for text in (state + base for base in "ACGT")
        ]
        for state in states
    }


def recoded(data):
    ring, code, moves = data["plasmid"], data["code"], _site_automaton(data)
    size, endings = len(ring), {}
    for (strand, start, _), codons in zip(data["genes"], _gene_codons(data), strict=True):
        for at, codon in zip(count(start, 3), codons):
            same = {
                other if strand == "+" else _reversed(other) for other in code if code[other] == code[codon]
            }
            last = (at + 2 if strand == "+" else -1 - at) % size
            endings[last] = same & endings.get(last, same)

    def lap(starts):
        costs = dict.fromkeys(starts, (0, 0, 0))
        for at, old in enumerate(ring):
            before, costs = costs, {}
            for state, (sites, changes, total) in before.items():
                for base, after, completed in moves[state]:
                    if at not in endings or state[-2:] + base in endings[at]:
                        cost = sites + completed, changes + (base != old), total + at * (base != old)
                        costs[after] = min(cost, costs.get(after, cost))
        return costs

    # A lap must end in the state in which it began. One that may begin in any gives a lower bound.
    best = never = (math.inf,)
    for bound, state in sorted((cost, state) for state, cost in lap(moves).items()):
        if bound < best:
            best = min(best, lap([state]).get(state, never))
    return best


def pieces(data):
    ring = data["plasmid"]
    costs = [sum(base in "AT" for base in _stretch(ring, at - 2, 4)) for at in range(len(ring))]

    def fewest(first, limit):
        used = {first: 0}
        for at in range(first + 1, first + len(ring) + 1):
            if costs[at % len(ring)] <= limit:
                used[at] = 1 + min(used.get(at - length, math.inf) for length in PIECE_LENGTHS)
        return used.get(first + len(ring), math.inf)

    for limit in range(5):
        if (number := min(fewest(first, limit) for first in range(PIECE_LENGTHS[-1]))) < math.inf:
            return [limit, number]
    raise ValueError("the ring is too short to cut")


def ancestry(data):
    strains = data["strains"]

    def round_trip(first):
        costs = [0 if index == first else math.inf for index in range(len(strains))]
        for at, base in enumerate(data["plasmid"]):
            costs = [
                min(cost, min(costs) + 3) + 2 * (strain.get(str(at), base) != base)
                for cost, strain in zip(costs, strains, strict=True)
            ]
        return costs[first]

    return min(round_trip(first) for first in range(len(strains)))


STEPS = [
    reads,
    ours,
    clipped,
    trimmed,
    distinct,
    placed,
    depth,
    thin,
    tiling,
    consensus,
    plasmid,
    variants,
    genes,
    proteins,
    coding,
    cuts,
    fragments,
    digest,
    repeat,
    primers,
    folds,
    recoded,
    pieces,
    ancestry,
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
