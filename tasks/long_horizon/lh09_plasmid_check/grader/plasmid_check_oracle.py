"""Synthetic sequencing runs, and their answers from regular expressions, exhaustive search and scipy."""

import random
import re
from collections import Counter
from functools import cache
from itertools import combinations, count, product

from scipy.optimize import LinearConstraint, milp
from scipy.sparse import lil_array

ACIDS = "FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG"
CODE = {"".join(codon): acid for codon, acid in zip(product("TCAG", repeat=3), ACIDS, strict=True)}
MATE = {"A": "T", "C": "G", "G": "C", "T": "A"}
ENZYMES = {"E1": "G^ATC", "E2": "GR^NTC", "E3": "^CCYG", "E4": "TGGA^N", "E5": "AC^NGT", "E6": "GCGG^CCGC"}


def flipped(text):
    return "".join(MATE[base] for base in reversed(text))


def sample(seed, small=False):
    rng = random.Random(seed)

    def bases(length):
        return "".join(rng.choices("ACGT", k=length))

    def noisy(text, rate):
        return "".join(bases(1) if rng.random() < rate else base for base in text)

    twice, ring = bases(4 if small else 22), ""
    for number in range(2 if small else 6):
        middle = "".join(rng.choices([c for c in CODE if CODE[c] != "*"] + ["ATG"] * 4, k=rng.randint(4, 8)))
        gene = "ATG" + middle + ("AAAAAAAAA" if number == 1 else "") + "TAA"
        stem = bases(4)
        ring += rng.choice([gene, flipped(gene)]) + (
            twice if number % 3 == 0 else stem + "GAC" + flipped(stem)
        )
    ring += "A" + bases(rng.randrange(3))
    ring = ring[11:] + ring[:11]
    true, barcodes, adapter, fastq = noisy(ring, 0.04) * 2, ["ACGTCC", "ACGACA", "TTGCAG"], "AGATCGGAAG", []
    insert = ""
    for number in range(7 if small else 75):
        if not insert or rng.random() < 0.9:
            start = rng.randrange(len(ring))
            insert = noisy(true[start : start + rng.randint(14, 36)], 0.03)
        insert = rng.choice([insert, flipped(insert)])
        code = rng.choice([barcodes[0]] * 14 + ["ACTCC", "ACGGTCC", "ACGTC", "ACGTCA", "ACGTGC", barcodes[2]])
        text = code + insert + noisy(adapter + "CC", 0.1)[: rng.choice([0, 0, 4, 5, 10, 12])]
        marks = "".join(rng.choices("+5@@@?II", k=len(text)))
        marks = marks[:-4] + rng.choice([marks[-4:], "+?5#", "#+55"])
        fastq += [
            f"@r{number}",
            *re.findall(".{1,30}", rng.choice([text, text.lower()])),
            "+",
            *re.findall(".{1,25}", marks),
        ]
    strains = []
    for _ in range(3):
        start = rng.randrange(len(ring))
        spots = sorted(
            (start + at) % len(ring) for at in rng.sample(range(len(ring) * 2 // 3), 4 if small else 25)
        )
        strains.append({str(at): bases(1) for at in spots})
    return {
        "fastq": fastq,
        "reference": ring,
        "barcodes": barcodes,
        "adapter": adapter,
        "enzymes": ENZYMES,
        "targets": sorted([len(ring) - 3, *rng.sample(range(len(ring) - 3), 2 if small else 25)]),
        "strains": strains,
        "code": CODE,
    }


@cache
def edits(a, b):
    if not a or not b:
        return len(a + b)
    return min(edits(a[:-1], b) + 1, edits(a, b[:-1]) + 1, edits(a[:-1], b[:-1]) + (a[-1] != b[-1]))


def unlike(a, b):
    return len([1 for x, y in zip(a, b, strict=False) if x != y])


def pattern(site):
    return site.replace("R", "[AG]").replace("Y", "[CT]").replace("N", "[ACGT]").replace("^", "()")


def sequenced(given):
    text, reads, ours, clipped, trimmed = "\n".join(given["fastq"]) + "\n", [], [], [], []
    while text:
        head = re.match(r"@(.*)\n([A-Za-z\n]+)\+\n", text)
        bases = head[2].replace("\n", "").upper()
        tail = re.match(rf"(?:.\n?){{{len(bases)}}}", text[head.end() :])
        reads.append([head[1], bases, [ord(mark) - 33 for mark in tail[0] if mark != "\n"]])
        text = text[head.end() + tail.end() :]
    for name, bases, marks in reads:
        own, *others = [min((edits(bases[:n], code), -n) for n in range(10)) for code in given["barcodes"]]
        if own[0] < min(2, min(others)[0]):
            bases, marks = bases[-own[1] :], marks[-own[1] :]
            ours.append([name, bases, marks])
            tails = [bases[at : at + len(given["adapter"])] for at in range(len(bases) - 4)]
            end = min(
                [len(bases)]
                + [at for at, t in enumerate(tails) if unlike(t, given["adapter"]) <= len(t) // 5]
            )
            clipped.append([name, bases[:end], marks[:end]])
            spans = combinations(range(end + 1), 2)
            a, b = max(
                spans,
                key=lambda s: (sum(marks[s[0] : s[1]]) - 20 * (s[1] - s[0]), s[1] - s[0]),
                default=(0, 0),
            )
            trimmed += [[name, bases[a:b], marks[a:b]]] * (b - a > 13)
    distinct = [
        read
        for read in trimmed
        if read is max((r for r in trimmed if r[1] in (read[1], flipped(read[1]))), key=lambda r: sum(r[2]))
    ]
    ring, placed, covers = given["reference"], [], []
    size, totals = len(ring), [Counter() for _ in ring]
    for _, bases, marks in distinct:
        texts = {"+": bases, "-": flipped(bases)}
        best, second = sorted(
            (unlike(texts[s], (ring * 2)[at:]), at, s) for s in texts for at in range(size)
        )[:2]
        placed.append(best[1:] if best[0] < min(4, second[0]) else None)
        if placed[-1]:
            spots = [(best[1] + i) % size for i in range(len(bases))]
            covers.append(frozenset(spots))
            for at, base, mark in zip(spots[:: int(best[2] + "1")], bases, marks, strict=True):
                totals[at][base if best[2] == "+" else MATE[base]] += mark
    depth = [sum(at in cover for cover in covers) for at in range(size)]
    runs = re.finditer("(?<=o)x+", "".join("xo"[d > 1] for d in depth) * 3)

    @cache
    def fewest(left):
        return 1 + min(fewest(left - cover) for cover in covers if min(left) in cover) if left else 0

    consensus = "".join(
        min("ACGT", key=lambda base: (-totals[at][base], base != old)) if depth[at] > 1 else old
        for at, old in enumerate(ring)
    )
    return {
        "reads": reads,
        "ours": ours,
        "clipped": clipped,
        "trimmed": trimmed,
        "distinct": distinct,
        "placed": placed,
        "depth": depth,
        "thin": [[run.start() - size, len(run[0])] for run in runs if size <= run.start() < 2 * size],
        "tiling": fewest(frozenset().union(*covers)),
        "consensus": consensus,
    }


def all_folds(text):
    """Grown from stacks of two pairs, which may share a pair."""
    pairs = {(i, j) for i, j in combinations(range(len(text)), 2) if j - i > 3 and MATE[text[i]] == text[j]}
    found = {frozenset()}
    for stack in ({(i, j), (i + 1, j - 1)} for i, j in pairs if (i + 1, j - 1) in pairs):
        grown = (fold | stack for fold in found)
        found |= {
            fold
            for fold in grown
            if all(b < c or a < c < d < b for (a, b), (c, d) in combinations(sorted(fold), 2))
        }
    return [max(map(len, found)), len(found)]


def recode(plasmid, genes, enzymes):
    """An integer programme with a variable for each base at each position, each site and each codon."""
    size, change, site_left = len(plasmid), 20_000, 2_000_000

    def variables(strand, start, choices):
        return [
            4 * (at % size) + "ACGT".index(base) if strand == "+" else 4 * (~at % size) + "TGCA".index(base)
            for at, bases in enumerate(choices, start)
            for base in bases
        ]

    def new_variable(price):
        prices.append(price)
        return len(prices) - 1

    prices = [(base != old) * (change + at) for at, old in enumerate(plasmid) for base in "ACGT"]
    rows = [(variables("+", at, ["ACGT"]), [], 1, 1) for at in range(size)]
    for site, strand, at in product(enzymes.values(), "+-", range(size)):
        choices = [{"R": "AG", "Y": "CT", "N": "ACGT"}.get(x, x) for x in site if x != "^"]
        rows.append((variables(strand, at, choices), [new_variable(site_left)], 0, len(choices) - 1))
    for strand, start, length in genes:
        text = (plasmid if strand == "+" else flipped(plasmid)) * 2
        for at in range(start, start + length, 3):
            same = {codon: new_variable(0) for codon in CODE if CODE[codon] == CODE[text[at : at + 3]]}
            rows += [
                (variables(strand, at + i, base), [same[codon] for codon in same if codon[i] == base], 0, 0)
                for i, base in product(range(3), "ACGT")
            ]
    (*_, lows, highs), matrix = zip(*rows, strict=True), lil_array((len(rows), len(prices)))
    for row, (added, subtracted, _, _) in enumerate(rows):
        for column in added + subtracted:
            matrix[row, column] = 1 if column in added else -1
    constraints = LinearConstraint(matrix.tocsr(), lows, highs)
    result = milp(prices, integrality=1, bounds=(0, 1), constraints=constraints, options={"mip_rel_gap": 0})
    sites, rest = divmod(round(result.fun), site_left)
    return [sites, *divmod(rest, change)]


def expected(given):
    found = sequenced(given)
    consensus, size = found["consensus"], len(found["consensus"])
    plasmid = min(
        (text * 2)[at : at + size] for text in (consensus, flipped(consensus)) for at in range(size)
    )
    turn = str if plasmid in consensus * 2 else flipped
    ordered = turn(given["reference"] * 2)[turn(consensus * 2).index(plasmid) :]
    strands, genes = {"+": plasmid * 2, "-": flipped(plasmid) * 2}, []
    for strand, text in strands.items():
        matches = re.finditer("(?=(ATG(?:...)*?(?:TAA|TAG|TGA)))", text)
        spans = [(m.start(), len(m[1])) for m in matches if m.start() < size and 18 <= len(m[1]) <= size]
        genes += [
            [strand, a, n]
            for a, n in spans
            if not any(m > n and (a + n - b - m) % size == 0 for b, m in spans)
        ]
    texts = [strands[strand][start : start + length] for strand, start, length in genes]
    covered = [set()]
    for strand, start, length in genes:
        spots = {(at if strand == "+" else size - 1 - at) % size for at in range(start, start + length)}
        covered += [other | spots for other in covered if not other & spots]
    cuts = {
        name: [
            at
            for at in range(size)
            for offset in [site.index("^")]
            if re.match(pattern(site), strands["+"][(at - offset) % size :])
            or re.match(pattern(site), flipped((plasmid * 3)[size + at - 12 : size + at + offset]))
        ]
        for name, site in given["enzymes"].items()
    }

    def lengths(names):
        places = {at for name in names for at in cuts[name]}
        return sorted(next(n for n in count(1) if (at + n) % size in places) for at in places)

    def bands(names):
        seen = {n for n in lengths(names) if n > 7}
        return len([n for n in seen if not any(0 < n - other <= n / 10 for other in seen)])

    def primer(at):
        for text in (strands["+"][at : at + n] for n in range(4, 21)):
            near = "|".join(text[:i] + "." + text[i + 1 :] for i in range(len(text) - 1))
            sites = [
                m
                for strand in strands.values()
                for m in re.finditer(f"(?={near})", strand)
                if m.start() < size
            ]
            if len(sites) == 1 and text[-1] in "GC":
                return text
        return None

    def ring_cut(limit):
        allowed = {
            at
            for at in range(2 * size)
            if len(re.findall("[AT]", (plasmid * 4)[size + at - 2 :][:4])) <= limit
        }
        ends = {first: {first} for first in allowed if first < 60}
        for number in range(1, size // 20 + 1):
            ends = {first: allowed & {at + n for at in ends[first] for n in range(20, 46)} for first in ends}
            if any(first + size in ends[first] for first in ends):
                return [limit, number]
        return None

    strains = range(len(given["strains"]))
    ways = {(s, s): 0 for s in strains}
    for at, base in enumerate(plasmid):
        wrong = [strain.get(str(at)) not in (None, base) for strain in given["strains"]]
        ways = {
            (first, now): min(c + 3 * (s != now) for (f, s), c in ways.items() if f == first) + 2 * wrong[now]
            for first, now in product(strains, strains)
        }
    mixes = [list(names) for n in range(1, len(cuts) + 1) for names in combinations(sorted(cuts), n)]
    repeats = [
        text
        for at, n in product(range(size), range(1, 40))
        if (text := strands["+"][at : at + n]) in strands["+"][at + n : at + size]
    ]
    return found | {
        "plasmid": plasmid,
        "variants": [[at, ordered[at], base] for at, base in enumerate(plasmid) if base != ordered[at]],
        "genes": genes,
        "proteins": ["".join(CODE[text[at : at + 3]] for at in range(0, len(text) - 3, 3)) for text in texts],
        "coding": max(map(len, covered)),
        "cuts": cuts,
        "fragments": {name: lengths([name]) for name in cuts},
        "digest": min(mixes, key=lambda names: (-bands(names), len(names), names)),
        "repeat": min(repeats, key=lambda text: (-len(text), text)),
        "primers": [primer(at) for at in given["targets"]],
        "folds": [all_folds(strands["+"][at : at + 18]) for at in given["targets"]],
        "recoded": recode(plasmid, genes, given["enzymes"]),
        "pieces": next(filter(None, map(ring_cut, range(5)))),
        "ancestry": min(cost + 3 * (first != last) for (first, last), cost in ways.items()),
    }
